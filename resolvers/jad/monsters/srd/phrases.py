"""The phrases in which the 5e SRD states a rule."""

from resolvers.jad.monsters.parsing.phrasebook import (
    AreaPhrases,
    Feature,
    Meaning,
    Patterns,
    Phrasebook,
    Shape,
    Sign,
    TargetPhrases,
)
from resolvers.jad.monsters.srd.words import LABELS, WORDS
from schema.jad.actions import Trigger

pattern = Patterns(
    ability=WORDS.abilities.pattern,
    type=WORDS.damage_types.pattern,
    condition=WORDS.conditions.pattern,
    maneuver=WORDS.maneuvers.pattern,
    unit=WORDS.turns.pattern,
    count=rf"[1-9]\b|{WORDS.numbers.pattern}",
    word="[a-z'-]{1,20}",
    letter=r"ft\.(?= [a-z]|,)|[^.]",
    gap="{letter}{0,100}?",
    rest="{letter}{0,300}+",
    die=r"[1-9]\d?d[1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?",
    dice=r"(?:\d{1,3} ?\( ?(?={die} ?\)))?(?P<dice>{die}|\d{1,3})(?![0-9d])(?: ?\))?",
    any_dice=r"\d{1,3}(?: ?\({die}\))?",
    typed="{dice} (?P<type>{type})(?: damage)?",
    feet=r"[ -]?(?:feet|foot|ft\b\.?)",
    up_to=rf"(?P<size>{WORDS.sizes.pattern}) or smaller",
    who="the {word}(?: {word}){0,2}?|it|she|he",
    victim="(?:the|a|that) (?:{condition} )?(?:target|creature)|it",
    target="(?:if the target is a creature(?: or {word} {word})?, )?(?:{victim} )?",
    becomes="{target}(?:(?:is|be|becomes?|falls?) )?(?:also |magically )?(?:knocked )?",
    takes="{target}(?:(?:also )?(?:takes?|taking) )?(?:an (?:extra|additional) )?",
    saving="sav(?:ing throw|e)",
    each_turn="at the start of each of (?:its|the target's) turns",
    types="{type}(?:(?:,|,? or|,? and) {type}){0,5}",
    conditions="(?:knocked )?{condition}(?:(?:,|,? or|,? and) (?:knocked )?{condition}){0,9}",
    abilities="(?:{ability},? (?:and )?){1,6}",
    maximum="(?:its|the (?:target|creature)'s) hit point maximum",
    immune=r"is immune to (?:[^.]{1,40}? (?P<aside>of all [^.]{1,60}?)|[^.]{1,80}?) "
    "for (?:the next )?(?:24 hours|1 hour|1 day)",
    perception=r"wisdom \(perception\) checks",
)

_ATTACK = pattern(
    r"(?:melee(?: or ranged)? |(?P<ranged>ranged) )?"
    r"(?:{word} )?attack[:.]? ?(?P<bonus>[+-] ?\d\d?)(?: to hit)?"
    r"(?: (?P<aside>\([^()]{1,60}\)))?[,.]? ?"
    r"(?:reach (?P<reach>\d{1,3})(?![0-9/])(?:{feet})?,? ?(?:or |and )?)?"
    r"(?:(?:ranged?|reach) (?P<range>\d{1,4})(?:{feet})?(?: ?/ ?(?P<long>\d{1,4})(?:{feet})?)?)?[,. ]{0,3}"
    r"(?:one (?:target|creature)(?: in the swarm's space)?"
    r"|(?P<limit>[^:]{1,200}?))??"
    r"[,. ]{0,3}(?:hit ?[:.] ?|(?<=\. )(?={any_dice} {type}))"
)

