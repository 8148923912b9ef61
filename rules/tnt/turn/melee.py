"""Standard combat: each side totals its dice and adds, and the losers share the difference."""

from collections.abc import Iterable

from rules.dice import Dice
from rules.tnt import damage
from rules.tnt.effects.applying import fire_special, fired_specials
from rules.tnt.effects.conditions import affected_armor, affected_weapon
from rules.tnt.events import Contribution, MeleeRolled, Result, SideTotal, Toll, TotalsCompared
from rules.tnt.field import Field
from rules.tnt.model import Effort, Move
from rules.tnt.turn.engagement import exposed, random_foe
from rules.tnt.turn.splits import even_shares


def roll(field: Field, move: Move, dice: Dice) -> None:
    """The weapon's dice and plus, and all the fighter's adds. Nobody adds less than 0."""
    fighter = field.fighters[move.who]
    weapon = move.weapon or field.melee_weapon(move.who)
    faces = move.hand.damage or dice.roll(weapon.dice)
    plus, times = affected_weapon(fighter, weapon)
    adds = field.adds_with(move.who, weapon)
    effort = field.efforts[move.who] = Effort(
        total=max(0, (sum(faces) + plus) * times + adds),
        what=weapon.name,
        faces=faces,
        plus=plus,
        times=times,
        adds=adds,
        standing=move.standing and not fighter.monster,
        by_hand=move.hand.damage is not None,
    )
    if not move.standing:
        field.events.append(MeleeRolled(fighter.name, fighter.secret, effort, move.say))


def count_direct(field: Field, who: int, what: str, amount: int) -> None:
    """Damage that a shot or a spell has done counts toward its side's total too, before armour."""
    if field.house.standard_combat and amount:
        field.efforts[who] = Effort(total=amount, what=what, direct=True)


def harm_to_foes(field: Field, who: int, results: Iterable[Result]) -> int:
    """The damage among an effect's results that fell on the other side, before armour."""
    foes = {other.name for other in field.fighters if other.side != field.fighters[who].side}
    return sum(result.amount for result in results if result.what == "damage" and result.who in foes)


def compare_totals(field: Field, dice: Dice) -> None:
    """The losers share the difference, less the winners' direct damage. Each side shares the other's spite."""
    efforts = [(who, effort) for who, effort in sorted(field.efforts.items()) if not field.fighters[who].gone]
    totals, direct, spite_dealt = [0, 0], [0, 0], [0, 0]
    for who, effort in efforts:
        fighter = field.fighters[who]
        totals[fighter.side] += effort.total
        direct[fighter.side] += effort.total if effort.direct else 0
        spite_dealt[fighter.side] += damage.spite_of(fighter, effort.faces.count(6), field.house)
    hits = [max(0, totals[1 - side] - totals[side] - direct[1 - side]) for side in (0, 1)]
    contributions = [() if field.silent else _contributions(field, side, efforts) for side in (0, 1)]
    tolls = [_share(field, side, hits[side], spite_dealt[1 - side]) for side in (0, 1)]
    if not field.silent:
        first, second = (
            SideTotal(
                name=field.sides[side],
                contributions=contributions[side],
                total=totals[side],
                direct=direct[side],
                hits=hits[side],
                spite=spite_dealt[1 - side],
                tolls=tolls[side],
            )
            for side in (0, 1)
        )
        margin = abs(totals[0] - totals[1])
        field.events.append(TotalsCompared((first, second), totals.index(max(totals)) if margin else None, margin))
    for who, effort in efforts:
        if field.fighters[who].specials:
            _fire_specials(field, who, effort, dice)


def _contributions(field: Field, side: int, efforts: list[tuple[int, Effort]]) -> tuple[Contribution, ...]:
    rolled = ((field.fighters[who], effort) for who, effort in efforts)
    return tuple(Contribution(f.name, f.secret, effort, fallen=f.life <= 0) for f, effort in rolled if f.side == side)


def _share(field: Field, side: int, hits: int, spite: int) -> tuple[Toll, ...]:
    """Evenly among those who stand in the front. Each takes the greater of its hits after armour and its spite.

    Odd points spare Wizards, and go to those with the most life left, then in the order listed.
    """
    if not (hits or spite):
        return ()
    fighters = field.fighters
    front = exposed(field, field.standing(side))
    front.sort(key=lambda who: (fighters[who].type == "wizard", -fighters[who].life))
    tolls = {}
    for who, own_hits, own_spite in zip(
        front, even_shares(hits, len(front)), even_shares(spite, len(front)), strict=True
    ):
        fighter = fighters[who]
        armor = affected_armor(fighter)
        taken = damage.taken(own_hits, armor, own_spite)
        if taken:
            field.wound(who, fighter.life - taken, fighter.armor)
        if (own_hits or own_spite) and not field.silent:
            tolls[who] = Toll(
                who=fighter.name,
                monster=fighter.monster,
                secret=fighter.secret,
                hits=own_hits,
                armor=armor,
                spite=own_spite,
                taken=taken,
                life=fighter.life - taken,
                max_life=fighter.max_life,
            )
    return tuple(tolls[who] for who in sorted(tolls))


def _fire_specials(field: Field, who: int, effort: Effort, dice: Dice) -> None:
    """On the monster's own 6s, win or lose, each at a random foe in the front."""
    for special in fired_specials(field.fighters[who], effort.faces):
        target = random_foe(field, who, dice)
        if target is not None:
            fire_special(field, who, special, target, dice)
