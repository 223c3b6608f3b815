"""Three players go through a book of three chapters, passing on only what the service returns."""

from tests.client import api


def player(id, **more):
    traits = [
        {"name": "Šerm", "kind": "SKILL", "level": 1, "costs": [4, 6, 8]},
        {"name": "Historie", "kind": "KNOWLEDGE", "costs": [3, 5]},
        {"name": "Síla", "kind": "ATTRIBUTE", "level": 2, "costs": [15, 20]},
    ]
    tracks = {track: {"size": 4} for track in ("physical", "social", "mental")}
    return {"id": id, "composure": 2, "traits": traits, **tracks, **more}


class Table:
    def __init__(self, *characters):
        self.characters, self.order = list(characters), None

    def __getitem__(self, id):
        return next(character for character in self.characters if character["id"] == id)

    def play(self, operation, **request):
        result = api.result(f"rosa/{operation}", {"characters": self.characters, **request})
        self.characters, self.order = result["characters"], result.get("order", self.order)
        return result

    def refusal(self, operation, **request):
        return api.refusal(f"rosa/{operation}", {"characters": self.characters, **request})

    def scene(self, **request):
        return self.play("scene-start", order=self.order, **request)

    def ask(self, actor, target, answer):
        return self.play("emotional-request", actorId=actor, targetId=target, answer=answer)

    def vote(self, prizes, **votes):
        votes = [{"actorId": voter, "targetId": choice} for voter, choice in votes.items()]
        return self.play("best-player", votes=votes, prizes=prizes)["winnerId"]

    def spend(self, actor, shares):
        allocations = [{"trait": trait, "amount": amount} for trait, amount in shares.items()]
        self.play("spend-experience", actorId=actor, allocations=allocations)
        return [(trait["level"], trait["lockedXp"]) for trait in self[actor]["traits"]]

    def xp(self):
        """Free and fixed points of the three players."""
        return [(character["freeXp"], character["fixedXp"]) for character in self.characters[:3]]

    def wounds(self, id, track):
        return tuple(self[id][track][wound] for wound in ("bashing", "lethal", "aggravated"))


def first_chapter(table):
    host = {"actorId": "anna", "onTime": True, "venue": True}
    table.play("chapter-start", contributions=[host], faces=[8, 3, 5])
    assert table.order == ["anna", "cyril", "bruno", "GM"]
    assert table.xp() == [(0, 3), (0, 1), (0, 1)]

    scene = table.scene(invitedIds=["bruno"], burns=[{"kind": "JOIN", "actorId": "cyril"}])
    assert scene["participantIds"] == ["anna", "bruno", "cyril"]
    table.play("flashback", actorId="bruno")
    table.play("scene-reward", actorId="anna", practice=[{"trait": "Šerm", "successes": 5}], dangerXp=2)
    table["anna"]["physical"]["bashing"] = 2
    table.play("emotional-demand", demands=[{"actorId": "anna", "targetId": "bruno", "outcome": "MET"}])
    table.play("dramatic-pole", actorId="cyril", expressed=["FIRST"])
    assert table.xp() == [(0, 5), (1, 1), (0, 2)]

    assert table.scene(invitedIds=["bruno"], backstage=[{"actorId": "anna"}])["callerId"] == "cyril"
    assert table.wounds("anna", "physical") == (0, 0, 0)
    table.play("emotional-demand", demands=[{"actorId": "cyril", "targetId": "bruno", "outcome": "REFUSED"}])
    assert table.play("dramatic-pole", actorId="cyril", expressed=["FIRST"])["xp"] == 0

    table.play("motivation", actorId="anna", chapter={"new": "Najít bratra"}, book={"new": "Očistit rod"})
    table.play("motivation", actorId="bruno", book={"new": "Zbohatnout"})
    table.play("motivation", actorId="cyril", mystic={"new": "Spatřit Rosu"})
    assert table.ask("anna", "bruno", "DEFER")["stage"] == "INITIATED"
    assert table.vote(1, anna="cyril", bruno="anna", cyril="anna") == "anna"
    assert table.xp() == [(0, 6), (0, 1), (1, 2)]
    assert table.spend("anna", {"Šerm": 3, "Síla": 3}) == [(2, 0), (0, 0), (2, 3)]
    assert table.spend("bruno", {"Historie": 1}) == [(1, 0), (0, 1), (2, 0)]
    assert table.spend("cyril", {"Historie": 3}) == [(1, 0), (1, 0), (2, 0)]


