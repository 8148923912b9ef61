"""What is left to the GM: a hero's idea, an effect outside a leader's class, and harm outside a round."""

from collections.abc import Sequence
from dataclasses import replace

from rules import limits, names
from rules.d6 import actions, events, lookup
from rules.d6.casualties import tally, wound
from rules.d6.events import Event
from rules.d6.forces import Result, with_member
from rules.d6.model import Battle, Idea, Unit
from rules.d6.settling import hero_harms
from rules.errors import Illegal, Invalid


def try_idea(battle: Battle, action: actions.TryIdea) -> Result:
    """A hero's new idea takes the place of their own that still waits."""
    place = lookup.find(battle, action.hero, "hero")
    hero = place.hero_in(battle)
    words = names.narration(action.words)
    if not words:
        raise Invalid("Say what you try, like /stunt stunt: I roll a barrel down the stairs")
    if hero.hp <= 0:
        raise Illegal(f"{hero.name} is down, and can try nothing until the GM heals them.")
    if battle.fronts[place.front].decided:
        raise Illegal(f"{hero.name}'s front is decided. The GM can send its victors on, with /gm march.")
    side = place.side_in(battle)
    others = [idea for idea in side.ideas if idea.effect or idea.hero != hero.name]
    dropped = [events.IdeaLapsed(hero.name, "dropped") for idea in side.ideas if idea not in others]
    side = replace(side, ideas=(*others, Idea(hero.name, words)))
    return with_member(battle, place, side), [*dropped, events.IdeaTried(hero.name, words)]


def answer(battle: Battle, action: actions.Answer) -> Result:
    """Benefits do not pile up: an effect takes the place of the leader's pick, and of any earlier idea's effect."""
    place = lookup.find(battle, action.hero, "hero")
    side = place.side_in(battle)
    idea = next((idea for idea in side.ideas if idea.hero == place.label and not idea.effect), None)
    if idea is None:
        raise Illegal(f"No idea of {place.label}'s waits for an answer. /battle status shows what does.")
    granted = replace(idea, effect=action.effect)
    ruling = names.narration(action.ruling)
    happened: list[Event] = [events.IdeaAnswered(granted, bool(action.harm), action.roll, ruling)]
    ideas = [other for other in side.ideas if other is not idea]
    front = battle.fronts[place.front]
    if action.effect:
        happened += [events.IdeaLapsed(other.hero, "replaced") for other in ideas if other.effect]
        ideas = [*(other for other in ideas if not other.effect), granted]
        front = front.with_pick(place.side, None)
    battle = battle.with_front(place.front, front.with_side(place.side, replace(side, ideas=tuple(ideas))))
    if action.harm:
        enemy = lookup.members(battle, place.front, 1 - place.side)
        battle, harmed = _harm(battle, front.sides[1 - place.side].name, enemy, *action.harm)
        happened += harmed
    return battle, happened


def follow_ideas(before: Battle, battle: Battle, *, renaming: bool) -> Result:
    """An idea lapses when its hero is down or gone, or has nobody left to fight. With `renaming`, none has moved."""
    happened: list[Event] = []
    for index, (earlier, front) in enumerate(zip(before.fronts, battle.fronts, strict=False)):
        for position, side in enumerate(front.sides):
            if not side.ideas:
                continue
            was_called = earlier.sides[position].heroes if renaming else side.heroes
            fights_on = not (front.decided or battle.stopped)
            heroes = zip(was_called, side.heroes, strict=True)
            able = {old.name: new.name for old, new in heroes if new.hp and fights_on}
            ideas = tuple(replace(idea, hero=able[idea.hero]) for idea in side.ideas if idea.hero in able)
            happened += [events.IdeaLapsed(idea.hero, "overtaken") for idea in side.ideas if idea.hero not in able]
            battle = battle.with_side(index, position, replace(side, ideas=ideas))
    return battle, happened


def grant(battle: Battle, action: actions.Grant) -> Result:
    """A leader who has chosen already gets to choose again."""
    place = lookup.find(battle, action.hero, "hero")
    hero = place.hero_in(battle)
    if hero is not place.side_in(battle).leader:
        raise Illegal(f"{hero.name} does not lead a group. Any hero's player can try something, with /stunt.")
    if idea := place.side_in(battle).granted_idea:
        raise Illegal(f"{idea.hero}'s idea takes the place of {hero.name}'s pick. /battle undo takes it back.")
    limits.check(len(action.reason), limits.REMARK, "characters in a reason")
    battle = with_member(battle, place, replace(hero, granted=(*hero.granted, action.effect)))
    front = battle.fronts[place.front]
    happened: list[Event] = [events.EffectGranted(hero.name, action.effect, names.one_line(action.reason))]
    if front.clash and front.clash.picks[place.side]:
        happened.append(events.PickLapsed(hero.name, "granted"))
    return battle.with_front(place.front, front.with_pick(place.side, None)), happened


def harm(battle: Battle, action: actions.Harm) -> Result:
    who, places = lookup.find_together(battle, action.who)
    return _harm(battle, who, places, action.amount, action.unit)


def _harm(battle: Battle, who: str, places: Sequence[lookup.Place], amount: int, unit: Unit) -> Result:
    """They take it once, between them. Whoever falls counts as beaten, as in a round."""
    troops = {place.index for place in places if place.what == "troop"}
    heroes = {place.index for place in places if place.what == "hero"}
    if unit == "creatures" and not troops:
        raise Illegal(f"There are no troops there. Harm to {who} is in hit points, like 2d6 hp.")
    index, position = places[0].front, places[0].side
    front = battle.fronts[index]
    before, enemy = front.sides[position], front.sides[1 - position]
    side, loss, done = wound(before, troops, heroes, amount, unit)
    side = replace(side, fallen=tally(side.fallen, done.fallen), lost=side.lost + before.total - side.total)
    enemy = replace(enemy, defeated=enemy.defeated + before.worth - side.worth)
    after = battle.with_front(index, front.with_side(position, side).with_side(1 - position, enemy))
    harmed = events.Harmed(
        who=who,
        amount=amount,
        unit=unit,
        loss=loss,
        fallen=done.fallen,
        wounded=done.wounded,
        standing=sum(before.troops[i].count for i in troops) - sum(troop.count for troop in done.fallen),
        mixed=len({before.troops[i].name for i in troops}) > 1,
        heroes=tuple(one for i, one in enumerate(hero_harms(side, done)) if i in heroes and (one.lost or not troops)),
    )
    return lookup.remember(battle, after, "fell"), [harmed]
