"""The phrases in which the book states a rule."""

from resolvers.jad.monsters.book.words import LABELS, WORDS
from resolvers.jad.monsters.reading.phrasebook import (
    AreaPhrases,
    Feature,
    Meaning,
    Patterns,
    Phrasebook,
    Shape,
    Sign,
)

pattern = Patterns(
    ability=WORDS.abilities.pattern,
    type=WORDS.damage_types.pattern,
    condition=WORDS.conditions.pattern,
    maneuver=WORDS.maneuvers.pattern,
    unit=WORDS.turns.pattern,
    count=rf"[1-9](?![0-9k])|{WORDS.numbers.pattern}",
    word="[a-z]{1,20}",
    gap="[^.;]{0,80}?",
    rest=r"(?:m(?:ax|in)\.|[^.;]){0,250}+",
    brackets=r"\((?:[^()]|\([^()]{0,20}\)){1,150}+\)",
    die=r"[1-9]\d?[kd][1-9]\d{0,2}(?: ?[+-] ?\d{1,3})?",
    dice=r"(?:\d{1,3} \((?={die}\)))?(?P<dice>{die}|\d{1,3})(?![0-9k])(?:\)| ?\(\d{1,3}\))?+",
    sahy=r"(?P<size>\d{1,3})[ -]?sah[a-z]{0,4}",
    up_to=rf"(?P<size>{WORDS.sizes.pattern}) (?:nebo|ci|a) mensi",
    who="(?:(?!(?:kdyz|pokud|dokud|ve?|na|pod|pri) ){word} ){0,2}",
    target=r"(?:(?:zasazeny )?(?:cil|tvor) )?",
    becomes=r"{target}(?:(?:je|jsou|bude|se stane|stane se) )?(?:(?:navic|take|i) )?",
    takes=r"{target}(?:(?:utrpi|obdrzi|dostane) )?(?:(?:navic|dodatecny|dalsi) )?",
    typed=r"(?P<type>{type})(?: zasah[a-z]{0,2})?(?: za)? {dice}(?: bv)?",
    save=r"(?:zh|zachran[a-z]{1,3}(?: hodu?)?) "
    r"(?:(?:na )?(?P<ability>{ability}),? (?:se |s |proti )?so ?(?P<dc>\d\d?)"
    r"|se so ?(?P<dc_>\d\d?) na (?P<ability_>{ability}))",
    success=r"(?:pri|po) (?:uspechu|uspesn[a-z]{1,3} (?:zh|zachrane))",
    each_turn="na zacatku (?:kazdeho sveho|sveho kazdeho|sveho) tahu",
    turn_edge="(?:vzdy )?na (?:konci|(?P<start>zacatku))(?: kazdeho| sveho){0,2} tahu",
    repeat=r"(?:cil|tvor|si|zh|hod|zachranu|muze|lze|z?opakovat|opakuje)\b",
    ends=r"(?:(?:,| a) (?:{success}|uspech) {word}(?: {word})? (?:skonci|konci|ukonci|pomine))?",
    types="{type}(?:(?:,| nebo| ci| ani| a) {type}){0,5}",
)

_ATTACKS = [
    pattern(
        r"(?:utok:? )?(?:na (?:blizko|(?P<ranged_>dalku))(?: kouz[a-z]{0,3}| zbrani)?[.,:]{0,2} )?"
        r"(?P<bonus>[+-] ?\d\d?|\d\d?(?=, {die}))(?![0-9k]| ke? | na (?!blizko|dalku))"
        r"(?: (?P<aside>\(\+[^()]{1,60}\)))?[,;]? ?"
        r"(?:(?:kouzlem )?na (?:blizko|(?P<ranged>dalku))(?: kouz[a-z]{0,3}\.?)?,? ?)?"
        r"(?:(?:1|jeden) (?:tvor|cil), (?=\(\d))?"
        r"(?:\((?:dosah )?(?:(?P<reach>\d{1,3})(?![0-9/])[;,]? ?)?"
        r"(?:(?P<range>\d{1,3}) ?/ ?(?P<long>\d{1,3}))?"
        r"(?: ?sah[uy]?)?\),? ?)?"
        r"(?:(?:1|jeden) (?:tvor|cil)(?:, (?:ktery )?| (?=\()))?"
        r"(?:(?:(?=(?:(?:1|jeden) )?{up_to}))?(?P<aside_target>"
        r"(?:(?!{die}|zh |{type})[^.;]){3,100}?), (?={die}))?"
    ),
    pattern(
        r"(?P<aside>{gap}az na (?P<count>{count}) tvor[yu]{gap})\. {gap}utok na (?P<ranged>dalku) "
        r"\((?P<bonus>\+\d\d?)\) proti kazdemu cili, pri (?:uspechu|zasahu)"
    ),
]