_CLAUSES = pattern.phrases(
    (Meaning.THROWN_DAMAGE, "in melee,? or {dice} {type} damage at range"),
    (
        Meaning.WOUNDED_DAMAGE,
        "or {typed} if (?!the target|the creature){who} has half (?:of )?its hit points or (?:fewer|less)",
    ),
    (
        Meaning.ASIDE,
        r"(?:or )?{any_dice} {type} damage (?:if|while|when|with|in (?!melee))"
        r"(?:(?!,? plus |, and ){letter}){0,150}+",
    ),
    (Meaning.DAMAGE_EACH_TURN, "{takes}{typed} {each_turn}"),
    (Meaning.DAMAGE_EACH_TURN, "{each_turn}, {takes}{typed}"),
    (Meaning.DAMAGE, r"{takes}{dice} (?P<type>{type})(?P<aside> or {type} damage(?: \([^()]{1,30}\))?)"),
    (Meaning.DAMAGE, "{takes}{typed}"),
    (Meaning.DAMAGE, "{takes}{dice} damage"),
    (
        Meaning.DRAIN,
        "(?:have )?{maximum} (?:is )?reduced by (?:an amount equal to )?the (?:(?P<type>{type}) )?damage "
        "(?:taken|it takes)",
    ),
    (Meaning.DRAIN_HEALS, "{who} regains hit points equal to that amount"),
    (
        Meaning.DRAIN_ENDS,
        "(?:the|this) reduction lasts until "
        "(?:{victim} finishes a (?P<rest>long) rest|(?P<aside>removed by {rest}))",
    ),
    (Meaning.DRAIN_KILLS, "{victim} dies if this (?:effect|attack) reduces {maximum} to 0"),
    (
        Meaning.SAVE,
        r"{target}(?:must (?:then )?(?:succeed|make)(?: on)?|makes) an? "
        r"dc ?(?P<dc>\d\d?) (?P<ability>{ability}) {saving}"
        r"(?: against (?:(?P<magical>this magic)|disease|poison))?(?:,? or\b)?",
    ),
    (Meaning.ASIDE, "if the target is a (?:creature other than {gap}|humanoid|living creature)(?=, it)"),
    (Meaning.ASIDE, "unless (?!{victim} ){who} is incapacitated"),
    (Meaning.ON_FAILURE, "on a fail(?:ed {saving}|ure|ed one)|if the {saving} fails(?=,)"),
    (Meaning.HALF_ON_SUCCESS, "(?:or )?half(?: as much)?(?: damage)? on a success(?:ful (?:one|{saving}))?"),
    (
        Meaning.HALF_ON_SUCCESS,
        "(?:if the {saving} (?:is successful|succeeds)|on a success(?:ful {saving})?), {takes}(?:only )?half"
        "(?: as much| the)?(?: {type})? damage",
    ),
    (
        Meaning.REPEATED_SAVE,
        "{target}can repeat (?:the|this) {saving} (?:at the (?:end|(?P<start>start)) of|on) each of its turns"
        "(?:, (?P<aside>with disadvantage [^,.]{1,80}))?(?:, ending {gap}success(?:ful save)?)?",
    ),
    (Meaning.IMMUNE_AFTERWARDS, "if {gap}successful,? or (?:if )?the effect ends {gap}immune{rest}"),
    (
        Meaning.IMMUNE_ON_SUCCESS,
        "(?:(?:on a success(?:ful {saving})?|if (?:the|its|(?:a|the) {word}) {saving} is successful), "
        "{victim}|{victim} that succeeds on (?:the|this|its) {saving}) {immune}",
    ),
    (Meaning.UP_TO_SIZE, "if (?:the target|it) is (?:a )?{up_to}(?: creature)?"),
    (Meaning.HOLD, r"{becomes}(?P<condition>grappled|restrained) \(escape dc ?(?P<dc>\d\d?)\)"),
    (
        Meaning.HOLD_INSTEAD,
        r"instead of dealing damage, {who} can grapple the target \(escape dc ?(?P<dc>\d\d?)\)",
    ),
    (
        Meaning.HOLD_LIMIT,
        "{who} has (?P<count>{count}) {word}, each of which can grapple (?:only )?one {word}",
    ),
    (Meaning.HOLD_LIMIT, "(?:if )?{who} isn't already {word} (?:a|another) (?:creature|target)"),
    (Meaning.HOLD_LIMIT, "(?:if )?{who} doesn't have (?P<count>{count}) other {word} grappled"),
    (
        Meaning.HOLD_LIMIT,
        "(?!{victim} can){who} can't (?:grapple|(?P<exclusive>{word}|use its {word} (?:on|against)"
        "|make {word} attacks against)) (?:another (?:target|creature)|other (?:targets|creatures))",
    ),
    (
        Meaning.HOLD_LIMIT,
        "(?!{victim} can){who} can (?P<exclusive>{word}) only the grappled (?:target|creature)",
    ),
    (
        Meaning.ESCAPE_CHECK,
        r"(?:as an action, {victim} can|{victim} can use its action to) make a dc ?(?P<dc>\d\d?) "
        "strength check, (?:escaping|bursting|breaking|freeing) {gap}on a success",
    ),
    (
        Meaning.FOLLOW_UP,
        "if (?:the|that) target is prone, {who} can make (?:one|an?|another) "
        "(?:attack with its )?(?P<attack>[a-z ]{1,40}?)(?: attack)? against it as a bonus action",
    ),
    (Meaning.MEANWHILE, "until (?:this|the) grapple ends|while (?:{condition}) in this way"),
    (
        Meaning.FOR_TIME,
        r"(?:these effects last |this effect lasts )?for (?P<count>[1-9]\d?|{count}) (?P<unit>{unit})",
    ),
    (
        Meaning.UNTIL_TURN,
        "until the (?:end|(?P<start>start)) of "
        "(?:its|the (?:target|creature)'s|(?P<source>the {word}(?: {word})?'s))(?P<next> next)? turn",
    ),
    (
        Meaning.UNTIL_DAMAGED,
        "(?:(?:this|the) effect ends (?:for a creature )?(?:if|when)|(?:or )?until) "
        "{victim} takes (?:any )?damage(?: (?P<aside>or (?:until )?(?:someone|another creature) {rest}))?",
    ),
    (Meaning.UNTIL_CURED, "(?:the {word} lasts )?until {gap}(?:cured|removed|removes|restoration){rest}"),
    (Meaning.CONDITION, "{becomes}(?P<condition>{condition})(?: by (?:the |a )?(?:webbing|web|net))?"),
    (Meaning.NO_HEALING, "{target}can't regain hit points"),
    (Meaning.NO_REACTIONS, "{target}can't (?:use|take) reactions"),
    (Meaning.HALF_SPEED, "its speed is halved"),
    (
        Meaning.WEAKENED,
        "{target}ha(?:ve|s) disadvantage on (?P<ability>{ability})-based attack rolls, (?P=ability) checks, "
        "and (?P=ability) saving throws",
    ),
    (Meaning.ASIDE, r"{becomes}(?:pushed|pulled|flung)(?: up)?(?: to)? \d\d?{feet}(?:(?! and )[^.,]){0,60}+"),
    (Meaning.ASIDE, "{target}(?:can't breathe|at risk of suffocating|unable to breathe)"),
    (Meaning.ASIDE, "{target}can(?:'t make more than one attack|(?: use| take) either an action){rest}"),
    (Meaning.ASIDE, "(?!{victim})the {word}(?: {word})? (?:can't|can automatically) [^,.]{1,80}"),
)

