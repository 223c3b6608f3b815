"""Loads the texts: each game's `texts/{topic}.{language}.toml`, and the service's own."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import resolvers
from resolvers.engine.texts import Catalogue
from schema.engine.envelope import Language
from service.core.discovery import GAME_IDS

SHARED = "request"
"""Stands in place of a game for the texts that belong to none."""


def text_files(language: Language) -> Iterator[tuple[str, dict[str, Any]]]:
    folders = {game: Path(resolvers.__file__).parent / game for game in GAME_IDS} | {
        SHARED: Path(__file__).parents[1]
    }
    for owner, folder in folders.items():
        for path in sorted(folder.glob(f"texts/*.{language.lower()}.toml")):
            yield owner, tomllib.loads(path.read_text(encoding="utf-8"))


def _load(language: Language) -> Catalogue:
    catalogue = Catalogue(language)
    for owner, texts in text_files(language):
        prefix = "" if owner == SHARED else owner.capitalize()
        if "title" in texts:
            catalogue.titles[owner] = texts["title"]
        catalogue.titles |= _under(f"{owner}/", texts.get("operations", {}))
        catalogue.titles |= _under(f"{owner}/tables/", texts.get("tables", {}))
        catalogue.titles |= _under(f"{owner}/topics/", texts.get("topics", {}))
        if "description" in texts:
            catalogue.descriptions[owner] = texts["description"]
        catalogue.descriptions |= _under(f"{owner}/", texts.get("descriptions", {}))
        catalogue.help |= _under(prefix, texts.get("help", {}))
        catalogue.purposes.setdefault(owner, {}).update(texts.get("purposes", {}))
        catalogue.messages |= _under(f"{owner}.", texts.get("messages", {}))
        catalogue.names |= _under(prefix, texts.get("names", {}))
        catalogue.summaries |= _under(prefix, texts.get("summaries", {}))
        catalogue.labels.setdefault(owner, {}).update(texts.get("fields", {}))
    return catalogue


def _under(prefix: str, section: dict[str, Any]) -> dict[str, Any]:
    return {prefix + key: value for key, value in section.items()}


class _Catalogues(dict[Language, Catalogue]):
    """Loads a language when it is first asked for, since the command needs only one."""

    def __missing__(self, language: Language) -> Catalogue:
        return self.setdefault(language, _load(language))


CATALOGUES = _Catalogues()
