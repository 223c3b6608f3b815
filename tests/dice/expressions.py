"""Strategies that write dice expressions."""

from hypothesis import strategies as st

_NUMBER = st.integers(0, 5).map(str)
_COMPARISON = st.tuples(st.sampled_from(["", "=", "<", "<=", ">", ">="]), _NUMBER).map("".join)


def _prefixed(names, rest):
    return st.tuples(st.sampled_from(names), rest).map("".join)


SELECT = _prefixed(["kh", "kl", "dh", "dl"], st.sampled_from(["", "1", "2", "3"]))
CLAMP = _prefixed(["min", "max"], _NUMBER)
REROLL_ONCE = _prefixed(["ro"], _COMPARISON)
UNBOUNDED = _prefixed(["rr", "!"], _COMPARISON) | st.just("!")


def pools(modifiers, counts, sides):
    return st.builds("{}k{}{}".format, counts, sides, st.lists(modifiers, max_size=3).map("".join))


def expressions(terms):
    def larger(inner):
        return (
            st.builds("{} {} {}".format, inner, st.sampled_from("+-*/"), inner)
            | inner.map("({})".format)
            | inner.map("-{}".format)
            | inner.map("({})[tag]".format)
        )

    return st.recursive(terms | _NUMBER, larger, max_leaves=4)


ANY = expressions(pools(SELECT | CLAMP | REROLL_ONCE | UNBOUNDED, st.integers(0, 4), st.integers(1, 6)))
_PIECES = [
    *"0123456789kKdD%+-*/x()[]!<>= –×\u00a0",
    "kh",
    "kl",
    "dl",
    "ro",
    "rr",
    "min",
    "max",
    "10000",
    "1 000",
]
NOISE = st.lists(st.sampled_from(_PIECES), max_size=14).map("".join) | st.text(max_size=20)