_FEATURES = pattern.phrases(
    (
        Feature.PACK_TACTICS,
        "{who} has advantage on (?:an )?attack rolls? against a creature if {gap}allies is within 5{gap}",
    ),
    (
        Feature.MAGIC_RESISTANCE,
        "{who} has advantage on (?:all )?(?P<abilities>{abilities})?saving throws against "
        "(?:magic|spells and (?:other )?magical effects)",
    ),
    (
        Feature.RESISTS_CONDITIONS,
        "{who} has advantage on (?:(?P<perception>{perception}) and (?:on )?)?(?P<abilities>{abilities})?"
        "saving throws (?:made )?against (?:being|effects that would knock it) (?P<conditions>{conditions})"
        "(?:, and (?P<aside>magic can't {rest}))?",
    ),
    (Feature.NO_HEALING, "{who} can't regain hit points(?P<temporary> or gain temporary hit points)?"),
    (Feature.MAGIC_WEAPONS, "{who} weapon attacks are magical"),
    (
        Feature.KEEN_SENSES,
        "{who} has advantage on {perception}"
        "(?: that rely on (?P<senses>(?:(?:sight|hearing|(?P<aside>smell)),? ?(?:or |and )?){1,3}))?",
    ),
    (
        Feature.SUNLIGHT_SENSITIVITY,
        "while in sunlight, {who} has disadvantage on attack rolls{gap}{perception} that rely on sight",
    ),
    (
        Feature.SUNLIGHT_WEAKNESS,
        "while in sunlight, {who} has disadvantage on attack rolls, ability checks,? and saving throws",
    ),
    (Feature.INVISIBLE, "{who} is invisible"),
    (
        Feature.REGENERATION,
        r"{who} regains {dice} hit points at the start of {word} turn"
        r"(?: if {word} has at least 1 hit\.? point)?"
        "(?P<aside> and isn't {gap})?",
    ),
    (
        Feature.REGENERATION_STOPS,
        "if {who} takes (?P<types>{types}) damage(?P<aside> or [^,.]{1,60})?, "
        "this trait doesn't function{gap}",
    ),
    (Feature.REGENERATION_REVIVES, "{who} dies only if {gap}0 hit points and doesn't regenerate"),
    (Feature.LEGENDARY_RESISTANCE, "if {who} fails a saving throw, {gap}succeed instead"),
    (
        Feature.SNEAK_ATTACK,
        "{gap}an extra {dice} damage when {gap}has advantage {gap}an ally {gap}disadvantage{gap}",
    ),
    (
        Feature.MARTIAL_ADVANTAGE,
        "once per turn, {gap}an extra {dice} damage {gap}within 5{feet} of an ally{gap}",
    ),
    (
        Feature.HEATED_BODY,
        "a(?:ny)? creature that touches {who} or hits it with a melee attack {gap}takes {typed}",
    ),
    (
        Feature.BONUS_MANEUVERS,
        "(?:on each of its turns, )?{who} can "
        "(?:use a bonus action to take the|take the(?={gap}as a bonus action)) "
        "(?P<maneuvers>(?:{maneuver},? (?:or )?){1,3})action"
        "(?: as a bonus action)?(?: on each of its turns)?",
    ),
    (
        Feature.RECKLESS,
        "at the start of its turn, {gap}advantage on all melee {gap}against it have advantage{gap}",
    ),
    (Feature.PART_OF_ATTACKS, r"{letter}{0,200}\(included in the attacks?\)"),
    (
        Feature.PARRY,
        r"{who} adds (?P<bonus>\d\d?) to its ac against one melee "
        r"attack{gap}(?P<sees>\. to do so, {who} must see{gap})?",
    ),
    (
        Feature.HEALING,
        r"(?:{who} (?P<touch>touches) (?P<other>another )?{gap}\. )?{who} (?:magically )?regains "
        r"{dice} hit points(?P<aside> and {rest})?",
    ),
    ending=r"(?= ?\.|\Z)",
)

