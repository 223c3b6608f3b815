"""Two fighters trade blows until one falls, through a client that openapi-python-client generated.

python duel.py [http://localhost:8000] [seed]
"""

import argparse
from itertools import count
from uuid import uuid4

from sudicka_client import Client
from sudicka_client.api.jad import jad_attack
from sudicka_client.models import (
    JadAttackAnswer,
    JadAttackRequest,
    JadCreature,
    JadCreatureInput,
    JadDamagePartInput,
    JadDamageType,
)


def as_input(creature: JadCreature) -> JadCreatureInput:
    """The generator makes one class for state that comes out, and another for the same state going in."""
    return JadCreatureInput.from_dict(creature.to_dict())


def duel(client: Client, seed: str) -> None:
    attacker = JadCreatureInput(id="Radka", armor_class=16, max_hit_points=28)
    target = JadCreatureInput(id="Grik", armor_class=13, max_hit_points=15)
    sword = [JadDamagePartInput(amount="1k8 + 2", type_=JadDamageType.SLASHING)]
    for turn in count():
        body = JadAttackRequest(
            attacker=attacker, target=target, modifier=4, damage=sword, seed=f"{seed}/{turn}"
        )
        answer = jad_attack.sync(client=client, body=body)
        if not isinstance(answer, JadAttackAnswer):
            raise SystemExit(answer)
        result = answer.result
        print(f"{target.id} takes {result.damage_dealt}")
        if result.target.hit_points == 0:
            print(f"{attacker.id} wins")
            return
        attacker, target = as_input(result.target), as_input(result.attacker)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", nargs="?", default="http://localhost:8000")
    parser.add_argument("seed", nargs="?", default=str(uuid4()))
    arguments = parser.parse_args()
    duel(Client(arguments.url), arguments.seed)
