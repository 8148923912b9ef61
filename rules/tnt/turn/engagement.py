"""Who faces whom, and whom an attack or an effect may be aimed at."""

from collections.abc import Sequence

from rules import names
from rules.dice import Dice
from rules.errors import Illegal, Invalid
from rules.tnt.effects import Effect, Part
from rules.tnt.effects.conditions import answers_to, is_held
from rules.tnt.events import Paired
from rules.tnt.field import Field
from rules.tnt.model import Deed, Fighter, Move


def link(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def facings(field: Field) -> dict[int, list[int]]:
    """Each fighter's foes: those engaged with it, paired with it or aimed at it."""
    faced: dict[int, list[int]] = {}
    pairs = {link(*pair) for pair in (*field.assigned.items(), *field.aims.items())} | field.engaged
    for one, other in sorted(pairs):
        faced.setdefault(one, []).append(other)
        faced.setdefault(other, []).append(one)
    return faced


def exposed(field: Field, candidates: list[int]) -> list[int]:
    """Of one side's fighters, those in the front; or the rear, once nobody holds the front."""
    return [i for i in candidates if not field.fighters[i].rear] or candidates


def random_foe(field: Field, who: int, dice: Dice) -> int | None:
    """One of the enemies who stand in the front."""
    foes = exposed(field, field.standing(1 - field.fighters[who].side))
    return foes[dice.pick(len(foes))] if len(foes) > 1 else next(iter(foes), None)


def sheltered(field: Field, who: int) -> bool:
    """In the rear, with an ally who stood at the start of the turn holding the front."""
    fighter = field.fighters[who]
    return fighter.rear and any(
        ally.side == fighter.side and not ally.rear and field.acts(i) for i, ally in enumerate(field.fighters)
    )


def keeps_away(field: Field, who: int) -> bool:
    """Left to itself, a fighter at range or in the rear shoots if it can, and does not close."""
    return field.fleeing is None and (field.apart > 0 or (field.fighters[who].rear and sheltered(field, who)))


def must_chase(field: Field, target: int) -> bool:
    """A pursuer has to catch anyone but the held."""
    return not is_held(field.fighters[target])


def attack_kind(field: Field, who: int, *, missile: bool | None = None) -> Deed:
    """What an attack comes to: a pursuit in flight, a shot with a missile, and otherwise melee.

    `missile` says which weapon was named. With none named, a fighter shoots at range, or from the rear if it can.
    """
    if field.fleeing is not None:
        return "pursue"
    if missile is None:
        missile = field.apart > 0 or (field.fighters[who].missile is not None and sheltered(field, who))
    return "shoot" if missile else "attack"


def within_reach(field: Field, who: int, deed: Deed) -> list[int]:
    """The standing enemies that this kind of attack can be aimed at. Melee does not reach a sheltered rear."""
    enemies = field.standing(1 - field.fighters[who].side)
    return [foe for foe in enemies if not sheltered(field, foe)] if deed == "attack" else enemies


def foes_after(foes: list[int], deed: Deed, target: int | None) -> list[int]:
    """Whom a fighter faces once it has acted: attacking in melee engages the target too."""
    if deed == "attack" and target is not None and target not in foes:
        return [*foes, target]
    return foes


def spread(field: Field) -> None:
    """Pair every monster that has no foe with whichever enemy in the front faces the fewest.

    A pairing stays put for the turn, unless its foe is out of reach. In standard combat nobody is paired.
    """
    if field.house.standard_combat:
        field.engaged, field.assigned, field.aims = set(), {}, {}
        return
    acting = [i for i in range(len(field.fighters)) if field.acts(i)]
    active = set(acting)
    field.engaged = {pair for pair in field.engaged if pair[0] in active and pair[1] in active}
    field.aims = {who: foe for who, foe in field.aims.items() if who in active and foe in active}
    field.assigned = {
        who: foe
        for who, foe in field.assigned.items()
        if who in active and foe in active and (foe in field.moves or not sheltered(field, foe))
    }
    faced = facings(field)
    load = {who: len(faced.get(who, ())) for who in acting}
    fronts = [exposed(field, [i for i in acting if field.fighters[i].side == side]) for side in (0, 1)]
    for who in acting:
        fighter = field.fighters[who]
        foes = fronts[1 - fighter.side]
        if not fighter.monster or load[who] or not foes or fighter.side == field.fleeing:
            continue
        if fighter.missile or not keeps_away(field, who):
            foe = field.assigned[who] = min(foes, key=load.__getitem__)
            load[foe] += 1
            load[who] += 1


def take_shares(field: Field, newcomers: list[int]) -> None:
    """Those who have just come to the front take monsters from the allies who face most, until the shares are even."""
    spread(field)
    moved: dict[int, int] = {}
    for who in newcomers:
        while field.fleeing is None and not sheltered(field, who) and (spare := _spare_foe(field, who)):
            ally, monster = spare
            field.engaged.discard(link(ally, monster))
            field.assigned = {one: other for one, other in field.assigned.items() if {one, other} != {ally, monster}}
            field.assigned[monster] = moved[monster] = who
    for who in newcomers:
        if taken := tuple(field.fighters[monster].name for monster in sorted(moved) if moved[monster] == who):
            field.events.append(Paired(taken, field.fighters[who].name, aimed=False))


def _spare_foe(field: Field, newcomer: int) -> tuple[int, int] | None:
    """An ally who faces two more than the newcomer, and the monster that it can best spare: an unhurt one, if any.

    An ally keeps those that it has attacked or defended against in this turn, and those that the GM has set on it.
    """
    faced = facings(field)
    own = faced.get(newcomer, [])
    allies = [ally for ally in field.standing(field.fighters[newcomer].side) if len(faced.get(ally, [])) > len(own) + 1]
    for ally in sorted(allies, key=lambda ally: -len(faced[ally])):
        move = field.moves.get(ally, Move(ally, "hold"))
        kept = {*move.targets, *dict(move.split.defence), *field.aims, *field.moves, *own}
        place = len(own) + 1  # every other one, as if they had been dealt out in turn
        foes = faced[ally][place:] + faced[ally][:place]
        free = [foe for foe in foes if foe not in kept and field.assigned.get(foe, ally) == ally]
        if free := [foe for foe in free if field.fighters[foe].monster]:
            return ally, min(free, key=lambda foe: field.fighters[foe].max_life - field.fighters[foe].life)
    return None


def disengage(field: Field, who: int) -> None:
    field.engaged = {pair for pair in field.engaged if who not in pair}
    field.assigned = {one: other for one, other in field.assigned.items() if who not in (one, other)}
    field.aims.pop(who, None)


def find_foe(field: Field, who: int, deed: Deed, typed: str | None, *, scripted: bool) -> int:
    """A standing enemy that this kind of action can reach."""
    enemies = field.standing(1 - field.fighters[who].side)
    hint = f"Try target: {field.fighters[enemies[0]].name}." if enemies else "No foe stands: /hold instead."
    if not typed:
        raise Invalid(f"That needs a target. {hint}")
    target = field.find(typed, enemies)
    name = field.fighters[target].name
    if field.fighters[target].side == field.fighters[who].side:
        raise Illegal(f"{name} is on the same side. {hint}")
    if not (field.acts(target) if scripted else target in enemies):
        raise Illegal(f"{name} is already down. {hint}")
    if deed == "attack" and not scripted and sheltered(field, target):
        raise Illegal(f"{name} is in the rear, out of reach of melee. Attack someone in the front.")
    return target


def likely_targets(field: Field, who: int, effect: Effect) -> list[int]:
    """Those to offer, the likeliest first: foes for harm, and friends for help, the fallen too if it heals."""
    if effect.reach != "targets":
        return []
    side = field.fighters[who].side
    faced = facings(field).get(who, [])
    foes = sorted(field.standing(1 - side), key=lambda foe: foe not in faced)
    friends = field.standing(side)
    if effect.does("heal"):
        friends = [i for i, friend in enumerate(field.fighters) if friend.side == side and not friend.gone]
        friends.sort(key=lambda i: field.fighters[i].life - field.fighters[i].max_life)
    friends.sort(key=lambda i: not needs(field.fighters[i], effect))
    if effect.is_harmful:
        return foes
    return friends if effect.is_helpful else [*foes, *friends]


def needs(fighter: Fighter, effect: Effect) -> bool:
    """Whether an effect would do anything to a fighter. Healing needs a wound, and a cure its condition."""
    return any(_needs_part(fighter, part) for part in effect.parts)


def check_needed(field: Field, who: int, name: str, effect: Effect, reached: Sequence[int]) -> None:
    """Refuse a spell or an item that would do nothing to anyone whom it reaches."""
    if not reached or any(needs(field.fighters[target], effect) for target in reached):
        return
    well = " and ".join("unhurt" if part.does == "heal" else f"not {part.label}" for part in effect.parts)
    whom = names.listed([field.fighters[target].name for target in reached])
    in_need = [field.fighters[i] for i in likely_targets(field, who, effect) if needs(field.fighters[i], effect)]
    hint = f" Try target: {in_need[0].name}." if in_need else ""
    raise Illegal(f"{whom} {'is' if len(reached) == 1 else 'are'} {well}, so {name} would do nothing.{hint}")


def _needs_part(fighter: Fighter, part: Part) -> bool:
    if part.does == "heal":
        return fighter.life < fighter.max_life
    return part.does != "cure" or any(answers_to(condition, part.label) for condition in fighter.conditions)


def find_targets(field: Field, who: int, effect: Effect, typed: Sequence[str], *, scripted: bool) -> tuple[int, ...]:
    """Whom the typed names stand for. An effect that has a reach of its own takes none.

    Harm needs a foe. Help goes to its user, unless someone else is named.
    """
    if effect.reach != "targets":
        if typed and (effect.reach != "self" or [field.find(name) for name in typed] != [who]):
            reach = "only its user" if effect.reach == "self" else effect.reach
            raise Invalid(f"That reaches {reach}, so it takes no target. Leave target out.")
        return ()
    if effect.is_harmful:
        found = [find_foe(field, who, "cast", name, scripted=scripted) for name in typed or [""]]
    elif typed:
        found = [field.find(name, likely_targets(field, who, effect)) for name in typed]
    elif effect.is_helpful:
        found = [who]
    else:
        raise Invalid(f"That needs a target. Try target: {field.fighters[likely_targets(field, who, effect)[0]].name}.")
    distinct = tuple(dict.fromkeys(found))
    if len(distinct) > effect.targets:
        allowed = names.listed([field.fighters[i].name for i in distinct[: effect.targets]])
        raise Illegal(f"That reaches {effect.targets} at most, not {len(distinct)}. Try target: {allowed}.")
    return distinct
