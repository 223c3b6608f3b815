"""The phrases in which the 5e SRD states a rule."""

from resolvers.jad.monsters.parsing.features import Feature
from resolvers.jad.monsters.parsing.outcome import Outcome
from resolvers.jad.monsters.parsing.phrasebook import (
    AreaPhrases,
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
    (Outcome.thrown_damage, "in melee,? or {dice} {type} damage at range"),
    (
        Outcome.wounded_damage,
        "or {typed} if (?!the target|the creature){who} has half (?:of )?its hit points or (?:fewer|less)",
    ),
    (
        Outcome.aside,
        r"(?:or )?{any_dice} {type} damage (?:if|while|when|with|in (?!melee))"
        r"(?:(?!,? plus |, and ){letter}){0,150}+",
    ),
    (Outcome.damage_each_turn, "{takes}{typed} {each_turn}"),
    (Outcome.damage_each_turn, "{each_turn}, {takes}{typed}"),
    (Outcome.damage, r"{takes}{dice} (?P<type>{type})(?P<aside> or {type} damage(?: \([^()]{1,30}\))?)"),
    (Outcome.damage, "{takes}{typed}"),
    (Outcome.damage, "{takes}{dice} damage"),
    (
        Outcome.drain,
        "(?:have )?{maximum} (?:is )?reduced by (?:an amount equal to )?the (?:(?P<type>{type}) )?damage "
        "(?:taken|it takes)",
    ),
    (Outcome.drain_heals, "{who} regains hit points equal to that amount"),
    (
        Outcome.drain_ends,
        "(?:the|this) reduction lasts until "
        "(?:{victim} finishes a (?P<rest>long) rest|(?P<aside>removed by {rest}))",
    ),
    (Outcome.drain_kills, "{victim} dies if this (?:effect|attack) reduces {maximum} to 0"),
    (
        Outcome.save,
        r"{target}(?:must (?:then )?(?:succeed|make)(?: on)?|makes) an? "
        r"dc ?(?P<dc>\d\d?) (?P<ability>{ability}) {saving}"
        r"(?: against (?:(?P<magical>this magic)|disease|poison))?(?:,? or\b)?",
    ),
    (Outcome.aside, "if the target is a (?:creature other than {gap}|humanoid|living creature)(?=, it)"),
    (Outcome.aside, "unless (?!{victim} ){who} is incapacitated"),
    (Outcome.on_failure, "on a fail(?:ed {saving}|ure|ed one)|if the {saving} fails(?=,)"),
    (Outcome.half_on_success, "(?:or )?half(?: as much)?(?: damage)? on a success(?:ful (?:one|{saving}))?"),
    (
        Outcome.half_on_success,
        "(?:if the {saving} (?:is successful|succeeds)|on a success(?:ful {saving})?), {takes}(?:only )?half"
        "(?: as much| the)?(?: {type})? damage",
    ),
    (
        Outcome.repeated_save,
        "{target}can repeat (?:the|this) {saving} (?:at the (?:end|(?P<start>start)) of|on) each of its turns"
        "(?:, (?P<aside>with disadvantage [^,.]{1,80}))?(?:, ending {gap}success(?:ful save)?)?",
    ),
    (Outcome.immune_afterwards, "if {gap}successful,? or (?:if )?the effect ends {gap}immune{rest}"),
    (
        Outcome.immune_on_success,
        "(?:(?:on a success(?:ful {saving})?|if (?:the|its|(?:a|the) {word}) {saving} is successful), "
        "{victim}|{victim} that succeeds on (?:the|this|its) {saving}) {immune}",
    ),
    (Outcome.up_to_size, "if (?:the target|it) is (?:a )?{up_to}(?: creature)?"),
    (Outcome.grapple, r"{becomes}(?P<condition>grappled|restrained) \(escape dc ?(?P<dc>\d\d?)\)"),
    (
        Outcome.hold_instead,
        r"instead of dealing damage, {who} can grapple the target \(escape dc ?(?P<dc>\d\d?)\)",
    ),
    (
        Outcome.hold_limit,
        "{who} has (?P<count>{count}) {word}, each of which can grapple (?:only )?one {word}",
    ),
    (Outcome.hold_limit, "(?:if )?{who} isn't already {word} (?:a|another) (?:creature|target)"),
    (Outcome.hold_limit, "(?:if )?{who} doesn't have (?P<count>{count}) other {word} grappled"),
    (
        Outcome.hold_limit,
        "(?!{victim} can){who} can't (?:grapple|(?P<exclusive>{word}|use its {word} (?:on|against)"
        "|make {word} attacks against)) (?:another (?:target|creature)|other (?:targets|creatures))",
    ),
    (
        Outcome.hold_limit,
        "(?!{victim} can){who} can (?P<exclusive>{word}) only the grappled (?:target|creature)",
    ),
    (
        Outcome.escape_check,
        r"(?:as an action, {victim} can|{victim} can use its action to) make a dc ?(?P<dc>\d\d?) "
        "strength check, (?:escaping|bursting|breaking|freeing) {gap}on a success",
    ),
    (
        Outcome.follow_up,
        "if (?:the|that) target is prone, {who} can make (?:one|an?|another) "
        "(?:attack with its )?(?P<attack>[a-z ]{1,40}?)(?: attack)? against it as a bonus action",
    ),
    (Outcome.while_it_lasts, "until (?:this|the) grapple ends|while (?:{condition}) in this way"),
    (
        Outcome.for_time,
        r"(?:these effects last |this effect lasts )?for (?P<count>[1-9]\d?|{count}) (?P<unit>{unit})",
    ),
    (
        Outcome.until_turn,
        "until the (?:end|(?P<start>start)) of "
        "(?:its|the (?:target|creature)'s|(?P<source>the {word}(?: {word})?'s))(?P<next> next)? turn",
    ),
    (
        Outcome.until_damaged,
        "(?:(?:this|the) effect ends (?:for a creature )?(?:if|when)|(?:or )?until) "
        "{victim} takes (?:any )?damage(?: (?P<aside>or (?:until )?(?:someone|another creature) {rest}))?",
    ),
    (Outcome.until_cured, "(?:the {word} lasts )?until {gap}(?:cured|removed|removes|restoration){rest}"),
    (Outcome.condition, "{becomes}(?P<condition>{condition})(?: by (?:the |a )?(?:webbing|web|net))?"),
    (Outcome.no_healing, "{target}can't regain hit points"),
    (Outcome.no_reactions, "{target}can't (?:use|take) reactions"),
    (Outcome.half_speed, "its speed is halved"),
    (
        Outcome.weakened,
        "{target}ha(?:ve|s) disadvantage on (?P<ability>{ability})-based attack rolls, (?P=ability) checks, "
        "and (?P=ability) saving throws",
    ),
    (Outcome.aside, r"{becomes}(?:pushed|pulled|flung)(?: up)?(?: to)? \d\d?{feet}(?:(?! and )[^.,]){0,60}+"),
    (Outcome.aside, "{target}(?:can't breathe|at risk of suffocating|unable to breathe)"),
    (Outcome.aside, "{target}can(?:'t make more than one attack|(?: use| take) either an action){rest}"),
    (Outcome.aside, "(?!{victim})the {word}(?: {word})? (?:can't|can automatically) [^,.]{1,80}"),
)