_CLAUSES = pattern.phrases(
    (Meaning.THROWN_DAMAGE, r"na blizko,? (?:nebo|a|ci) {dice}(?: {type})? (?:na dalku|pri hodu|pri vrhu)"),
    (Meaning.ASIDE, r"nebo {die}(?:(?! plus | a (?:cil|tvor) )(?:max\.|[^.;])){0,150}+"),
    (Meaning.DAMAGE_EACH_TURN, "{target}{each_turn} utrpi {typed}"),
    (Meaning.DAMAGE_EACH_TURN, "{takes}{each_turn} {typed}"),
    (Meaning.DAMAGE_EACH_TURN, "{takes}{typed} {each_turn}"),
    (
        Meaning.DAMAGE,
        "{takes}{dice},? (?P<type>{type})(?: zasah[a-z]{0,2})?(?P<aside> nebo {type}(?! zasah| [0-9]))?",
    ),
    (Meaning.DAMAGE, "{takes}{typed}"),
    (Meaning.DAMAGE, "{takes}zasah(?: za)? {dice}"),
    (
        Meaning.SAVE,
        r"(?:(?:kdyz|pokud) (?={target}neuspeje))?(?:(?:cil|tvor),? (?=ktery))?{target}(?:(?:ktery|kdo) )?"
        r"(?:(?:si )?(?:musi (?:si )?(?:uspet|hodit)|neuspeje|neuspeji|hodi|hazi)(?: si)?(?: ve?| na)? )?"
        r"\b{save}(?:[,.]? (?:jinak|nebo)| proti(?= {condition}))?",
    ),
    (Meaning.ASIDE, r"(?:cil|tvor), ktery neni {word}(?: (?:ani|nebo|ci) {word})?|(?:zasazeny )?humanoid"),
    (Meaning.MAGICAL, r"\(magicka zbran\)"),
    (Meaning.ON_FAILURE, "pri neuspechu|kdo neuspeje|(?:pokud|kdyz) neuspeje|neuspech:"),
    (
        Meaning.HALF_ON_SUCCESS,
        r"(?:nebo )?{success}(?: utrpi| jen| pouze| za){0,3} polovi(?:nu|na|cni)(?: zasahu?)?"
        r"|(?:nebo )?polovinu {success}",
    ),
    (Meaning.REPEATED_SAVE, "(?={gap}opak)(?:{repeat} ){0,5}{turn_edge}(?: {repeat}){0,5}{ends}"),
    (
        Meaning.IMMUNE_AFTERWARDS,
        "(?:{success}|uspesny zh|uspech(?: v zh)?) nebo (?:po )?(?:kon|skon){gap}imun{rest}",
    ),
    (Meaning.UP_TO_SIZE, "(?:(?:pokud|kdyz) je (?:cil |to )?)?{up_to}(?: (?:cil|tvor))?"),
    (
        Meaning.HOLD,
        r"{becomes}(?:chyceny? a )?(?P<condition>(?=chyc|zadr){condition}) (?:\(|se )"
        r"(?:so uniku|unik so|so)(?: je|:)? ?(?P<dc>\d\d?)\)?",
    ),
    (
        Meaning.MEANWHILE,
        "dokud (?:je (?:takto )?(?:chycen|zadrzen|otraven)y?|(?:toto )?chyceni (?:neskonci|trva))",
    ),
    (Meaning.FOR_TIME, r"{becomes}(?:(?:na|po dobu|po) )?(?:(?P<count>[1-9]\d?|{count}) )?(?P<unit>{unit})"),
    (
        Meaning.UNTIL_TURN,
        "{becomes}do (?:konce|(?P<start>zacatku)) (?:sveho|(?P<source>jeho|jejiho|{word}(?:ova|ina))) "
        "(?:dalsiho|pristiho) tahu",
    ),
    (Meaning.UNTIL_CURED, r"\((?:coz )?zrusi [^()]{1,80}\)"),
    (Meaning.CONDITION, "{becomes}(?P<condition>{condition})"),
    (Meaning.NO_REACTIONS, "{target}nemuze (?:provadet|pouzivat) reakce"),
    (Meaning.HALF_SPEED, "(?:jeho )?rychlost (?:klesne|se snizi) na polovinu|ma polovicni rychlost"),
    (
        Meaning.CURSED,
        "(?:magicky )?proklet a ma nevyhodu (?:na|k) zh na (?P<ability>{ability}) a vsechna overeni",
    ),
    (
        Meaning.ASIDE,
        r"{becomes}(?:odtlacen|odvrzen|odhozen|odstrcen|pritazen)y? "
        r"(?:o |az ){0,2}\d\d? sah(?:(?! a )[^.;,]){0,40}+",
    ),
    (
        Meaning.ASIDE,
        r"(?=\((?:nebo|magick|viz|souhlas)){brackets}|{target}nemuze (?:dychat|(?:si )?obnov{word} bv)",
    ),
)

