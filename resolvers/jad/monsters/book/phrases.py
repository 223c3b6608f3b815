"""The phrases in which the book states a rule."""

from resolvers.jad.monsters.book.words import LABELS, WORDS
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
from schema.jad.actions import Trigger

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
    becomes=r"{target}(?:(?:je|jsou|bude|se stane|stane se|upadne) )?(?:(?:navic|take|i) )?",
    takes=r"{target}(?:(?:utrpi|obdrzi|dostane) )?(?:(?:navic|dodatecny|dalsi) )?",
    cause="(?: (?!kazd|(?:na|po|pri|ve?|do|a|nebo) ){word}){1,2} za",
    typed=r"(?P<type>{type})(?: zasah[a-z]{0,2}{cause}?)?(?: za)? {dice}(?: bv)?",
    save=r"(?:zh|zachran[a-z]{1,3}(?: hodu?)?) "
    r"(?:(?:na )?(?P<ability>{ability}),? (?:se |s |proti )?so ?(?P<dc>\d\d?)"
    r"|se so ?(?P<dc_>\d\d?) na (?P<ability_>{ability}))",
    success=r"(?:pri|po) (?:uspechu|uspesn[a-z]{1,3} (?:zh|zachrane))",
    each_turn="na zacatku (?:kazdeho sveho|sveho kazdeho|sveho) tahu",
    turn_edge="(?:vzdy )?na (?:konci|(?P<start>zacatku))(?: kazdeho| sveho){0,2} tahu",
    repeat=r"(?:cil|tvor|si|zh|hod|zachranu|muze|lze|z?opakovat|opakuje)\b",
    ends=r"(?:(?:,| a) (?:{success}|uspech) {word}(?: {word})? (?:skonci|konci|ukonci|pomine))?",
    types="{type}(?:(?:,| nebo| ci| ani| a) {type}){0,5}",
    conditions="{condition}(?:(?:,| nebo| ci| a) {condition}){0,9}",
    abilities="(?:{ability}(?:,| a)? ){1,6}",
    points="bv|bod[uy] vydrze|vydrze?",
    maximum=r"(?:max(?:\.|imum|imalni) {points}|vydrz)(?: cile)?",
    until_rest="do (?:konce )?dlouheho odpocinku|dokud si {target}(?:dlouze neodpocine|neodpocine dlouze)"
    "|dokud {target}nedokonci dlouhy odpocinek",
    this_damage="o (?:tento |utrpeny |obdrzeny |zpusobeny )?(?:(?P<type>{type}) )?zasah",
    hold="chytit|chytat|zadrzet|zadrzovat|drzet",
    one_only="(?:najednou |naraz )?(?:jen|pouze) (?:1|jeden|jednoho) (?:cil|tvora)(?: najednou| naraz)?",
    another="(?:jin|dals)[a-z]{1,3} (?:cil[ei]?|tvor[aiy])|nikoho (?:dalsiho|jineho)",
    as_bonus="(?:jako |v ramci )?bonusov(?:ou|e) akc[ie]",
    at_it="na (?:nej|neho|cil)|proti nemu",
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
        r"(?:(?P<limit>(?:(?!{die}|zh |{type})[^.;]){3,100}?), (?={die}))?"
    ),
    pattern(
        r"(?P<aside>{gap}az na (?P<count>{count}) tvor[yu]{gap})\. {gap}utok na (?P<ranged>dalku) "
        r"\((?P<bonus>\+\d\d?)\) proti kazdemu cili, pri (?:uspechu|zasahu)"
    ),
]

