"""Small builders for fights, and a table that plays one with given faces."""

from tests.client import api

END_TURN, DECLINE, AUTO = ({"kind": kind} for kind in ("END_TURN", "DECLINE", "AUTO"))
_OF_THE_COMBATANT = {
    *("side", "auto", "count", "surprised", "standingAnswers"),
    *("initiative", "initiativeGroup", "mountId", "mountTraining"),
}


def hero(id, *actions, **more):
    """A combatant with armor class 10, 50 hit points and no modifiers. `more` is for it or its creature."""
    own = {key: more.pop(key) for key in _OF_THE_COMBATANT & more.keys()}
    creature = {"id": id, "armorClass": 10, "maxHitPoints": 50, "actions": list(actions), **more}
    return {"creature": creature, "side": "party", **own}


def foe(id, *actions, **more):
    return hero(id, *actions, **{"side": "foes", **more})


def caster(id, *actions, **more):
    """A hero with a spell DC of 8 + 3 + 4 = 15 and a spell attack of +7."""
    slots = [{"level": level, "total": 2} for level in (1, 2, 3, 4)]
    numbers = {"level": 5, "abilities": {"wisdom": 18}, "spellcastingAbility": "WISDOM", "spellSlots": slots}
    return hero(id, *actions, **numbers | more)


def action(id, **parts):
    return {"id": id, "name": id, **parts}


def use(action_id, *target_ids, **more):
    return move("USE", *target_ids, actionId=action_id, **more)


def move(kind, *target_ids, **more):
    return {"kind": kind, "targetIds": list(target_ids), **more}


def maneuver(kind, *target_ids, **more):
    return move("MANEUVER", *target_ids, maneuver=kind, **more)


class Table:
    """A fight whose every request has to use exactly the faces that it is given.

    The combatants act in the order given, from initiative 19 down, unless it is to be `rolled`.
    """

    def __init__(self, *combatants, faces=(), rolled=False, ambush=None, **rules):
        if not rolled:
            combatants = [{"initiative": 19 - place, **one} for place, one in enumerate(combatants)]
        self._send("start", {"combatants": list(combatants), "rules": rules, "ambush": ambush}, faces)

    def _send(self, operation, request, faces):
        self.answer = api.answer(f"jad/encounter-{operation}", {**request, "faces": faces, "facesOnly": True})
        self.result = self.answer["result"]
        self.state, self.next = self.result["encounter"], self.result["nextActorId"]
        return self

    def act(self, *moves, faces=()):
        return self._send("act", {"encounter": self.state, "moves": moves}, faces)

    def change(self, *changes, faces=(), **more):
        return self._send("change", {"encounter": self.state, "changes": changes, **more}, faces)

    def refusal(self, *moves):
        """The rule by which the moves must be refused."""
        return api.refusal("jad/encounter-act", {"encounter": self.state, "moves": moves})

    def end(self, faces=()):
        return api.result("jad/encounter-end", {"encounter": self.state, "faces": faces, "facesOnly": True})

    def view(self, side):
        shown = {key: self.result[key] for key in ("encounter", "events", "options")}
        return api.result("jad/encounter-view", {**shown, "side": side})

    def combatant(self, id):
        return next(one for one in self.state["combatants"] if one["creature"]["id"] == id)

    def creature(self, id):
        return self.combatant(id)["creature"]

    def status(self, id):
        return next(status for status in self.result["statuses"] if status["id"] == id)

    def points(self, id):
        return self.status(id)["hitPoints"]

    def conditions(self, id):
        return self.status(id)["conditions"]

    def effects(self, id):
        return [effect["name"] for effect in self.status(id)["effects"]]

    def slots_spent(self, id):
        return [slots["spent"] for slots in self.creature(id)["spellSlots"]]

    def events(self, kind, *fields):
        """The last answer's events of one kind: each as one field, or as a tuple of several."""
        found = [tuple(map(event.get, fields)) for event in self.result["events"] if event["kind"] == kind]
        return [values[0] for values in found] if len(fields) == 1 else found

    @property
    def asked(self):
        """Who has to decide, and about what."""
        decision = self.result["decision"]
        return decision and (decision["actorId"], decision["kind"])

    @property
    def options(self):
        return [option["name"] for option in self.result["options"]]

    @property
    def rules(self):
        """Those that the last answer's steps name."""
        return [step["rule"] for step in self.answer["steps"]]
