"""What happens during a scene: flashbacks, practice and danger."""

from resolvers.engine.context import RuleContext
from resolvers.engine.declarations import operation
from resolvers.rosa.awards import checked_award, usual_award
from resolvers.rosa.ledger import Ledger
from schema.refusals import Refusal
from schema.rosa.character import MAX_TRAITS, Character, TraitKind
from schema.rosa.ledger import Reason, TableResult, TrackKind
from schema.rosa.scene import FlashbackRequest, RewardResult, SceneRewardRequest, SkillRoll

CRITICAL_SUCCESSES = 5
# A chapter's points go to attributes, skills and gifts, so abilities and knowledges must be sorts of skill.
SKILLS = (TraitKind.SKILL, TraitKind.ABILITY, TraitKind.KNOWLEDGE)


@operation(
    example={"characters": [{"id": "anna", "mental": {"size": 5}}], "actorId": "anna", "preparation": "lano"},
    followed_by=["scene-reward"],
)
def flashback(request: FlashbackRequest, context: RuleContext) -> TableResult:
    """Burns a lethal mental wound to have prepared an action or an item beforehand."""
    ledger = Ledger(request, context)
    player = ledger.player(request.actor_id, request)
    ledger.burn(player, TrackKind.MENTAL, Reason.FLASHBACK)
    if request.preparation:
        context.step("rosa.prepared", player.id, preparation=request.preparation)
    return TableResult(**ledger.result_fields())


@operation(
    example={
        "characters": [{"id": "anna", "traits": [{"name": "Šerm", "kind": "SKILL", "costs": [4]}]}],
        "actorId": "anna",
        "practice": [{"trait": "Šerm", "successes": 5}],
        "dangerXp": 2,
    },
    followed_by=["scene-start", "spend-experience"],
)
def scene_reward(request: SceneRewardRequest, context: RuleContext) -> RewardResult:
    """Awards experience within a scene: locked for a critical roll on a skill, fixed for facing danger."""
    ledger = Ledger(request, context)
    player = ledger.player(request.actor_id, request)
    xp = sum(_practice(player, roll, ledger) for roll in request.practice)
    if request.danger_xp:
        in_scene = player.scene.danger_xp + request.danger_xp
        player.scene.danger_xp = checked_award(Reason.DANGER, in_scene, request, "danger_xp")
        ledger.add_fixed(player, request.danger_xp, Reason.DANGER)
    return RewardResult(**ledger.result_fields(), xp=xp + request.danger_xp)


def _practice(player: Character, roll: SkillRoll, ledger: Ledger) -> int:
    """Locks a point to a skill for a critical roll, once in a scene. Returns the points earned."""
    skill, practiced = ledger.trait(player, roll.trait, roll), player.scene.practiced
    if skill.kind not in SKILLS:
        raise Refusal("rosa.not-a-skill", roll, "trait", trait=skill.name, kind=skill.kind)
    if not roll.critical_failure and roll.successes < CRITICAL_SUCCESSES:
        ledger.context.step("rosa.not-critical", player.id, trait=skill.name)
        return 0
    if skill.name in practiced:
        ledger.context.step("rosa.already-practiced", player.id, trait=skill.name)
        return 0
    if len(practiced) == MAX_TRAITS:
        raise Refusal("rosa.too-many", player.scene, "practiced", limit=MAX_TRAITS)
    practiced.append(skill.name)
    ledger.lock(player, skill, usual_award(Reason.PRACTICE), Reason.PRACTICE)
    return usual_award(Reason.PRACTICE)