_FEATURES = pattern.phrases(
    (
        Feature.pack_tactics,
        "{who} has advantage on (?:an )?attack rolls? against a creature if {gap}allies is within 5{gap}",
    ),
    (
        Feature.magic_resistance,
        "{who} has advantage on (?:all )?(?P<abilities>{abilities})?saving throws against "
        "(?:magic|spells and (?:other )?magical effects)",
    ),
    (
        Feature.resists_conditions,
        "{who} has advantage on (?:(?P<perception>{perception}) and (?:on )?)?(?P<abilities>{abilities})?"
        "saving throws (?:made )?against (?:being|effects that would knock it) (?P<conditions>{conditions})"
        "(?:, and (?P<aside>magic can't {rest}))?",
    ),
    (Feature.no_healing, "{who} can't regain hit points(?P<temporary> or gain temporary hit points)?"),
    (Feature.magic_weapons, "{who} weapon attacks are magical"),
    (
        Feature.keen_senses,
        "{who} has advantage on {perception}"
        "(?: that rely on (?P<senses>(?:(?:sight|hearing|(?P<aside>smell)),? ?(?:or |and )?){1,3}))?",
    ),
    (
        Feature.sunlight_sensitivity,
        "while in sunlight, {who} has disadvantage on attack rolls{gap}{perception} that rely on sight",
    ),
    (
        Feature.sunlight_weakness,
        "while in sunlight, {who} has disadvantage on attack rolls, ability checks,? and saving throws",
    ),
    (Feature.invisible, "{who} is invisible"),
    (
        Feature.regeneration,
        r"{who} regains {dice} hit points at the start of {word} turn"
        r"(?: if {word} has at least 1 hit\.? point)?"
        "(?P<aside> and isn't {gap})?",
    ),
    (
        Feature.regeneration_stops,
        "if {who} takes (?P<types>{types}) damage(?P<aside> or [^,.]{1,60})?, "
        "this trait doesn't function{gap}",
    ),
    (Feature.regeneration_revives, "{who} dies only if {gap}0 hit points and doesn't regenerate"),
    (Feature.legendary_resistance, "if {who} fails a saving throw, {gap}succeed instead"),
    (
        Feature.sneak_attack,
        "{gap}an extra {dice} damage when {gap}has advantage {gap}an ally {gap}disadvantage{gap}",
    ),
    (
        Feature.martial_advantage,
        "once per turn, {gap}an extra {dice} damage {gap}within 5{feet} of an ally{gap}",
    ),
    (
        Feature.heated_body,
        "a(?:ny)? creature that touches {who} or hits it with a melee attack {gap}takes {typed}",
    ),
    (
        Feature.bonus_maneuvers,
        "(?:on each of its turns, )?{who} can "
        "(?:use a bonus action to take the|take the(?={gap}as a bonus action)) "
        "(?P<maneuvers>(?:{maneuver},? (?:or )?){1,3})action"
        "(?: as a bonus action)?(?: on each of its turns)?",
    ),
    (
        Feature.reckless,
        "at the start of its turn, {gap}advantage on all melee {gap}against it have advantage{gap}",
    ),
    (Feature.part_of_attacks, r"{letter}{0,200}\(included in the attacks?\)"),
    (
        Feature.parry,
        r"{who} adds (?P<bonus>\d\d?) to its ac against one melee "
        r"attack{gap}(?P<sees>\. to do so, {who} must see{gap})?",
    ),
    (
        Feature.healing,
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
