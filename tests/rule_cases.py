"""The rule cases, which are data: `tests/cases/{game}/*.json`, each a list.

A case has a `name` that states the rule, an `operation`, a `request`, and one of:

- `result`: fields that the result must hold. Records may hold more; lists match in length and order.
  With it, `steps` may list rules that the explanation must name.
- `status`: the error's. With it may go the `rule` and the `pointer` of the first fault.

A case that gives faces and no seed must use them all, and no other die.
"""

import json
from pathlib import Path

_KEYS = {"name", "operation", "request", "result", "steps", "status", "rule", "pointer"}


def _load():
    for path in sorted(Path(__file__).parent.glob("cases/*/*.json")):
        for case in json.loads(path.read_text(encoding="utf-8")):
            assert case.keys() <= _KEYS, (path, case["name"])
            assert bool(case.get("result")) != ("status" in case), (path, case["name"])
            yield case


CASES = list(_load())
