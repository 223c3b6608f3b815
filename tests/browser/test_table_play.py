"""Playing a fight at the table."""

import pytest

from tests.browser.playground import expect
from tests.browser.table import Table, combatant, hero, rat

pytestmark = pytest.mark.tools


def hurting(name, amount, **more):
    """An action that throws no die."""
    return {"id": name.lower(), "name": name, "damage": [{"amount": amount, "type": "FIRE"}], **more}


SLOTS = [{"level": 1, "total": 2}, {"level": 2, "total": 1}]
DUCK = {
    "id": "duck",
    "name": "Duck",
    "cost": "REACTION",
    "trigger": "DAMAGED",
    "temporaryHitPoints": 2,
    "targets": "SELF",
}


def test_the_sample_is_played_to_its_end(table):
    table.open().click("Roll initiative")
    for name in ("Bořek", "Radka", "Cyril", "Adelaide"):
        if table(".closing").count():
            table.card(name).click()
            table.field("The service plays it").click()
            table.idle()
    while table(".closing").count():
        table.choose("Leave it to the service")
    expect(table("h1")).to_contain_text("Victory")
    expect(table(".log h3").first).to_have_text("Round 1")


def test_a_fight_is_played_by_clicks_and_ends_with_experience(table):
    table.start(hero(hurting("Scorch", 12)), rat())
    expect(table("h1")).to_have_text("Hana’s turn")
    table.choose("Scorch")
    expect(table.card("Hana")).to_be_disabled()
    table.card("Rat").click()
    expect(table.points("Rat")).to_have_text("8")
    expect(table(".log li").last).to_contain_text("Hana: Scorch → RatRat −12 fire")
    expect(table(".left s")).to_have_text(["Action"])

    table.choose("End the turn", "End the turn", "Scorch", "Rat")
    expect(table("h1")).to_have_text("Victory: Party")
    table.click("Close the fight and count experience")
    expect(table(".experience dd")).to_have_text("200")
    table.click("Go on with the survivors")
    assert table.names() == ["Hana"]


def test_a_spell_is_one_button_and_takes_as_many_targets_as_its_slot_allows(table):
    spell = hurting("Flames", 3, spell={"level": 1, "targetsPerLevel": 1}, maxTargets=2)
    table.start(hero(spell, spellSlots=SLOTS), rat("A"), rat("B", 9), rat("C", 8))
    expect(table(".option:visible span")).to_have_text(
        ["Sword", "Flames", "End the turn", "Leave it to the service"]
    )
    table.choose("Flames")
    expect(table.button("Do it")).to_be_disabled()
    table.choose("A", "B")
    expect(table.option("C")).to_be_disabled()
    table.click("2").choose("C", "A").click("Do it")
    expect(table(".points b")).to_have_text(["20", "20", "17", "17"])
    assert [one.get_attribute("aria-label") for one in table(".pips").all()] == ["2/2", "0/1"]


def test_an_area_takes_a_whole_side_at_once(table):
    table.start(hero(hurting("Blast", 5, area={})), combatant("Pal", "Party", 1), rat("A"), rat("B", 9))
    table.choose("Blast", "Pal", "A").click("All of Foes", "All of Foes")
    expect(table('.target[aria-pressed="true"] span')).to_have_text(["Pal"])
    table.choose("Pal").click("All of Foes", "Do it")
    expect(table(".points b")).to_have_text(["20", "15", "15", "20"])


def test_a_drain_a_death_burst_and_a_limit_on_targets_are_shown(table):
    sip = hurting("Sip", 6, drain={}, requires={"held": True, "conditions": ["PRONE"]})
    burst = hurting("Pop", 3, cost="FREE", trigger="DIES", area={}, save={"ability": "DEXTERITY", "dc": 12})
    table.start(hero(sip), rat(actions=[burst], conditions=["PRONE"]), rat("B", 9))
    table.card("Hana").click()
    expect(table(".action-list dd").last).to_have_text("6 fire · Drain · Target: held or prone")
    table.click("Close").choose("Sip")
    expect(table(".target span")).to_have_text(["Rat"])
    table.choose("Rat")
    expect(table.card("Rat").locator(".tag")).to_have_text(["Prone", "Drained −6"])

    table.card("Rat").click()
    table.field("Amount").fill("14")
    table.click("Deal damage")
    expect(table(".question")).to_have_text("When it dies")
    expect(table.option("Pop")).to_contain_text("Area · 3 fire · Dexterity save, DC 12")


