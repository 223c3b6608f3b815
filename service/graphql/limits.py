"""Measures a document with its fragments expanded, before anything costly is done with it."""

from collections import Counter, defaultdict

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    ListValueNode,
    ObjectValueNode,
    OperationDefinitionNode,
    SelectionSetNode,
    ValueNode,
    VariableNode,
)

from service.core.errors import ErrorCode, ErrorDetail, RequestError
from service.core.limits import MAX_BODY
from service.core.registry import GAMES

MAX_TOKENS = 10_000
MAX_DEPTH = 20
MAX_OPERATIONS = 100
MAX_DEFINITIONS = 200
MAX_SIZE = 10_000
# Each alias is more output, for instance every die again.
MAX_ALIASES = 5
# Validation compares each pair of fields that share a place in the answer.
MAX_MERGED = 20
MAX_INPUT = MAX_BODY
MAX_CHARACTERS = 256 * 1024
# Each error's location is found by counting lines.
MAX_LINES = 10_000

Path = tuple[str, ...]


def invalid_query(rule: str, **details: object) -> RequestError:
    return RequestError(ErrorCode.INVALID_QUERY, ErrorDetail(rule, details))


def field_bytes(key: str) -> int:
    """About what a field adds to the answer: its key, the punctuation and a short value."""
    return len(key) + 8


def fragments_of(document: DocumentNode) -> dict[str, FragmentDefinitionNode]:
    return {
        node.name.value: node for node in document.definitions if isinstance(node, FragmentDefinitionNode)
    }


class DocumentSize:
    """Measures a document, and refuses one over a limit. Its fragments must be known and have no cycles."""

    def __init__(self, document: DocumentNode) -> None:
        self.variable_uses: Counter[str] = Counter()
        self.has_switches = False
        """Whether it has a `@skip` or an `@include`."""
        self.nodes = self.literal_bytes = self._operations = 0
        self._fragments = fragments_of(document)
        for definition in document.definitions:
            if isinstance(definition, OperationDefinitionNode):
                self._merged: Counter[Path] = Counter()
                self._aliases: dict[Path, set[Path]] = defaultdict(set)
                self._walk(definition.selection_set, (), ())

    def _walk(self, selections: SelectionSetNode, keys: Path, names: Path) -> None:
        for node in selections.selections:
            self._count_node()
            self.has_switches |= bool(node.directives)
            if isinstance(node, FragmentSpreadNode):
                self._walk(self._fragments[node.name.value].selection_set, keys, names)
            elif isinstance(node, InlineFragmentNode):
                self._walk(node.selection_set, keys, names)
            elif isinstance(node, FieldNode):
                self._field(node, (*keys, (node.alias or node.name).value), (*names, node.name.value))

    def _field(self, node: FieldNode, keys: Path, names: Path) -> None:
        """Counts a field. `keys` is its path in the answer, and `names` the same without aliases."""
        if len(keys) > MAX_DEPTH:
            raise invalid_query("request.too-deep", limit=MAX_DEPTH)
        is_game = len(keys) == 1 and names[0] in GAMES
        self._merged[keys] += 1
        if self._merged[keys] > (limit := MAX_OPERATIONS if is_game else MAX_MERGED):
            raise invalid_query("request.field-repeated", limit=limit)
        if len(keys) == 2 and names[0] in GAMES and node.arguments:
            self._operations += self._merged[keys] == 1
            if self._operations > MAX_OPERATIONS:
                raise invalid_query("request.too-many-operations", limit=MAX_OPERATIONS)
            # Aliases beneath are counted for each operation by itself.
            names = (".".join(keys), *names)
        elif not is_game and names[-1] != "__typename":
            limit = 1 if names == ("batch",) else MAX_ALIASES
            self._aliases[names].add(keys)
            if len(self._aliases[names]) > limit:
                raise invalid_query("request.too-many-aliases", limit=limit)
        for argument in node.arguments or ():
            self._value(argument.value)
        if node.selection_set:
            self._walk(node.selection_set, keys, names)

    def _value(self, node: ValueNode) -> None:
        self._count_node()
        if isinstance(node, VariableNode):
            self.variable_uses[node.name.value] += 1
        elif isinstance(node, ListValueNode):
            for item in node.values:
                self._value(item)
        elif isinstance(node, ObjectValueNode):
            for field in node.fields:
                self._value(field.value)
        else:
            self.literal_bytes += len(str(getattr(node, "value", "")))

    def _count_node(self) -> None:
        self.nodes += 1
        if self.nodes > MAX_SIZE:
            raise invalid_query("request.too-many-fields", limit=MAX_SIZE)
