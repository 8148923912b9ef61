"""The second half of a round: effects, losses, casualties and morale."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rules.d6 import effects, lookup
from rules.d6.actions import FrontOrders
from rules.d6.casualties import Casualties, suffer, tally
from rules.d6.edits import count_down
from rules.d6.effects import classes_of
from rules.d6.events import Event, HeroHarm, IdeaLapsed, MoraleCheck, Outcome, RoundSettled
from rules.d6.model import Battle, Clash, Effect, Front, Side
from rules.d6.rolling import questions, throw, weigh
from rules.dice import Dice, Faces, check_faces
from rules.errors import Illegal, Invalid

FEARLESS = 12
INSPIRING_CLASSES = ("fighter", "ranger")


def settle(battle: Battle, dice: Dice, orders: Mapping[int, FrontOrders] | None = None) -> tuple[Battle, list[Event]]:
    """Take the losses on every front that has rolled, and move on to the next round."""
    unanswered = {(question.front, question.side) for question in questions(battle)}
    fronts: list[Front] = []
    events: list[Event] = [IdeaLapsed(idea.hero, "unanswered") for idea in battle.waiting_ideas]
    for index, front in enumerate(battle.fronts):
        if front.clash:
            given = orders[index] if orders else FrontOrders()
            silent = [side for side in (0, 1) if (index, side) in unanswered and given.effects is None]
            front, event = _settle_front(battle, index, front.clash, given, silent, dice)
            events.append(event)
        fronts.append(front)
    battle, worn_off = count_down(replace(battle, fronts=tuple(fronts), round=battle.round + 1, falls=()))
    return battle, [*events, *worn_off]


def with_falls(battle: Battle, typed: tuple[str, ...]) -> Battle:
    """Note whom the GM wants to take the loss first."""
    if not typed:
        return battle
    return replace(battle, falls=tuple(lookup.find(battle, name, "troop").label for name in typed))


def check_pick(front: Front, side: int, effect: Effect) -> None:
    group = front.sides[side]
    leader = group.leader
    if (idea := group.granted_idea) and effect != idea.effect:
        raise Illegal(f"{idea.hero}'s idea takes the place of the leader's pick this round, with {idea.effect}.")
    if leader is None:
        raise Illegal(f"With no leader, {group.name} cannot use {effect}.")
    allowed = effects.choices(group, front.sides[1 - side])
    if effect not in allowed:
        article = "an" if leader.role[0] in "aeiou" else "a"
        raise Illegal(f"{leader.name}, {article} {leader.role}, may pick {' or '.join(allowed)} here, not {effect}.")


def _settle_front(
    battle: Battle, index: int, clash: Clash, given: FrontOrders, silent: Collection[int], dice: Dice
) -> tuple[Front, RoundSettled]:
    front = battle.fronts[index]
    stakes, score = weigh(front, clash, battle.round)
    if given.effects is None:
        picks = (
            clash.picks[0] or effects.default_pick(stakes, score, 0),
            clash.picks[1] or effects.default_pick(stakes, score, 1),
        )
    else:
        picks = given.effects
        for side, effect in enumerate(picks):
            if effect:
                check_pick(front, side, effect)
    wins = effects.wins(stakes, score, picks)
    loss = effects.losses(stakes, score, picks)
    suffered = effects.suffered(stakes, score, picks)

    hit = [
        suffer(before, loss[side], clash.multiplier, battle.round, _first_to_fall(battle, index, side))
        for side, before in enumerate(front.sides)
    ]
    fight_goes_on = not any(after.beaten for after, _ in hit)
    sides = []
    outcomes = []
    for side, (before, (after, harm)) in enumerate(zip(front.sides, hit, strict=True)):
        after, shaken = shake(after, before.total, harm)
        check = _check_morale(after, given.morale_rolls[side], dice) if shaken and fight_goes_on else None
        defeated = after.defeated + front.sides[1 - side].worth - hit[1 - side][0].worth
        fallen = tally(after.fallen, harm.fallen)
        sides.append(
            replace(after, defeated=defeated, fallen=fallen, left="routed" if check and check.routed else None)
        )
        outcomes.append(
            Outcome(
                wins=wins[side],
                loss=loss[side],
                leader=before.leader.name if before.leader else None,
                effect=picks[side],
                defaulted=side in silent,
                fallen=harm.fallen,
                mixed=len(before.troops) > 1,
                wounded=harm.wounded,
                heroes=hero_harms(after, harm),
                standing=after.standing,
                total=after.total,
                morale=check,
                suffered=suffered[side],
                idea=before.granted_idea if picks[side] else None,
            )
        )
    thrown = throw(battle, index, clash, effects.defending(stakes, picks))
    return Front((sides[0], sides[1]), front.name), RoundSettled(thrown, (outcomes[0], outcomes[1]))


def _first_to_fall(battle: Battle, front: int, side: int) -> Collection[str]:
    if not battle.falls:
        return ()
    return {
        place.troop_in(battle).name
        for place in lookup.places(battle, "troop")
        if place.is_among(battle.falls) and (place.front, place.side) == (front, side)
    }


def hero_harms(side: Side, harm: Casualties) -> tuple[HeroHarm, ...]:
    return tuple(
        HeroHarm(name=hero.name, lost=lost, hp=hero.hp, max_hp=hero.max_hp, npc=hero.player is None)
        for hero, lost in zip(side.heroes, harm.hp_lost, strict=True)
    )


def _check_morale(side: Side, given: Faces | None, dice: Dice) -> MoraleCheck:
    faces = dice.roll(2) if given is None else check_faces(given)
    if len(faces) != 2:
        raise Invalid(f"A morale check takes 2 dice, not {len(faces)}. Like [3, 4].")
    return MoraleCheck(faces=faces, score=side.morale or 0, bonus=morale_bonus(side), routed=routs(side, sum(faces)))


def morale_bonus(side: Side) -> int:
    """+1 under a fighter or a ranger."""
    leader = side.leader
    return 1 if leader is not None and not classes_of(leader).isdisjoint(INSPIRING_CLASSES) else 0


def shake(side: Side, total_before: int, harm: Casualties) -> tuple[Side, bool]:
    """Note a round's harm, and say whether it calls for a check.

    A side checks after its first casualty, and on coming down to half its starting total: once, if both
    come together. A score of 12 never checks.
    """
    total = side.total
    lost = side.lost + total_before - total
    downed = any(hp and hero.hp <= 0 for hero, hp in zip(side.heroes, harm.hp_lost, strict=True))
    bloodied = side.bloodied or bool(harm.fallen or side.fallen) or downed
    halved = side.halved or total <= lost
    shaken = (bloodied, halved) != (side.bloodied, side.halved)
    side = replace(side, lost=lost, bloodied=bloodied, halved=halved)
    return side, shaken and side.morale is not None and side.morale + morale_bonus(side) < FEARLESS


def routs(side: Side, rolled: int) -> bool:
    """A side routs on 2d6 over its score."""
    return side.morale is not None and rolled > side.morale + morale_bonus(side)