_SIGNS = pattern.phrases(
    (Sign.FILLER, "(?:the {word}(?: {word})??|it|she|he)(?= (?:then|makes|can|uses|attacks)\\b)"),
    (Sign.FILLER, "if (?:it can|able|it has an? {word} drawn),|when its {gap} is available,"),
    (Sign.THEN, "(?:and )?then"),
    (Sign.DIFFERENT, "each (?:one )?with a different weapon"),
    (Sign.ANY, "each of which|any"),
    (Sign.COUNT, "(?P<count>{count})(?: times)?(?: of (?:which|those|these|them|its))?"),
    (Sign.KIND, "melee|(?P<ranged>ranged)"),
    (Sign.USES, "uses?(?: of)?"),
    (Sign.INSTEAD_OF, "in place of|instead of"),
    (Sign.REPLACES, "replace"),
    (Sign.ONLY, "only"),
    (Sign.OR, "or|alternatively,?"),
    (Sign.AND, "and"),
    (Sign.FILLER, "makes?|attacks?|weapon|with|its|her|his|can|be|also|either|to"),
)
_PUNCTUATION = pattern.phrases(
    (Sign.FILLER, "-{1,2}(?= ?or )"), (Sign.COMMA, ","), (Sign.COLON, ":|--?"), ending=""
)

_TARGETS = TargetPhrases(
    size=pattern(r"\b{up_to}"),
    held=pattern(r"\b(?:grappled by {who}|{who} is grappling)\b"),
    not_held=pattern(r"\b(?:not|isn't) grappled by {who}\b"),
    either=pattern(r"\bor\b"),
    denial=pattern(r"\b(?:not|non|no|neither|isn't|unless|except|other than|dc)\b"),
    filler=pattern(r"\b(?:one|an?|creature|target|that|is|only)\b"),
)

