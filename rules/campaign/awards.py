"""What beaten d6 foes are worth, and sharing out adventure points, experience, gold and items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import gcd
from operator import add
from typing import Literal

from rules.campaign.goods import Goods, changed_by, counted, receive
from rules.characters import Character
from rules.d6.model import Battle, Side
from rules.errors import Illegal
from rules.tnt.sheet import Item

Share = Literal["full", "half", "none"]

_WEIGHTS: dict[Share, int] = {"full": 2, "half": 1, "none": 0}


@dataclass(frozen=True, slots=True)
class Award:
    """An amount under 0 is taken away."""

    ap: int = 0
    xp: int = 0
    gold: int = 0
    items: tuple[Item, ...] = ()
    each: bool = False  # everyone gets the whole of it
    gold_each: int = 0  # besides the gold that is shared


def share_out(
    award: Award, characters: Sequence[Character], shares: Sequence[Share] = (), *, xp_for_gold: bool = False
) -> tuple[list[Character], Goods]:
    """The characters with their shares, and the gold and items that could not be shared evenly.

    AP go to T&T sheets and XP to d6 heroes. The odd points go to the first, and so does an odd debt. With
    `xp_for_gold`, each gold piece of a hero's share is also 1 XP, and the odd pieces are XP to share.
    """
    weights = _weights(shares, len(characters))
    of_sheets = [weight if character.sheet else 0 for character, weight in zip(characters, weights, strict=True)]
    of_heroes = [weight if character.hero else 0 for character, weight in zip(characters, weights, strict=True)]
    if award.xp and not any(of_heroes):
        raise Illegal("XP are for d6 heroes, and there is none among those. For T&T, give AP, like ap: 300.")
    if award.ap and not any(of_sheets):
        raise Illegal("AP go on T&T sheets, and there is none among those. For d6 heroes, give XP, like xp: 300.")
    ap = _portions(award.ap, of_sheets, each=award.each)
    divides = award.gold > 0 and not award.each
    shared_gold = _even_portions(award.gold, weights) if divides else _portions(award.gold, weights, each=award.each)
    odd_gold = award.gold - sum(shared_gold) if divides else 0
    gold = list(map(add, shared_gold, _portions(award.gold_each, weights, each=True)))
    xp = _portions(award.xp + (odd_gold if xp_for_gold and any(of_heroes) else 0), of_heroes, each=award.each)
    sharers = sum(map(bool, weights))
    even = [item for item in award.items if award.each or item.count % sharers == 0]
    items = tuple(item if award.each else counted(item, item.count // sharers) for item in even)
    paid = []
    for place, character in enumerate(characters):
        earned = xp[place] + (max(0, gold[place]) if xp_for_gold else 0)
        character = receive(character, Goods(gold[place], items if weights[place] else ()))
        paid.append(_with_experience(character, ap[place], earned))
    return paid, Goods(odd_gold, tuple(item for item in award.items if item not in even))


def divisible(goods: Goods, shares: Sequence[Share]) -> Goods:
    """As much of these as can be shared with nothing left over."""
    weights = _weights(shares, len(shares))
    sharers = sum(map(bool, weights))
    items = tuple(counted(item, item.count - item.count % sharers) for item in goods.items if item.count >= sharers)
    step = sum(weights) // gcd(*weights)
    return Goods(goods.gold - goods.gold % step, items)


def _weights(shares: Sequence[Share], among: int) -> list[int]:
    weights = [_WEIGHTS[share] for share in shares]
    return weights if any(weights) else [1] * among


def _with_experience(character: Character, ap: int, xp: int) -> Character:
    sheet = character.sheet
    hero = character.hero
    return replace(
        character,
        sheet=sheet and replace(sheet, ap=changed_by(sheet.ap, ap, character.name, "AP")),
        hero=hero and replace(hero, xp=changed_by(hero.xp, xp, character.name, "XP")),
    )


def _portions(amount: int, weights: Sequence[int], *, each: bool) -> list[int]:
    if each or not amount:
        return [amount if weight else 0 for weight in weights]
    portions = _even_portions(amount, weights)
    sharers = [place for place, weight in enumerate(weights) if weight]
    for place in sharers[: amount - sum(portions)]:
        portions[place] += 1
    return portions


def _even_portions(amount: int, weights: Sequence[int]) -> list[int]:
    return [amount * weight // sum(weights) for weight in weights]


# By halves of a hit die. Each row holds up to the next.
_XP = {
    1: 5, 2: 10, 3: 15, 4: 20, 5: 25, 6: 35, 7: 50, 8: 75, 9: 125, 10: 175, 11: 225, 12: 275, 13: 350,
    14: 450, 16: 650, 18: 900, 22: 1_100, 26: 1_350, 34: 2_000, 42: 2_500,
}  # fmt: skip
_FOR_EACH_OVER_21 = 250


def xp_for(halves: int) -> int:
    """For one creature."""
    row = max(least for least in _XP if least <= halves)
    return _XP[row] + _FOR_EACH_OVER_21 * max(0, halves // 2 - 21)


def earned(battle: Battle, side: int) -> int:
    """For the foes of that side who fell, fled or surrendered. A hero counts its level as hit dice."""
    return sum(_worth(front.sides[1 - side]) for front in battle.fronts)


def _worth(foes: Side) -> int:
    gave_up = foes.left not in (None, "marched")
    xp = sum(kind.count * xp_for(kind.halves) for kind in foes.fallen)
    xp += sum(xp_for(2 * hero.level) for hero in foes.heroes if gave_up or hero.hp <= 0)
    return xp + sum(troop.count * xp_for(troop.halves + troop.wounds) for troop in foes.troops if gave_up)