_CLAUSES = pattern.phrases(
    (Outcome.thrown_damage, r"na blizko,? (?:nebo|a|ci) {dice}(?: {type})? (?:na dalku|pri hodu|pri vrhu)"),
    (
        Outcome.wounded_damage,
        r"\(?nebo {dice}(?: (?P<type>{type}))?(?: zasah)?,? "
        "(?:(?:kdyz|pokud) (?:hejno |hejnu )?(?:ma|zbyva)(?: hejno| hejnu)?|pri|s) "
        r"(?:max\. |nejvyse |nanejvys |maximalne |jen )?polovin(?:[uae]|ou)(?: (?:nebo|ci|a) mene)?"
        r"(?: svych| sve)? {points}(?: (?:nebo|ci|a) mene)?\)?",
    ),
    (Outcome.aside, r"nebo {die}(?:(?! plus | a (?:cil|tvor) )(?:max\.|[^.;])){0,150}+"),
    (Outcome.damage_each_turn, "{target}{each_turn} utrpi {typed}"),
    (Outcome.damage_each_turn, "{takes}{each_turn} {typed}"),
    (Outcome.damage_each_turn, "{takes}{typed} {each_turn}"),
    (
        Outcome.limited_damage,
        r"{dice} (?P<type>{type})(?: zasah)?[,.]? \(?"
        "(?:(?:lze (?:pouzit )?)?(?:jen|pouze) |cil musi byt |(?=na |proti ))"
        r"(?P<limit>(?=[a-z ]{0,30}{condition})[a-z ]{1,60}+)\)?(?=[.;]|\Z)",
    ),
    (
        Outcome.damage,
        "{takes}{dice},? (?P<type>{type})(?: zasah[a-z]{0,2})?(?P<aside> nebo {type}(?! zasah| [0-9]))?",
    ),
    (Outcome.damage, "{takes}{typed}"),
    (Outcome.damage, "{takes}zasah(?: za)? {dice}"),
    (
        Outcome.drain,
        "(?:se (?:mu |cili |jeho )?|jeho |cili se )?{maximum} (?:se )?(?:(?P<rest>{until_rest}) )?"
        "(?:snizi|klesne) {this_damage}",
    ),
    (Outcome.drain, "se (?:mu |cili )?(?:(?P<rest>{until_rest}) )?snizi {maximum} {this_damage}"),
    (
        Outcome.drain,
        "{this_damage} se (?:mu |cili )?(?:(?P<rest>{until_rest}) )?snizi (?:i |take )?(?:jeho )?{maximum}",
    ),
    (
        Outcome.drain_heals,
        "{who}si (?:o nej|stejne|stejny pocet|tolik) (?:{points} obnovi|obnovi {points})"
        "|{who}si obnovi (?:stejne|stejny pocet|tolik) {points}",
    ),
    (Outcome.drain_ends, "(?:(?:toto )?snizeni trva,? )?(?P<rest>{until_rest})"),
    (Outcome.drain_ends, "(?P<aside>snizeni (?:obnovi|zrusi|odstrani) (?!{gap}odpocin){rest})"),
    (
        Outcome.drain_kills,
        "(?:pri snizeni|(?:kdyz|pokud) klesne)(?: {maximum})? na (?:0|nulu),? {target}zemre",
    ),
    (
        Outcome.save,
        r"(?:(?:kdyz|pokud) (?={target}neuspeje))?(?:(?:cil|tvor),? (?=ktery))?{target}(?:(?:ktery|kdo) )?"
        r"(?:(?:si )?(?:musi (?:si )?(?:uspet|hodit)|neuspeje|neuspeji|hodi|hazi)(?: si)?(?: ve?| na)? )?"
        r"\b{save}(?:[,.]? (?:jinak|nebo)| proti(?= {condition}))?",
    ),
    (Outcome.aside, r"(?:cil|tvor), ktery neni {word}(?: (?:ani|nebo|ci) {word})?|(?:zasazeny )?humanoid"),
    (Outcome.magical, r"\(magicka zbran\)"),
    (Outcome.on_failure, "pri neuspechu|kdo neuspeje|(?:pokud|kdyz) neuspeje|neuspech:"),
    (
        Outcome.half_on_success,
        r"(?:nebo )?{success}(?: utrpi| jen| pouze| za){0,3} polovi(?:nu|na|cni)(?: zasahu?)?"
        r"|(?:nebo )?polovinu {success}",
    ),
    (Outcome.repeated_save, "(?={gap}opak)(?:{repeat} ){0,5}{turn_edge}(?: {repeat}){0,5}{ends}"),
    (
        Outcome.immune_afterwards,
        "(?:{success}|uspesny zh|uspech(?: v zh)?) nebo (?:po )?(?:kon|skon){gap}imun{rest}",
    ),
    (
        Outcome.immune_on_success,
        r"(?:{success}|uspesny zh|uspech(?: v zh)?):? (?!nebo)(?={gap}(?:24 hodin|1 den)){gap}imun"
        r"(?:[^.;]{0,60}? (?P<aside>vsech [^.;]{1,60}?)(?= na 24))?{rest}",
    ),
    (Outcome.up_to_size, "(?:(?:pokud|kdyz) je (?:cil |to )?)?{up_to}(?: (?:cil|tvor))?"),
    (
        Outcome.grapple,
        r"{becomes}(?:chyceny? a )?(?P<condition>(?=chyc|zadr){condition}) (?:\(|se )"
        r"(?:so uniku|unik so|so)(?: je|:)? ?(?P<dc>\d\d?)\)?",
    ),
    (
        Outcome.hold_instead,
        r"misto (?:zpusobeni )?zasahu muze {who}chytit(?: cil)? \(so uniku(?: je)? (?P<dc>\d\d?)\)",
    ),
    (
        Outcome.hold_limit,
        "(?:kazd[aey] ze?|{who}ma) (?P<count>[1-9][0-9]?|{count}) {word}"
        "(?:(?:,| a) kazd[a-z]{1,2}(?: z nich)?)? muze {hold} {one_only}",
    ),
    (
        Outcome.hold_limit,
        "(?!kazd|jedn){who}muze (?:najednou )?{hold} {one_only}(?:, (?P<aside>ktereho [^.;,]{1,60}))?"
        "(?P<exclusive>,? (?:ale|a) nemuze (?:s nim |jim )?(?:za)?utocit na {another})?",
    ),
    (
        Outcome.hold_limit,
        "(?:pred jeho koncem |do te doby )?(?!cil |tvor |kazd){who}nemuze "
        "(?:{hold}|(?P<exclusive>(?:za)?utocit(?: {word})? na|pouzit {word} na|{word}t)) {another}",
    ),
    (
        Outcome.escape_check,
        r"(?:jako akci|akci) (?:{word} ){0,5}overeni(?:m| na)? (?=sil){ability} se so (?P<dc>\d\d?)"
        "(?:(?:,| a) (?:{success}|(?:kdyz|pokud) uspeje,) "
        "(?:se (?:osvobodi|vyprosti|uvolni)|unikne|prestane byt zadrzeny|{word} (?:roz|pre)trhne))?",
    ),
    (
        Outcome.follow_up,
        "(?:(?:pokud|kdyz) (?:je )?{target}(?:je )?(?:lezici|lezi|srazeny?), |na (?:leziciho|lezici cil) )?"
        "(?={gap}{as_bonus}){who}muze (?:{at_it} )?{who}(?:{as_bonus} )?(?:{at_it} )?"
        "(?:zautocit|provest (?:jeden |dalsi )?utok|pouzit) (?:{at_it} )?"
        r"(?P<attack>{word}(?: {word}){0,2}?)(?: {at_it})?(?: {as_bonus})?(?=[.;]|\Z)",
    ),
    (
        Outcome.while_it_lasts,
        "dokud (?:je (?:takto )?(?:chycen|zadrzen|otraven)y?"
        "|(?:toto )?(?:chyceni|zadrzeni) (?:neskonci|trva))",
    ),
    (Outcome.for_time, r"{becomes}(?:(?:na|po dobu|po) )?(?:(?P<count>[1-9]\d?|{count}) )?(?P<unit>{unit})"),
    (
        Outcome.until_turn,
        "{becomes}do (?:konce|(?P<start>zacatku)) "
        "(?:sveho|(?P<source>(?P<pronoun>jeho)|jejiho|{word}(?:ova|ina))) "
        "(?P<next>dalsiho |pristiho )?tahu",
    ),
    (
        Outcome.until_damaged,
        "(?:(?:nebo )?dokud {target}(?:neutrpi|neobdrzi)"
        "|(?:(?:ucinek|efekt|stav) skonci|probudi se|probere se), "
        "(?:kdyz|pokud) {target}(?:utrpi|obdrzi)) zasah"
        "(?:,? (?P<aside>(?:nebo )?(?:dokud |kdyz )?(?:ho |jej )?nekdo {rest}))?",
    ),
    (Outcome.until_cured, r"\((?:coz )?zrusi [^()]{1,80}\)"),
    (Outcome.condition, "{becomes}(?P<condition>{condition})(?: pavucinou| siti| v pavucine)?"),
    (Outcome.no_healing, "{target}(?:si )?nemuze (?:si )?obnov{word} {points}"),
    (Outcome.no_reactions, "{target}nemuze (?:provadet|pouzivat) reakce"),
    (Outcome.half_speed, "(?:jeho )?rychlost (?:klesne|se snizi) na polovinu|ma polovicni rychlost"),
    (
        Outcome.cursed,
        "(?:magicky )?proklet a ma nevyhodu (?:na|k) zh na (?P<ability>{ability}) a vsechna overeni",
    ),
    (
        Outcome.aside,
        r"{becomes}(?:odtlacen|odvrzen|odhozen|odstrcen|pritazen)y? "
        r"(?:o |az ){0,2}\d\d? sah(?:(?! a )[^.;,]){0,40}+",
    ),
    (Outcome.aside, r"(?=\((?:nebo|magick|viz|souhlas)){brackets}|{target}nemuze dychat"),
)

