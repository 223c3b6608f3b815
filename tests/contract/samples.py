"""Dice and texts that generated requests draw from."""

DICE = [
    "1k6",
    "2k6 + 3",
    "-1k4",
    "0k6",
    "4k6kh3",
    "2k6!",
    "1k8rr1",
    "(1k4 - 2) * 3",
    "9 / (5 - 1k4)",
    "1k100 * 1000",
    0,
    7,
    -100_000,
]
TEXTS = ["a", "nobody", "Žluťoučký <b>{0}</b>", " "]
