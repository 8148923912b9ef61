"""Who faces whom."""

from collections import Counter

from rules.tnt.field import Field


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


def sheltered(field: Field, who: int) -> bool:
    """In the rear, with an ally who stood at the start of the turn holding the front."""
    fighter = field.fighters[who]
    return fighter.rear and any(
        ally.side == fighter.side and not ally.rear and field.acts(i) for i, ally in enumerate(field.fighters)
    )


def keeps_away(field: Field, who: int) -> bool:
    """Left to itself, a fighter at range or in the rear shoots if it can, and does not close."""
    return field.fleeing is None and (field.apart > 0 or sheltered(field, who))


def spread(field: Field) -> None:
    """Pair every monster that has no foe with whichever enemy in the front faces the fewest.

    A pairing stays put once either of the two has acted, since defence may be resting on it.
    """
    acting = [i for i in range(len(field.fighters)) if field.acts(i)]
    active = set(acting)
    field.engaged = {pair for pair in field.engaged if pair[0] in active and pair[1] in active}
    field.aims = {who: foe for who, foe in field.aims.items() if who in active and foe in active}
    field.assigned = {
        who: foe
        for who, foe in field.assigned.items()
        if who in active and foe in active and (who in field.moves or foe in field.moves)
    }
    faced = facings(field)
    load = Counter({who: len(foes) for who, foes in faced.items()})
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


def disengage(field: Field, who: int) -> None:
    field.engaged = {pair for pair in field.engaged if who not in pair}
    field.assigned = {one: other for one, other in field.assigned.items() if who not in (one, other)}
    field.aims.pop(who, None)