_FEATURES = pattern.phrases(
    (Feature.PACK_TACTICS, "taktika (?:hejna|tlupy|smecky)"),
    (Feature.MAGIC_RESISTANCE, "magicke odolani|magicka odolnost|odolani magii"),
    (
        Feature.MAGIC_RESISTANCE,
        "{who}vyhodu? (?:k|ke|na) (?:vsem )?zh(?: na (?P<abilities>(?:{ability}(?:,| a)? ){1,6})| )"
        "proti (?:magii|kouzlum a {gap}magickym {word})",
    ),
    (Feature.MAGIC_WEAPONS, "magicke (?:zbrane|utoky)|{who}utoky(?: {word})? jsou magicke"),
    (Feature.KEEN_SENSES, "bystre smysly"),
    (Feature.KEEN_SENSES, "bystry (?P<senses>(?:(?:zrak|sluch|(?P<aside>cich))(?:, | a )?){1,3})"),
    (Feature.SUNLIGHT_SENSITIVITY, "citlivost na (?:slunecni svetlo|slunce)"),
    (
        Feature.SUNLIGHT_WEAKNESS,
        "(?:ve|na) slunecnim svetle ma nevyhodu (?:na|k) utok[a-z]{0,2}, overeni{gap} a zh",
    ),
    (Feature.SWARM, "hejno"),
    (Feature.INVISIBLE, "{who}je (?:stale |trvale )?neviditeln[yae]"),
    (
        Feature.REGENERATION,
        "(?:pokud ma (?:alespon|aspon) 1 bv, )?{who}"
        "(?:(?:si )?{each_turn} (?:si )?obnovi|obnovi si {each_turn}) {dice} (?:bv|bodu vydrze)"
        r"(?:,? (?:pokud|kdyz) (?:(?P<aside>neni {gap}) a )?"
        "(?:ma (?:alespon|aspon) 1 (?:bv|bod vydrze)|neutrpela? (?P<types>{types}) zasah))?",
    ),
    (
        Feature.REGENERATION_STOPS,
        "nefunguje {gap}tahu, pokud utrpi (?P<types>{types}) zasah(?P<aside> nebo {gap})?",
    ),
    (Feature.REGENERATION_REVIVES, "{gap}0 bv a neregeneruje{gap}"),
    (Feature.LEGENDARY_RESISTANCE, "legendarni (?:odolani|odolnost)"),
    (
        Feature.SNEAK_ATTACK,
        "jednou za tah {gap}zasahu? {dice}, pokud {gap}vyhodu, nebo nema nevyhodu {gap}spojenec{gap}",
    ),
    (Feature.MARTIAL_ADVANTAGE, "pokud je do 1 sahu {gap}spojenec{gap}jednou za tah {gap}zasah {dice}"),
    (
        Feature.HEATED_BODY,
        "(?:dotyk nebo zasah|tvor, ktery se {word} dotkne nebo)"
        "(?:max\\.|[^.;]){0,80}? (?:zpusobi|utrpi) {typed}",
    ),
    (
        Feature.BONUS_MANEUVERS,
        "(?:{who}muze (?:v kazdem (?:svem )?tahu )?(?:pouzit|provest) (?:akci )?)?"
        "(?P<maneuvers>(?:{maneuver}(?:,| nebo| ci| a)? ){1,3})jako bonusov(?:ou akci|a akce)",
    ),
    (
        Feature.BONUS_MANEUVERS,
        "(?:{who}muze )?jako bonusovou akci (?:muze )?(?:pouzit|provest) "
        "(?P<maneuvers>(?:{maneuver}(?:, | nebo | ci )?){1,3})",
    ),
    (
        Feature.RECKLESS,
        "{gap}vyhodu {gap}utokum na blizko{gap}, ale {gap}utoky proti (?:nemu|ni)(?: {gap}vyhodu{gap})?",
    ),
    (Feature.PART_OF_ATTACKS, r"[^.;]{0,200}\((?:jiz |uz )?(?:zahrnuto|zapocteno|zapocitano)[^()]{0,30}\)"),
    (
        Feature.PARRY,
        r"\+(?P<bonus>\d\d?) k oc proti jednomu utoku na blizko{gap}(?P<sees>\. musi {gap}videt{gap})?",
    ),
    (
        Feature.HEALING,
        "(?:jako akci )?(?:se )?{who}(?P<touch>dotkne) (?:jineho )?tvora a "
        "ten si obnovi {dice} bv(?P<aside> a {rest})?",
    ),
    (Feature.HEALING, "{who}si (?:magicky )?obnovi {dice} bv"),
    ending=r"(?=[.;]|,?\Z)",
)