_FEATURES = pattern.phrases(
    (Feature.pack_tactics, "taktika (?:hejna|tlupy|smecky)"),
    (Feature.magic_resistance, "magicke odolani|magicka odolnost|odolani magii"),
    (
        Feature.magic_resistance,
        "{who}vyhod[au] (?:k|ke|na) (?:vsem )?zh(?: na (?P<abilities>{abilities})| )"
        "proti (?:magii|kouzlum a {gap}magickym {word})",
    ),
    (
        Feature.resists_conditions,
        r"{who}vyhod[au] (?:k|ke|na) (?:(?P<perception>(?:overeni[a-z]{0,2} )?(?:mdr \(vnimani\)|vnimani)) a "
        "(?:k |ke |na )?)?zh(?: na (?P<abilities>{abilities})| )"
        "proti (?:stavum? )?(?P<conditions>{conditions})"
        "(?:,? a (?P<aside>(?:magie|nelze) {rest}))?",
    ),
    (
        Feature.no_healing,
        "{who}nemuze (?:si )?obnov{word} {points}(?P<temporary> ani ziska{word} docasn{word} {points})?",
    ),
    (Feature.magic_weapons, "magicke (?:zbrane|utoky)|{who}utoky(?: {word})? jsou magicke"),
    (Feature.keen_senses, "bystre smysly"),
    (Feature.keen_senses, "bystry (?P<senses>(?:(?:zrak|sluch|(?P<aside>cich))(?:, | a )?){1,3})"),
    (Feature.sunlight_sensitivity, "citlivost na (?:slunecni svetlo|slunce)"),
    (
        Feature.sunlight_weakness,
        "(?:ve|na) slunecnim svetle ma nevyhodu (?:na|k) utok[a-z]{0,2}, overeni{gap} a zh",
    ),
    (Feature.swarm, "hejno"),
    (Feature.invisible, "{who}je (?:stale |trvale )?neviditeln[yae]"),
    (
        Feature.regeneration,
        "(?:pokud ma (?:alespon|aspon) 1 bv, )?{who}"
        "(?:(?:si )?{each_turn} (?:si )?obnovi|obnovi si {each_turn}) {dice} (?:bv|bodu vydrze)"
        r"(?:,? (?:pokud|kdyz) (?:(?P<aside>neni {gap}) a )?"
        "(?:ma (?:alespon|aspon) 1 (?:bv|bod vydrze)|neutrpela? (?P<types>{types}) zasah))?",
    ),
    (
        Feature.regeneration_stops,
        "nefunguje {gap}tahu, pokud utrpi (?P<types>{types}) zasah(?P<aside> nebo {gap})?",
    ),
    (Feature.regeneration_revives, "{gap}0 bv a neregeneruje{gap}"),
    (Feature.legendary_resistance, "legendarni (?:odolani|odolnost)"),
    (
        Feature.sneak_attack,
        "jednou za tah {gap}zasahu? {dice}, pokud {gap}vyhodu, nebo nema nevyhodu {gap}spojenec{gap}",
    ),
    (Feature.martial_advantage, "pokud je do 1 sahu {gap}spojenec{gap}jednou za tah {gap}zasah {dice}"),
    (
        Feature.heated_body,
        "(?:dotyk nebo zasah|tvor, ktery se {word} dotkne nebo)"
        "(?:max\\.|[^.;]){0,80}? (?:zpusobi|utrpi) {typed}",
    ),
    (
        Feature.bonus_maneuvers,
        "(?:{who}muze (?:v kazdem (?:svem )?tahu )?(?:pouzit|provest) (?:akci )?)?"
        "(?P<maneuvers>(?:{maneuver}(?:,| nebo| ci| a)? ){1,3})jako bonusov(?:ou akci|a akce)",
    ),
    (
        Feature.bonus_maneuvers,
        "(?:{who}muze )?jako bonusovou akci (?:muze )?(?:pouzit|provest) "
        "(?P<maneuvers>(?:{maneuver}(?:, | nebo | ci )?){1,3})",
    ),
    (
        Feature.reckless,
        "{gap}vyhodu {gap}utokum na blizko{gap}, ale {gap}utoky proti (?:nemu|ni)(?: {gap}vyhodu{gap})?",
    ),
    (Feature.part_of_attacks, r"[^.;]{0,200}\((?:jiz |uz )?(?:zahrnuto|zapocteno|zapocitano)[^()]{0,30}\)"),
    (
        Feature.parry,
        r"\+(?P<bonus>\d\d?) k oc proti jednomu utoku na blizko{gap}(?P<sees>\. musi {gap}videt{gap})?",
    ),
    (
        Feature.healing,
        "(?:jako akci )?(?:se )?{who}(?P<touch>dotkne) (?P<other>jineho )?tvora a "
        "ten si obnovi {dice} bv(?P<aside> a {rest})?",
    ),
    (Feature.healing, "{who}si (?:magicky )?obnovi {dice} bv"),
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

_TARGETS = TargetPhrases(
    size=pattern(r"\b{up_to}"),
    held=pattern(r"\b(?:(?:jim |ji )?(?=chycen){condition}|(?:drzi|zadrzuje)\b)"),
    not_held=pattern(r"\b(?:(?:neni (?:jim |ji |{word}em )?|ne)(?=chycen|zadrzen){condition}|nedrzi\b)"),
    either=pattern(r"\b(?:nebo|ci)\b"),
    denial=pattern(r"\b(?:ne|neni|nesmi|ani|krome|mimo|so)\b"),
    filler=pattern(
        r"\b(?:1|jeden|jednoho|tvor[au]?|tvorovi|cil[ei]?|kter[a-z]{1,3}|je|jen|pouze|na|proti)\b"
    ),
)

_AREAS = AreaPhrases(
    triggers=pattern.phrases(
        (Trigger.DIES, "^(?:po (?:sve )?smrti|pri (?:sve )?smrti|(?:kdyz|pokud) {who}zemre,)"),
        (Trigger.OTHER_TURN_START, r"(?:^kdyz {who})?\b(?:zacne|zacina|zahaji) (?:svuj )?tah"),
    ),
    state=pattern(r"\b{condition} (?:tvora?|cil)\b(?: nebo (?:takoveho|tvora), ktery (?:s tim )?souhlasi)?"),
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
    targets=_TARGETS,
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
