"""Reads a roll as a player types it: an expression, perhaps a word for advantage, and then a label.

Words that could be a mistyped part of the roll are refused, since taking them for a label would give a
wrong total in silence. Whatever follows a `#` is a label.
"""

import re
import unicodedata
from dataclasses import dataclass
from difflib import get_close_matches

from schema.notation.bounds import MAX_LENGTH
from schema.notation.grammar import parse
from schema.notation.syntax import Expression
from schema.notation.words import without_diacritics
from schema.refusals import Invalid

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_PICTURE = r"[\u2600-\u27bf\U0001f000-\U0001faff]"
# Every run of letters that the grammar knows, so no valid expression holds the start of a label.
_NOTATION = rf"(?:[kd][hl])*(?:ro|rr|min|max|x?[kd]|x)?(?!{_LETTER})"
_WORD = rf"(?!{_NOTATION}){_LETTER}"
# A lone k before a word is the Czech preposition, as in "k útoku".
_TAG_OR_LABEL = re.compile(
    rf"""\[[^\[\]]*\]|(?P<label>#|(?<=\s)(?:[("'„“‚@]?(?:k\s+)?{_WORD}|{_PICTURE}))""", re.IGNORECASE
)

# The patterns below see words in lower case and without diacritics.
_ADVANTAGE = r"vyhoda|advantage|adv|s\svyhodou|ve\svyhode|with\sadvantage"
_DISADVANTAGE = r"nevyhoda|disadvantage|dis|s\snevyhodou|v\snevyhode|with\sdisadvantage"
_MODE = re.compile(rf"\(?(?:(?P<advantage>{_ADVANTAGE})|{_DISADVANTAGE})\)?[,:.!]?(?: |$)")
_MODE_SPELLINGS = ("vyhoda", "vyhodou", "nevyhoda", "nevyhodou", "advantage", "disadvantage", "disadv")
_ORDINARY_WORDS = {"do", "ke", "ku", "dc", "ac", "so", "oc", "vs", "zl", "vychod", "nehoda", "vyhodny"}
_ARITHMETIC_WORDS = "plus|minus|krat|dvakrat|trikrat|times|twice|deleno|lomeno|divided"
_MODIFIER_WORDS = (
    r"keep|drop|reroll|explode|ponech\w*|prehod\w*|skrtni|[kd][hl]|ro|rr|min|max|minimum|maximum|x"
)
_RANK_WORDS = r"(?:high|low)(?:est|er)?|best|worst|nej(?:vyssi|nizsi|lepsi|horsi)"
_SMALL_NUMBERS = "dva|dve|tri|ctyri|two|three|four"
_MISTYPED_FIRST_WORD = re.compile(
    rf"""
      [^ ]*\d                                       # kj3, keep3, +5
    | [-+*/×·÷–—−!<>=≤≥%\[]                         # more of the roll, after the word for advantage
    | (?:[dr]\w?|k\w|\w?[hl]|[hl][kd])\b            # kj, hk, l
    | (?:(?:[kd][hl])+[^\Waeiouy]?|r[or]|min|max)\b # khh, or a modifier after the word for advantage
    | (?:[^ ]{{1,2}}|m\w\w|and)\ \d                 # e 6, mni 2
    | (?:{_ARITHMETIC_WORDS}|exploding|[½¼¾²³])(?:\W|$)
    | (?:avd|dsi|nev|disa|adva)\b                   # advantage, too short for a measure of likeness
    | (?:keep|drop|k|ponech\w*|skrtni|bez)\ (?:the\ )?(?:{_RANK_WORDS})\b
    | (?:{_RANK_WORDS})(?:\ (?:{_SMALL_NUMBERS})\b|$)  # highest three
    """,
    re.VERBOSE,
)
_ROLL_AMONG_WORDS = re.compile(
    rf"""
      (?<![a-z])[kd](?:\d|%)                        # more dice
    | [-+*/×·÷–—−<>=≤≥]\ ?\d                        # a bonus or a comparison
    | \b(?:{_ARITHMETIC_WORDS}|{_MODIFIER_WORDS}|{_RANK_WORDS})\ ?\d
    | \b(?:{_ADVANTAGE}|{_DISADVANTAGE})\b(?!\ of\b)  # advantage in the wrong place
    | \b(?:ne)?vyh(?:od(?:[aeu]|ou))?\b             # the same in another case, or cut short
    """,
    re.VERBOSE,
)
# Without Shift, the digits of a Czech keyboard type these letters: khš is kh3.
_UNSHIFTED_DIGIT = re.compile(r"(?:[kd][hl]|r[or]|min|max)[ěščřžýáíé]\b", re.IGNORECASE)
# "1k20 + 5 100 zlatých" is not 5100, although "2k6 × 1 000 zlatých" is 1000.
_NUMBER_BEFORE_WORDS = re.compile(r"\d\s(?!000)\d{3}\s*$")


@dataclass(frozen=True, slots=True)
class LabeledRoll:
    """An expression with the words that followed it."""

    expression: Expression
    label: str | None = None
    advantage: bool | None = None
    """`True` for advantage, `False` for disadvantage, and `None` for neither."""

    def __str__(self) -> str:
        return self.expression.text


def parse_labeled(text: str) -> LabeledRoll:
    """Reads an expression and the words after it, or raises `Invalid`."""
    if len(text) > MAX_LENGTH:
        raise Invalid("dice.too-long", limit=MAX_LENGTH)
    start = next((found.start() for found in _TAG_OR_LABEL.finditer(text) if found["label"]), None)
    if start is None:
        return LabeledRoll(parse(text))
    notation = text[:start]
    expression = parse(re.sub(r"[,:]\s*$", "", notation))
    words, hash_sign, comment = unicodedata.normalize("NFC", text[start:]).partition("#")

    mode = _MODE.match(_plain(words))
    if mode:
        words = re.sub(rf"(?:\S+\s*){{{len(mode[0].split())}}}", "", words, count=1)
    if words and (_could_be_roll(words) or not expression.pools or _NUMBER_BEFORE_WORDS.search(notation)):
        raise Invalid("dice.unclear-label", position=start + 1)
    label = words + hash_sign + comment if words else comment
    return LabeledRoll(expression, " ".join(label.split()) or None, bool(mode["advantage"]) if mode else None)


def _plain(words: str) -> str:
    return " ".join(without_diacritics(words).split())


def _could_be_roll(words: str) -> bool:
    """Whether the words might be meant to change the total."""
    plain = _plain(words)
    if _ROLL_AMONG_WORDS.search(plain) or _UNSHIFTED_DIGIT.match(words):
        return True
    first = re.sub(r"^(?:s|with) ", "", plain).partition(" ")[0].strip("(),:.!")
    if first in _ORDINARY_WORDS:
        return False
    return bool(_MISTYPED_FIRST_WORD.match(plain) or get_close_matches(first, _MODE_SPELLINGS, cutoff=0.8))
