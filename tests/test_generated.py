from pathlib import Path

import pytest

from service.generate import generated

FILES = generated()


@pytest.mark.parametrize("name", FILES)
def test_a_generated_file_is_current(name):
    current = (Path(__file__).parents[1] / name).read_text(encoding="utf-8") == FILES[name]
    assert current, "run make generate"
