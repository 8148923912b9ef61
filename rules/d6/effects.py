"""What leaders may do with the dice, and the loss that follows."""

from dataclasses import dataclass

from rules.d6.casualties import Capacity
from rules.d6.model import Effect, Hero, Pair, Side, with_side
from rules.d6.plan import Score, tie_winner

EFFECTS: tuple[Effect, ...] = ("strike", "guard", "terrain")
FIGHTING_CLASSES = ("fighter", "barbarian", "cavalier", "thief", "assassin", "thief-acrobat", "monk")
CLASSES: dict[str, tuple[Effect, ...]] = {
    "cleric": ("guard",),
    "druid": ("guard", "terrain"),
    **dict.fromkeys(FIGHTING_CLASSES, ("strike",)),
    "ranger": ("strike", "terrain"),
    **dict.fromkeys(("illusionist", "paladin", "wizard", "magic-user"), ("strike", "guard")),
    "bard": EFFECTS,
    "elf": ("strike", "guard"),
    **dict.fromkeys(("dwarf", "halfling"), ("strike",)),
}
_FIGHTS_AS = {"elf": "magic-user", "dwarf": "fighter", "halfling": "fighter"}

Picks = Pair[Effect | None]
BEST_STRIKE = 2


@dataclass(frozen=True, slots=True)
class Stakes:
    """Everything but the dice that decides a round's loss."""

    totals: Pair[int]
    multiplier: int
    home: Pair[bool]
    allowed: Pair[tuple[Effect, ...]]
    strike: Pair[int]  # what a strike is worth to each side
    capacities: Pair[Capacity]


@dataclass(frozen=True, slots=True)
class Option:
    """An effect, and the HD that each side would really suffer with it."""

    effect: Effect
    slay: int
    lose: int


def classes_of(hero: Hero) -> set[str]:
    """An elf fights as a magic-user, a dwarf or halfling as a fighter, and a multiclass as each of its classes."""
    return {_FIGHTS_AS.get(role, role) for role in hero.role.split("/")}


def allowed(leader: Hero | None, enemy: Side) -> tuple[Effect, ...]:
    """The class's effects and any that the GM granted. A cleric strikes only against undead."""
    if leader is None:
        return ()
    classes = classes_of(leader)
    effects = {effect for role in classes for effect in CLASSES[role]} | set(leader.granted)
    if "cleric" in classes and any(troop.undead for troop in enemy.troops):
        effects.add("strike")
    return tuple(effect for effect in EFFECTS if effect in effects)


def choices(side: Side, enemy: Side) -> tuple[Effect, ...]:
    """What the side may do this round. An effect that the GM gave for an idea leaves the leader no pick."""
    idea = side.granted_idea
    return (idea.effect,) if idea and idea.effect else allowed(side.leader, enemy)


def strike_worth(leader: Hero | None, round_number: int) -> int:
    """A strike is worth 1, or 2 from a fighting class in an even-numbered round."""
    fights = leader is not None and not classes_of(leader).isdisjoint(FIGHTING_CLASSES)
    return BEST_STRIKE if fights and round_number % 2 == 0 else 1


def stakes_for(
    sides: Pair[Side], totals: Pair[int], multiplier: int, round_number: int, capacities: Pair[Capacity]
) -> Stakes:
    return Stakes(
        totals=totals,
        multiplier=multiplier,
        home=(sides[0].home, sides[1].home),
        allowed=(choices(sides[0], sides[1]), choices(sides[1], sides[0])),
        strike=(strike_worth(sides[0].leader, round_number), strike_worth(sides[1].leader, round_number)),
        capacities=capacities,
    )


def defending(stakes: Stakes, picks: Picks) -> Pair[bool]:
    """Home turf makes a defender, and so does terrain."""
    return stakes.home[0] or picks[0] == "terrain", stakes.home[1] or picks[1] == "terrain"


def wins(stakes: Stakes, score: Score, picks: Picks) -> Pair[int]:
    holder = tie_winner(defending(stakes, picks))
    return score.wins if holder is None else with_side(score.wins, holder, score.wins[holder] + score.ties)


def losses(stakes: Stakes, score: Score, picks: Picks) -> Pair[int]:
    """The HD dealt to each side: terrain, then the cap of the dealer's total, then strike, then guard."""
    won = wins(stakes, score, picks)

    def dealt_by(side: int) -> int:
        if not won[side]:
            return 0
        dealt = min(won[side] * stakes.multiplier, stakes.totals[side])
        if picks[side] == "strike":
            dealt += stakes.strike[side]
        if picks[1 - side] == "guard":
            dealt -= 1
        return dealt

    return dealt_by(1), dealt_by(0)


def suffered(stakes: Stakes, score: Score, picks: Picks) -> Pair[int]:
    """The losses, counting no more than each side can suffer."""
    first, second = losses(stakes, score, picks)
    return stakes.capacities[0].suffered(first), stakes.capacities[1].suffered(second)


def default_pick(stakes: Stakes, score: Score, side: int) -> Effect | None:
    """The best enemy loss less own loss, if the other leader does nothing; among equals, strike, guard, terrain."""
    possible = stakes.allowed[side]
    if len(possible) < 2:
        return possible[0] if possible else None

    def gain(effect: Effect) -> int:
        loss = suffered(stakes, score, with_side((None, None), side, effect))
        return loss[1 - side] - loss[side]

    return max(possible, key=gain)


def real_choices(stakes: Stakes, score: Score, side: int, against: Effect | None = None) -> tuple[Option, ...]:
    """The effects that change what is suffered, if they offer at least two different outcomes.

    The other leader is taken to pick `against`. The default pick always counts as one, so that a leader is never left
    with it unasked when another does better.
    """
    plain = suffered(stakes, score, with_side((against, against), side, None))
    default = default_pick(stakes, score, side)
    useful = []
    for effect in stakes.allowed[side]:
        loss = suffered(stakes, score, with_side((against, against), side, effect))
        if effect == default or loss != plain:
            useful.append(Option(effect, slay=loss[1 - side], lose=loss[side]))
    return tuple(useful) if len({(option.slay, option.lose) for option in useful}) > 1 else ()
