"""The texts of one language, and how a message's placeholders are filled.

`{dc}` shows a number or text as it is, a term by its name, and a list with commas. `{bonus:+}` shows
`+ 5` or `− 2` for a sum, and `{bonus:±}` shows `+5` or `−2` for a sentence. `{days:den|dny|dní}` shows the
number with the plural form that it takes; Czech may add a fourth form for fractions.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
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


class _ShowersByType(dict[type, Show]):
    """Finds how to show a type when it is first asked about it."""

    def __init__(self, find: Callable[[type], Show]) -> None:
        self._find = find

    def __missing__(self, kind: type) -> Show:
        self[kind] = self._find(kind)
        return self[kind]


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
        self._templates: dict[str, Template] = {}
        self._by_type = _ShowersByType(self._shower_of)

    def name(self, term: Term) -> str:
        return self.names[public_name(type(term))][term]

    def summary(self, term: Term) -> str:
        return self.summaries[public_name(type(term))][term]

    def say(self, rule: str, details: Mapping[str, object]) -> str:
        return (self._templates.get(rule) or self._compile(rule))(details)

    def _compile(self, rule: str) -> Template:
        """Turns a message into one f-string, so that filling it takes no loop over its parts."""
        scope: dict[str, Any] = {"by_type": self._by_type}
        pieces = []
        for place, (text, key, spec, _) in enumerate(Formatter().parse(self.messages[rule])):
            scope |= {f"text{place}": text, f"key{place}": key, f"show{place}": spec and self._shower(spec)}
            value = f"details[key{place}]"
            shown = f"show{place}({value})" if spec else f"by_type[type({value})]({value})"
            pieces += [f"text{place}", shown] if key else [f"text{place}"]
        source = "".join(f"{{{piece}}}" for piece in pieces)
        template = self._templates[rule] = eval(f"lambda details: f'{source}'", scope)
        return cast(Template, template)

    def _shower(self, spec: str) -> Show:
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
        return self._by_type[type(value)](value)

    def _shower_of(self, kind: type) -> Show:
        if issubclass(kind, Term):
            return self.names[public_name(kind)].__getitem__
        if issubclass(kind, float):
            return lambda number: format_decimal(number, "0.##", self._locale)
        if kind is Qualified:
            return lambda pair: f"{self.show(pair.subject)} ({self.show(pair.note)})"
        if issubclass(kind, list | tuple):
            return lambda values: ", ".join(map(self.show, values))
        return str
