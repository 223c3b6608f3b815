"""Says how two answers to one request differ."""

from collections import Counter
from math import isclose
from typing import NamedTuple

NEW_STEP = "new step"


class Difference(NamedTuple):
    """Differences of one `kind` and `subject` are shown together, with the `detail` of one."""

    kind: str
    subject: str
    detail: str = ""


def differences(old_status, old, new_status, new):
    """Lists only the first cause: other dice, for example, make the differences in the result meaningless."""
    if old_status != 200 or new_status != 200:
        before, after = outcome(old_status, old), outcome(new_status, new)
        if before != after:
            return [Difference("status", f"{before} -> {after}")]
        return list(changed_values(pointers(old), pointers(new), "pointers"))
    if any(changed_values(old.get("rolls"), new.get("rolls"), "rolls")):
        return [changed_dice(old["rolls"], new["rolls"])]
    values = {field: value for field, value in old.items() if field not in ("rolls", "steps")}
    return [*changed_values(values, new, ""), *changed_steps(rules(old), rules(new))]


def exact_differences(old_status, old, new_status, new):
    """As `differences`, but added fields, added steps and other words count too."""
    found = [one for one in differences(old_status, old, new_status, new) if one.kind != NEW_STEP]
    return found or [
        Difference("changed", field) for field in new if new[field] != old.get(field, "(missing)")
    ]


def outcome(status, answer):
    return " ".join([str(status), *(error["rule"] for error in answer.get("errors", [])[:1])])


def pointers(problem):
    return [error["pointer"] for error in problem["errors"]]


def rules(answer):
    return [step["rule"] for step in answer.get("steps", [])]


def changed_dice(old, new):
    """The first die that differs."""

    def shown(rolls):
        return " ".join(f"k{die['sides']}:{die['face']}{'' if die['kept'] else '(dropped)'}" for die in rolls)

    shared = min(len(old), len(new))
    place = next((at for at in range(shared) if any(changed_values(old[at], new[at], ""))), shared)
    before, after = (rolls[place]["purpose"] if place < len(rolls) else "none" for rolls in (old, new))
    detail = f"from die {place + 1}: {shown(old[place : place + 4])} -> {shown(new[place : place + 4])}"
    return Difference("dice", f"{before} -> {after}", detail)


def changed_values(old, new, path):
    """Yields each value of `old` that `new` lacks or has otherwise. Added fields and prose do not count."""
    if old == new or (isinstance(old, float) and isinstance(new, float) and isclose(old, new)):
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for field, value in old.items():
            if field != "text":
                yield from changed_values(value, new.get(field, "(missing)"), f"{path}.{field}".lstrip("."))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from changed_values(before, after, f"{path}[]")
    else:
        yield Difference("value", path, f"{brief(old)} -> {brief(new)}")


def brief(value):
    if isinstance(value, list):
        value = [item.get("kind", item) if isinstance(item, dict) else item for item in value]
    text = str(value)
    return text if len(text) <= 70 else f"{text[:67]}..."


def changed_steps(old, new):
    removed, added = Counter(old) - Counter(new), Counter(new) - Counter(old)
    yield from (Difference("removed step", rule) for rule in removed)
    yield from (Difference(NEW_STEP, rule) for rule in added)
    remaining = iter(new)
    if not removed and (moved := next((rule for rule in old if rule not in remaining), None)):
        yield Difference("reordered step", moved)
