"""The characters of the book's examples.

The examples give Tas 7 boxes of Body, and imply Stavro's 4 of Body and 5 of Influence. The other limits
of the heroes are only inputs that no example depends on.
"""


def hero(body, soul, influence, **professions):
    return {
        "body": {"limit": body},
        "soul": {"limit": soul},
        "influence": {"limit": influence},
        "professions": [{"profession": name.upper(), "level": level} for name, level in professions.items()],
    }


def enemy(characteristic, body, soul, influence):
    return {"characteristic": characteristic, "limits": {"body": body, "soul": soul, "influence": influence}}


def left_with(sheet, **free):
    return {**sheet, **{name: {**sheet[name], "free": count} for name, count in free.items()}}


TAS = hero(7, 4, 4, warrior=2, trickster=1)
LUNAK = hero(6, 5, 4, hunter=2, warrior=1)
STAVRO = hero(4, 6, 5, trickster=2, hunter=1)
CAPTAIN = enemy(2, 5, 3, 4)
SOLDIER = enemy(1, 5, 2, 3)