_SIGNS = pattern.phrases(
    (
        Sign.FILLER,
        "^(?!nebo|pak|pote|misto)(?!{count}){word}(?= (?:za)?utoci"
        "| muze (?:pouzit|provest|zautocit)| provede)",
    ),
    (Sign.FILLER, "(?:kdyz|pokud) (?:(?:ho |jej )?ma dostupn[ye]|je dostupn[ye]|muze),"),
    (Sign.FILLER, r"\(?v (?:libovolne|jakekoliv?) kombinaci|z toho|(?:s )?[jn]im|i|take|navic"),
    (Sign.USES, r"(?:pokud|kdyz) ma (?:vy)?tasen[yae](?={gap}\b[jn]im\b)"),
    (Sign.THEN, "(?:a )?(?:pak|pote|potom)"),
    (Sign.DIFFERENT, "(?:pokazde|vzdy) jinou zbrani"),
    (Sign.COUNT, "(?P<count>{count})(?: ?x|-?krat)?"),
    (Sign.KIND, "(?:na blizko|nablizko|(?P<ranged>na dalku))"),
    (Sign.USES, "(?:k )?pouzit?i?|pouzije"),
    (Sign.INSTEAD_OF, "misto|namisto"),
    (Sign.REPLACES, "nahradit"),
    (Sign.ANY, "(?:kazd|libovoln|kterykoli|kterehokoli|jakykoli)[a-z]{0,3}"),
    (Sign.ONLY, "jen|pouze|nejvyse"),
    (Sign.OR, "nebo|anebo|ci|pripadne"),
    (Sign.AND, r"a|\+|plus"),
    (
        Sign.FILLER,
        "(?:za)?utoci(?:t)?|utok(?:y|u|em)?|muze|provede|provest|ale"
        "|bud|najednou|sv(?:ym|ymi|ou|uj|e)|z nich",
    ),
)
_PUNCTUATION = pattern.phrases((Sign.COMMA, ","), (Sign.COLON, "[:(-]"), ending="")

