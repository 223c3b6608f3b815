"""Makes requests that reach deep into the rules, by changing known good ones along an OpenAPI document."""

from collections import defaultdict
from copy import deepcopy

from tests.contract.samples import DICE, TEXTS

ENVELOPE = {"seed", "faces", "facesOnly", "lang", "explain", "odds"}
RULE_SWITCHES = ("inspiration", "variants", "injuries", "effects", "conditions", "hitPoints", "concentrating")
"""Fields of state that bring whole rules into play, and that plain mutation would seldom set together."""


class Mutator:
    """Changes requests at random. `known` holds good requests, each with the schema of its operation."""

    def __init__(self, document, known):
        self.schemas = document["components"]["schemas"]
        self.seen = defaultdict(list)
        """The values that each field of each record has in the known requests."""
        for request, schema in known:
            for record, name in self.records_in(request, schema):
                for field, value in record.items():
                    self.seen[name, field].append(value)

    def mutated(self, request, schema, random):
        """A copy of a request with a new seed and some fields changed."""
        request = deepcopy(request)
        for field in ("facesOnly", "explain", "odds"):
            request.pop(field, None)
        request["seed"] = random.randrange(10**6)
        if random.random() < 0.6:
            request["faces"] = random.choice([[], [], [], ["k20:1"] * 3, ["k20:20"] * 3])
        if random.random() < 0.6:
            request.pop("choices", None)
        if random.random() < 0.5:
            self.switch_rules_on(request, schema, random)
        for _ in range(random.choice([0, 1, 1, 2, 2, 3, 5])):
            self.change_a_field(request, schema, random)
        return request

    def switch_rules_on(self, request, schema, random):
        for record, name in list(self.records_in(request, schema))[1:]:
            fields = self.schemas[name]["properties"]
            for field in RULE_SWITCHES:
                if self.seen[name, field] and random.random() < 0.3:
                    record[field] = deepcopy(random.choice(self.seen[name, field]))
            if "variants" in fields and random.random() < 0.7:
                kinds = self.schemas["JadRollChoiceKind"]["enum"][:5]
                record["variants"] = {**(record.get("variants") or {}), "inspirationChoices": kinds}
                record["inspiration"] = random.randint(1, 4)
            if record.get("hitPoints") and record.get("maxHitPoints"):
                record["hitPoints"] = min(record["hitPoints"], record["maxHitPoints"])

    def change_a_field(self, request, schema, random):
        records = list(self.records_in(request, schema))
        ids = [record["id"] for record, _ in records if isinstance(record.get("id"), str)]
        record, name = random.choice([records[0], random.choice(records), random.choice(records)])
        fields = self.schemas[name]["properties"]
        field = random.choice([field for field in fields if field not in ENVELOPE])
        if field in record and field not in self.schemas[name]["required"] and random.random() < 0.2:
            del record[field]
        elif self.seen[name, field] and not field.endswith(("Id", "Ids")) and random.random() < 0.5:
            record[field] = deepcopy(random.choice(self.seen[name, field]))
        else:
            record[field] = self.value(fields[field], random, ids, record.get(field))

    def resolved(self, schema):
        """A schema without its references and its null, and the name of the last component on the way."""
        name = None
        while "anyOf" in schema or "$ref" in schema:
            if "$ref" in schema:
                name = schema["$ref"].rpartition("/")[2]
            schema = schema["anyOf"][0] if "anyOf" in schema else self.schemas[name]
        return schema, name

    def records_in(self, value, schema):
        """Yields each record in a value, outermost first, with the name of its schema."""
        schema, name = self.resolved(schema)
        if isinstance(value, list) and "items" in schema:
            for item in value:
                yield from self.records_in(item, schema["items"])
        elif isinstance(value, dict) and "properties" in schema:
            yield value, name
            for field, item in value.items():
                yield from self.records_in(item, schema["properties"].get(field, {}))

    def value(self, schema, random, ids, present=None):
        """A value that the schema allows, often one near the `present` one."""
        match schema := self.resolved(schema)[0]:
            case {"enum": terms}:
                return random.choice(terms)
            case {"format": "dice"}:
                return random.choice(DICE)
            case {"type": "string"}:
                return random.choice([*ids * 4, *TEXTS])
            case {"type": "boolean"}:
                return not present if present is not None else random.random() < 0.8
            case {"minimum": low, "maximum": high}:
                next_one = present + 1 if isinstance(present, int) else 1
                near = random.choice([low, high, random.randint(-2, 6), random.randint(0, 30), next_one])
                return min(max(near, low), high)
            case {"items": item}:
                kept = present[: random.randint(0, len(present))] if isinstance(present, list) else []
                wanted = max(schema.get("minItems", 0) - len(kept), random.choice([0, 1, 1, 2]))
                added = [self.value(item, random, ids) for _ in range(wanted)]
                return (kept + added)[: schema.get("maxItems")]
            case {"properties": fields, "required": required}:
                chosen = [name for name in fields if name in required or random.random() < 1.5 / len(fields)]
                return {name: self.value(fields[name], random, ids) for name in chosen}
        return present