def test_a_decision_says_whose_roll_it_is_about(table):
    more = hurting("More", 1, cost="FREE", trigger="HITS")
    table.start(hero(more), rat()).field("Real dice").check()
    table.choose("Sword").option("Rat").click()
    table.throw("Hana · Attack · d20", "10")
    expect(table(".question")).to_have_text("Adding to a hit Hana: 15 against 12 · Rat")


def test_a_hundred_combatants_leave_the_turn_and_undo_in_sight_on_a_phone(visit):
    visitor = visit(viewport={"width": 390, "height": 844})
    rats = [rat(f"Rat {place}", 50 if place < 60 else 1, conditions=["STUNNED"]) for place in range(99)]
    Table(visitor).start(hero(), *rats)
    for selector in (".fighter[aria-current]", ".own .option", ".undo"):
        assert visitor.is_uncovered(selector), selector


def test_darts_may_go_to_one_target_twice(table):
    table.start(hero(hurting("Darts", 2, count=3)), rat("A"), rat("B", 9), rat("C", 8))
    table.choose("Darts", "A", "A", "B").click("Do it")
    expect(table(".points b")).to_have_text(["20", "16", "18", "20"])


def test_the_situation_goes_with_the_move(table):
    table.start(hero(), rat()).choose("Sword")
    table.page.get_by_text("Advantage, cover and more").click()
    table.field("Advantage").check()
    table.field("Knock out").check()
    table.field("Distance in sáhy").fill("1")
    table(".aim select").select_option("HALF")
    [move] = table.sent(table.option("Rat").click)["moves"]
    assert (
        move.items()
        >= {"roll": {"advantage": True}, "knockOut": True, "distance": 1, "cover": "HALF"}.items()
    )
    expect(table(".latest .die.sides-20")).to_have_count(2)


def test_a_reaction_is_asked_for_survives_a_reload_and_can_be_answered_for_good(table):
    table.start(hero(DUCK), rat(initiative=30, actions=[hurting("Spit", 1)], auto=True))
    expect(table(".deciding h1")).to_have_text("Hana decides")
    table.page.reload()
    expect(table(".question")).to_contain_text("Answer to damage")
    table.field("Always answer this way").check()
    table.choose("Decline", "End the turn")
    expect(table("h1")).to_have_text("Hana’s turn")
    expect(table.points("Hana")).to_have_text("18")

    table.card("Hana").click()
    table.click("Ask again: Answer to damage").choose("End the turn", "Duck")
    expect(table.card("Hana").locator(".points")).to_have_text("17/20 +2")


def test_real_dice_are_asked_for_one_by_one(table):
    table.start(hero(), rat())
    table.field("Real dice").check()
    table.choose("Sword").option("Rat").click()
    table.throw("Hana · Attack · d20", "21")
    expect(table(".faces .fault")).to_contain_text("cannot show 21")
    table.throw("Hana · Attack · d20", "7").throw("Hana · Damage · d8", "6")
    expect(table.points("Rat")).to_have_text("14")
    expect(table(".log li").last).to_contain_text("Hit 12 against 12")


def test_real_dice_can_be_given_up_or_left_to_the_service(table):
    table.open(combatant("Rat", "Foes", None, auto=True), combatant("Hana", "Party", None))
    table.field("Real dice").check()
    table.button("Roll initiative").click()
    expect(table(".wanted")).to_have_text("Hana · Initiative · d20")
    table.page.keyboard.press("Escape")
    expect(table.idle().button("Fight")).to_be_disabled()
    table.button("Roll initiative").click()
    table.button("Throw the rest for me").click()
    expect(table("h1")).to_have_text("Hana’s turn")


