"""Scaling all the foes' MRs together: to fit a party, or to convert monsters that were printed for standard combat."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rules import limits
from rules.dice import Dice
from rules.errors import Illegal
from rules.estimates import Estimate, OutOfTime, Search, Strength
from rules.tnt.edits import rated
from rules.tnt.field import Field
from rules.tnt.model import Battle
from rules.tnt.setup import with_house
from rules.tnt.turn import course

_EVEN = 0.5
_MOST_FIGHTS = 400  # at one scale
_FEWEST_FIGHTS = 16
_EFFORT = 2_400  # fighters times fights, at one scale


def party_side(battle: Battle) -> int:
    """The first side that has characters, other than reserved ones, and monsters standing against it."""
    sides = sorted({fighter.side for fighter in battle.fighters if fighter.stands and not fighter.secret})
    if not sides:
        raise Illegal(
            "There is no party yet to weigh the monsters against. Put its characters in the fight, "
            "like: Ada, warrior, ST 16 DEX 14 LK 12 SPD 12 CON 15, broadsword, leather vs ogre MR 80"
        )
    for side in sides:
        if any(fighter.monster and fighter.stands and fighter.side != side for fighter in battle.fighters):
            return side
    raise Illegal("The party faces nobody with an MR. Give it a monster to fight, like ogre MR 80.")


def foes(battle: Battle) -> list[int]:
    """The monsters who stand against the party."""
    side = party_side(battle)
    return [i for i, one in enumerate(battle.fighters) if one.monster and one.stands and one.side != side]


def top_rating(battle: Battle) -> int:
    return max(battle.fighters[i].max_life for i in foes(battle))


def scaled(battle: Battle, scale: float) -> Battle:
    """Every foe re-rated. Weapons, armour and whatever else was given outright stay as they are."""
    return _re_rated(battle, lambda rating: round(rating * scale))


def at_strength(battle: Battle, strength: Strength) -> Battle:
    """The size is the MR of the strongest foe.

    A new ten of MR is a new level, and a leap in strength. So a nudge moves every foe's MR, but only within its ten.
    """
    resized = scaled(battle, strength.size / top_rating(battle))
    return _re_rated(resized, lambda rating: rating // 10 * 10 + min(9, max(0, rating % 10 + strength.nudge)))


def _re_rated(battle: Battle, new_rating: Callable[[int], int]) -> Battle:
    fighters = list(battle.fighters)
    began = list(battle.began)
    for i in foes(battle):
        fighters[i] = rated(fighters[i], min(limits.RATING, max(1, new_rating(fighters[i].max_life))))
        began[i] = fighters[i].life
    return replace(battle, fighters=tuple(fighters), began=tuple(began))


def wins(battle: Battle, side: int, dice: Dice) -> bool:
    field = Field(battle, silent=True)
    course.fight_to_end(field, dice)
    return field.victor == side


def search(battle: Battle, dice: Dice, out_of_time: OutOfTime) -> Search[Battle]:
    side = party_side(battle)
    return Search(
        partial(at_strength, battle),
        lambda resized: Estimate(partial(wins, resized, side, dice)),
        size=top_rating(battle),
        largest=limits.RATING,
        fights=max(_FEWEST_FIGHTS, min(_MOST_FIGHTS, _EFFORT // len(battle.fighters))),
        out_of_time=out_of_time,
    )


def conversion_scale(battle: Battle, dice: Dice, out_of_time: OutOfTime) -> float:
    """The MR at which the party has an even chance here, over the MR at which it has one in standard combat."""
    if battle.house.standard_combat:
        raise Illegal(
            "Printed MRs are meant for standard combat, so there is nothing to convert. "
            "Leave convert out, or give combat: saving-rolls."
        )
    by_the_book = with_house(battle, replace(battle.house, standard_combat=True))
    printed = _even_point(search(by_the_book, dice, out_of_time), "in standard combat")
    return _even_point(search(battle, dice, out_of_time), "by saving rolls") / printed


def _even_point(among: Search[Battle], rules: str) -> float:
    rating = among.crossing(_EVEN)
    if rating is None:
        how = "seldom wins even at MR 1" if among.is_hopeless(_EVEN) else "wins at any MR"
        raise Illegal(
            f"No MR makes this fight even {rules}: the party {how}. So nothing was converted. "
            "Change the foes' number or gear, or leave convert out."
        )
    return rating