def second_chapter(table):
    assert table.wounds("cyril", "social") == table.wounds("bruno", "mental") == (0, 1, 0)
    table.play("chapter-start", contributions=[{"actorId": "bruno", "journalXp": 4}], faces=[2, 9, 2, 1, 6])
    assert table.order == ["bruno", "cyril", "anna", "GM"]
    assert table.wounds("cyril", "social") == table.wounds("bruno", "mental") == (0, 0, 0)

    study = {"actorId": "bruno", "cap": 2, "mental": 2, "training": [{"trait": "Historie", "amount": 2}]}
    table.play("background-action", actions=[study], order=table.order)
    table.scene(invitedIds=["cyril", "hostinský"])
    assert table.wounds("bruno", "mental") == (0, 2, 0), "a background action's wounds last the chapter"
    assert table.play("dramatic-pole", actorId="cyril", expressed=["FIRST"])["xp"] == 1
    table["cyril"]["emotions"].append({"kind": "DESIRE", "targetId": "hostinský", "degree": 2, "lethal": 2})

    table.play("motivation", actorId="anna", chapter={"outcome": "MET"})
    table.play("motivation", actorId="bruno", book={"new": "Splatit dluh"})
    assert table.ask("anna", "bruno", "DEFER")["stage"] == "DEEPENED"
    assert table.refusal("spend-experience", actorId="cyril") == "rosa.request-owed"
    assert table.ask("cyril", "hostinský", "REFUSE")["compulsory"]
    assert table.vote(2, anna="bruno", bruno="cyril", cyril="bruno") == "bruno"
    assert table.xp() == [(0, 11), (0, 7), (0, 8)]
    assert table.spend("anna", {"Síla": 11}) == [(2, 0), (0, 0), (2, 14)]
    assert table.spend("bruno", {"Šerm": 7}) == [(2, 3), (1, 0), (2, 0)]
    assert table.spend("cyril", {"Síla": 8}) == [(1, 0), (1, 0), (2, 8)]


def third_chapter(table):
    table.play("chapter-start", gameMasterPlace=1, faces=[1, 2, 3])
    assert table.wounds("bruno", "mental") == (0, 0, 1), "the lethal wounds healed, so the aggravated did not"
    assert table.scene(invitedIds=["anna", "bruno"])["callerId"] == "GM"
    table.play("dramatic-pole", actorId="bruno", expressed=["FIRST", "SECOND"])

    table.play("motivation", actorId="anna", book={"outcome": "MET"})
    assert table.play("motivation", actorId="cyril", mystic={"outcome": "MET"})["mayMeetAvatar"]
    assert table.ask("anna", "bruno", "GRANT")["stage"] == "FULFILLED"
    assert table.ask("anna", "hostinský", "REFUSE")["requesterXp"] == 5
    third = {"actorId": "anna", "targetId": "cyril", "answer": "GRANT"}
    assert table.refusal("emotional-request", **third) == "rosa.request-limit"
    assert table.xp() == [(0, 36), (0, 24), (0, 1)]
    assert table.spend("anna", {"Síla": 21, "Šerm": 15}) == [(4, 1), (0, 0), (4, 0)]
    assert table.spend("bruno", {"Síla": 24}) == [(2, 3), (1, 0), (3, 9)]
    assert table.spend("cyril", {"Šerm": 1}) == [(1, 1), (1, 0), (2, 8)]


def test_a_book_of_three_chapters_and_the_start_of_the_next():
    innkeeper = {"id": "hostinský", "npc": True}
    table = Table(player("anna"), player("bruno"), player("cyril", awakened=True), innkeeper)
    table.play("book-start", newIds=["anna", "bruno", "cyril"])
    first_chapter(table)
    second_chapter(table)
    third_chapter(table)

    vanished = table.play("book-start")["vanished"]
    assert [gone["emotion"]["targetId"] for gone in vanished] == ["bruno", "hostinský"]
    assert [emotion["lethal"] for emotion in table["cyril"]["emotions"]] == [0]
    assert table["bruno"]["motivations"]["book"] is None
    assert table.ask("anna", "cyril", "DEFER")["stage"] == "INITIATED"