def test_the_game_master_changes_anything_and_undoes_it(table):
    table.start(hero(), rat())
    table.card("Rat").click()
    table.field("Amount").fill("many")
    table.click("Deal damage")
    expect(table("dialog .problem")).to_be_visible()
    table.field("Amount").fill("7")
    table.click("Deal damage")
    expect(table.points("Rat")).to_have_text("13")
    expect(table.card("Rat")).to_be_focused()

    table.card("Rat").click()
    table("dialog select").nth(1).select_option("PRONE")
    table.click("Add")
    expect(table.card("Rat").locator(".tag")).to_have_text(["Prone"])
    table.card("Rat").click()
    table.click("Edit the creature").control("/armorClass").fill("17")
    table.click("Save")
    expect(table.card("Rat").locator(".shield")).to_have_text("17")
    table.card("Rat").click()
    table.click("Remove: Prone")
    expect(table.card("Rat").locator(".tag")).to_have_count(0)

    table.click(*["↶ Undo"] * 4)
    expect(table.points("Rat")).to_have_text("20")
    expect(table(".log")).not_to_contain_text("−7")


def test_combatants_join_move_and_leave(table):
    table.start(hero(), rat()).click("+ Latecomer", "Frost drake")
    table.field("The service plays it").uncheck()
    table.click("Add to the fight").card("Frost drake").click()
    table("dialog select").last.select_option("0")
    table.click("Move").card("Rat").click()
    table.click("Take out of the fight")
    assert table.names() == ["Frost drake", "Hana"]
    expect(table(".log")).to_contain_text("Rat · Left the fight")


def test_a_turn_is_played_by_keyboard(table):
    table.start(hero(hurting("Scorch", 5)), rat())
    expect(table("h1")).to_be_focused()
    for key in ("Tab", "Enter", "Escape"):
        table.page.keyboard.press(key)
    expect(table.option("Sword")).to_be_focused()
    for key in ("Tab", "Enter", "Enter"):
        table.page.keyboard.press(key)
    expect(table.points("Rat")).to_have_text("15")
    expect(table("h1")).to_be_focused()
    expect(table(".announcer")).to_contain_text("Rat −5")


def test_a_change_of_language_keeps_the_fight_and_renames_its_options(table):
    table.start(hero(hurting("Scorch", 5)), rat()).choose("Scorch", "Rat").click("CS")
    expect(table("h1")).to_have_text("Na tahu je Hana")
    expect(table.option("Ukončit tah")).to_be_visible()
    expect(table(".log")).to_contain_text("1. kolo")
    expect(table.points("Rat")).to_have_text("15")


def test_names_stay_text_and_long_ones_fit_a_phone(visit):
    name = "<img src=x onerror=alert(1)>" + "W" * 60
    table = Table(visit(viewport={"width": 390, "height": 844}, color_scheme="dark"))
    overflow = "document.documentElement.scrollWidth - innerWidth"
    table.open(combatant(name, name, 20, hurting("Scorch", 1) | {"name": name}), rat())
    table(".chances").first.wait_for()
    assert table.page.evaluate(overflow) == 0
    table.click("Roll initiative").choose(name, "Rat")
    assert table.names() == [name, "Rat"]
    assert table("main img").count() == 0
    assert table.page.evaluate(overflow) == 0


def test_plans_are_declared_under_initiative_dice(table):
    table.open(combatant("Hana", "Party", None), combatant("Rat", "Foes", None)).click("Optional rules")
    table.control("/initiative").select_option("DICE")
    table.click("Save", "Roll initiative")
    expect(table("h1")).to_have_text("Hana decides")
    [move] = table.sent(table.option("Melee attack").filter(has_text="Movement").click)["moves"]
    assert move["declaration"] == {"actions": ["MELEE_ATTACK"], "moves": True}
    expect(table("h1")).to_have_text("Rat decides")
