"""The texts of one language, and how a message's placeholders are filled.

`{dc}` shows a number or text as it is, a term by its name, and a list with commas. `{bonus:+}` shows
`+ 5` or `− 2` for a sum, and `{bonus:±}` shows `+5` or `−2` for a sentence. `{days:den|dny|dní}` shows the
number with the plural form that it takes; Czech may add a fourth form for fractions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from string import Formatter
from typing import Any, NamedTuple, cast

from babel import Locale
from babel.numbers import format_decimal

from schema.engine.envelope import Language
from schema.records import Term, public_name

_PLURAL_FORMS = {Language.EN: ("one", "other"), Language.CS: ("one", "few", "other", "many")}

Show = Callable[[Any], str]
Template = Callable[[Mapping[str, object]], str]


class Qualified(NamedTuple):
    """A detail that is shown with a note in brackets, such as a condition with its cause."""

    subject: object
    note: object


@dataclass
class Catalogue:
    language: Language
    messages: dict[str, str] = field(default_factory=dict)
    """Steps and refusals by rule, such as `jad.advantage`."""
    names: dict[str, dict[str, str]] = field(default_factory=dict)
    """Terms by their enum's public name, then by value."""
    summaries: dict[str, dict[str, str]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)
    """Of games (`jad`), operations (`jad/check`), `jad/tables/skills` and `jad/topics/combat`."""
    descriptions: dict[str, str] = field(default_factory=dict)
    """Of games and operations, keyed as their titles are. English has none, since it uses the docstrings."""
    help: dict[str, dict[str, str]] = field(default_factory=dict)
    """Descriptions of fields, by a record's public name and then by field. English has none."""
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    """Of fields, by game."""
    purposes: dict[str, dict[str, str]] = field(default_factory=dict)
    """What dice are thrown for, by game."""

    def __post_init__(self) -> None:
        self._locale = Locale(self.language.lower())
        self.template = cache(self._compile)
        self._formatters: dict[type, Show] = {}

    def name(self, term: Term) -> str:
        return self.names[public_name(type(term))][term]

    def summary(self, term: Term) -> str:
        return self.summaries[public_name(type(term))][term]

    def say(self, rule: str, details: Mapping[str, object]) -> str:
        return self.template(rule)(details)

    def _compile(self, rule: str) -> Template:
        """Turns a message into one f-string, so that filling it takes no loop over its parts."""
        scope: dict[str, Any] = {"show": self.show, "plain": {int, str}}
        pieces = []
        for text, key, spec, _ in Formatter().parse(self.messages[rule]):
            pieces.append(repr(text))
            if spec:
                scope[name := f"format{len(pieces)}"] = self._formatter_for_spec(spec)
                pieces.append(f'f"{{{name}(details[{key!r}])}}"')
            elif key:
                pieces.append(f'f"{{value if type(value := details[{key!r}]) in plain else show(value)}}"')
        return cast(Template, eval(f"lambda details: {' '.join(pieces)}", scope))

    def _formatter_for_spec(self, spec: str) -> Show:
        if spec == "+":
            return lambda number: f"− {-number}" if number < 0 else f"+ {number}"
        if spec == "±":
            return lambda number: f"−{-number}" if number < 0 else f"+{number}"
        forms = dict(zip(_PLURAL_FORMS[self.language], spec.split("|"), strict=False))
        plural_form, other = self._locale.plural_form, forms["other"]

        @lru_cache(maxsize=128)  # Babel's rule takes microseconds
        def counted(number: float) -> str:
            number = int(number) if number == int(number) else number
            return f"{self.show(number)} {forms.get(plural_form(number), other)}"

        return counted

    def show(self, value: object) -> str:
        """A detail as a step would show it."""
        kind = type(value)
        if kind not in self._formatters:
            self._formatters[kind] = self._formatter_for_type(kind)
        return self._formatters[kind](value)

    def _formatter_for_type(self, kind: type) -> Show:
        if issubclass(kind, Term):
            return self.names[public_name(kind)].__getitem__
        if issubclass(kind, float):
            return lambda number: format_decimal(number, "0.##", self._locale)
        if kind is Qualified:
            return lambda pair: f"{self.show(pair.subject)} ({self.show(pair.note)})"
        if issubclass(kind, list | tuple):
            return lambda values: ", ".join(map(self.show, values))
        return str