_AREAS = AreaPhrases(
    triggers=pattern.phrases(
        (Trigger.DIES, r"^when {who} dies,(?: it (?:explodes|bursts)(?: in an? [a-z ]{1,40}(?=\.))?)?"),
        (Trigger.OTHER_TURN_START, r"(?:^when a creature [a-z' ]{0,40}?|\bthat )starts its turn(?= within)"),
    ),
    state=pattern(
        r"\b(?:one|a) (?:{up_to} )?(?:{condition} (?:creature|target)"
        r"|(?:creature|target) {condition} by {who}\b)(?: or a willing creature)?"
    ),
    shapes=pattern.phrases(
        (Shape.CONE, r"\b(?P<size>\d{1,4}){feet}[ -]cone"),
        (Shape.LINE, r"\b(?P<size>\d{1,4}){feet}(?:[ -]long)?[ -]line"),
        (Shape.LINE, r"\bline (?:of {word} )?that is (?P<size>\d{1,4}){feet} long"),
        (Shape.CUBE, r"\b(?P<size>\d{1,4}){feet}[ -]cube"),
        (Shape.RADIUS, r"\b(?P<size>\d{1,4}){feet}[ -]{1,2}radius"),
        (Shape.OWN_SPACE, "each creature in (?:the {word}|its) space"),
    ),
    everyone=pattern(r"\b(?:each|every|all|any|creatures)\b(?! of which)"),
    distance=pattern(r"\bwithin (?P<size>\d{1,4}){feet}"),
    bolts=pattern(r"\b(?P<count>{count}) (?:bolts|rays)\b{gap}each of which"),
    one_target=pattern(r"\b(?:one|a|the) (?:target|creature)|\btargets one\b|^one\b"),
    description=pattern(
        r"\bif the (?:target|creature) can see [a-z' -]{1,30},|{who} beats its wings"
        r"|(?P<aside>\bnon-?(?:undead|{word}(?= creature))"
        r"|\b(?:humanoid|living|beast)\b|that isn't an? {word}"
        r"|other than {word}(?: {word})?|provided that [^.]{1,60})"
    ),
    precondition=pattern(
        r"\b(?:if|when|whenever|while|until|unless|starts|ends|enters|bonus action"
        r"|hit points?|sleeping|grappling|{condition})\b"
    ),
    side_effect=pattern(
        r"\b(?:terrain|obscured|wall|regains?|gains?|teleports?|moves?|flies|jumps|(?:dis)?advantage|{die})\b"
    ),
    magical=pattern(r"\bmagic"),
)

ENGLISH = Phrasebook(
    words=WORDS,
    labels=LABELS,
    attacks=[_ATTACK],
    spell_attack=pattern("[a-z ]{0,20}spell attack"),
    charge=pattern(
        r"if {who} (?:moves|flies|swims|dives) at least \d\d?{feet} "
        r"straight toward {gap}hits (?:it|that target) "
        "with (?:an?|its) (?:melee (?:weapon )?attack|(?P<attack>[a-z ]{1,40}?)(?: attack)?)"
        "(?: on the same turn)?,"
    ),
    targets=_TARGETS,
    areas=_AREAS,
    clauses=_CLAUSES,
    joiner=pattern(r"[ ,.;]*+(?:(?:and|plus|in addition,) )?"),
    qualifier=pattern(
        r"\b(?:if|unless|while|when|until|provided|but|except|or half|per|for (?:each|every))\b"
    ),
    addition=pattern("or "),
    ends_early=pattern("(?:effects?|condition) ends|repeat (?:the|this) sav|ending the"),
    halves=pattern("succe{gap}half|half{gap}succe"),
    features=_FEATURES,
    multiattack=pattern("multiattack"),
    further_option=pattern(", (?=and (?:it )?can )"),
    signs=[*_SIGNS, *_PUNCTUATION],
    heads=pattern(r"\bhas (?P<count>{count}) heads"),
    attack_per_head=pattern("as many (?P<attack>{word}) attacks as it has heads"),
)
USAGE_NOTE = pattern(
    r"(?<=[(, ])(?:recharge (?P<recharge>[1-6])(?: ?- ?6)?|(?P<daily>[1-9]\d?) ?/ ?day|1 ?/ ?turn"
    r"|recharges after a (?:(?P<short_rest>short (?:or long )?)|(?P<long_rest>long ))rest"
    r"|costs (?P<cost>[1-9]) actions?)(?=[,;)])"
)