_AREAS = AreaPhrases(
    shapes=pattern.phrases(
        (Shape.CONE, "kuzel[ue]?(?: {word}){0,2} {sahy}"),
        (Shape.CONE, "{sahy}(?: dlouhem| velkem)? kuzel[ue]"),
        (
            Shape.LINE,
            r"{sahy} dlouh[a-z]{1,2}(?: a \d\d? sah[uy]? sirok[a-z]{1,2})? (?:dra[hz]|lini|car)[a-z]{1,2}",
        ),
        (Shape.LINE, "(?:dra[hz]|lini)[a-z]{1,2}(?: {word}){0,2} {sahy}"),
        (Shape.CUBE, "krychl[ei](?: {word}){0,2} {sahy}"),
        (Shape.RADIUS, "(?:polomer(?:u|em)|okruhu?) {sahy}"),
        (Shape.OWN_SPACE, "tvor (?:na|v) {word} (?:miste|prostoru)"),
    ),
    everyone=pattern(r"\b(?:kazdy|vsichni|tvorove|kdo|tvor v (?:ni|nem|oblasti|dosahu))\b"),
    distance=pattern(r"\b(?:do|z max\.|ze vzdalenosti) {sahy}"),
    bolts=pattern(r"\b(?P<count>{count}) (?:blesk|paprsk)[yu] na libovolne"),
    one_target=pattern(r"\b(?:tvora?|cil|humanoida?)\b"),
    description=pattern(
        r"(?P<aside>\bhumanoid[a-z]{0,3}|\bzivy\b|ktery neni {word}"
        r"|krome {word}|pokud (?:nema|nedrzi) [^.,]{1,40})"
    ),
    precondition=pattern(
        r"\b(?:kdyz|pokud|dokud|jakmile|zacne|skonci|zacatku|konci|vstoupi"
        r"|bonusov|po smrti|pod vodou|bv\b|spici"
        r"|chycen|zadrzen|zmamen|vystrasen|lezici|otresen|pohlcen|spolknut|souhlas|\d\) )"
    ),
    side_effect=pattern(
        r"\b(?:teren|zahalen|zed\b|obnov|zisk|teleport|presun|pohn|vyhod|nevyhod|{die}|{condition})"
    ),
    magical=pattern(r"\bmagi[ce]"),
)

CZECH = Phrasebook(
    words=WORDS,
    labels=LABELS,
    attacks=_ATTACKS,
    spell_attack=pattern(r"(?:[^,]{0,12}, )?(?:utok )?(?:na (?:blizko|dalku) kouz|kouzlem na )"),
    charge=pattern(
        r"(?:kdyz|pokud) se {who}(?:pohne|presune|rozbehne)(?:min\.|[^.;]){0,40}? "
        r"primo k{gap} zasahne(?: ho| jej)?"
        r"(?: utokem)?(?: (?P<attack>(?!a |ve? )[a-z ]{1,40}?))?(?: ve stejnem tahu)?,"
    ),
    areas=_AREAS,
    clauses=_CLAUSES,
    joiner=pattern(r"[ ,.;]*+(?:(?:a|plus|\+(?= \d)) )?"),
    qualifier=pattern(
        r"\b(?:pokud|kdyz|dokud|jestli|ale|jen|pouze|krome|nebo polovi[a-z]{2,3}|za kazd[a-z]{1,3})\b"
    ),
    addition=pattern(r"nebo |\+ "),
    ends_early=pattern("opak|(?:ucinek|efekt|stav) (?:skonci|konci|pomine)|osvobod"),
    halves=pattern("uspe{gap}polovi|polovi{gap}uspe"),
    features=_FEATURES,
    multiattack=pattern("vicenasobn|viceutok"),
    further_option=pattern(", (?=(?:a pokud|a kdyz|pri|misto) {gap}muze)"),
    signs=[*_SIGNS, *_PUNCTUATION],
    heads=pattern(r"\bma (?P<count>{count}) hlav"),
    attack_per_head=pattern(
        r"utoci (?:tolikrat )?(?P<attack>{word})(?: tolikrat)?,? (?:kolik ma hlav|za kazdou)"
    ),
)
USAGE_NOTE = pattern(
    r"(?<=[(, ])(?:obnoveni:? (?:na )?(?P<recharge>[1-6])(?: ?- ?6)?"
    r"|(?P<daily>[1-9]\d?)x? ?(?:/ ?|za )den|1x? ?/ ?tah"
    r"|obnoveni po (?:(?P<long_rest>dlouhem odpocinku)"
    r"|(?P<short_rest>(?:kratkem (?:(?:nebo|ci) dlouhem )?)?odpocinku))"
    r"|(?:za|stoji) (?P<cost>[1-9]) akc[ei])(?=[,;)])"
)
