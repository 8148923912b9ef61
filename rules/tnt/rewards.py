"""Adventure points: what a battle earns its characters, and spending them."""

from collections import Counter
from dataclasses import replace

from rules import limits, names
from rules.errors import Illegal, Invalid, quoted
from rules.tnt.events import Shares, StandardAward
from rules.tnt.field import Field
from rules.tnt.model import Fighter
from rules.tnt.sheet import ATTRIBUTES, Sheet, attribute_label, character_type, check_sheet


def rolled_for(field: Field) -> Shares:
    """The AP that each character has earned. One that left and joined afresh is listed once."""
    earned = Counter[str]()
    for fighter in field.fighters:
        if not fighter.monster:
            earned[fighter.name] += fighter.ap
    return tuple(earned.items())


def standard_awards(field: Field) -> tuple[StandardAward, ...]:
    """For each side with characters that are not reserved: the beaten monsters' full MR, shared among them."""
    awards = []
    for side, name in enumerate(field.sides):
        party = {fighter.name for fighter in field.fighters if fighter.side == side and not fighter.secret}
        rating = sum(f.max_life for f in field.fighters if f.monster and f.side != side and is_beaten(field, f))
        if party and rating:
            awards.append(StandardAward(side=name, total=rating, each=rating // len(party)))
    return tuple(awards)


def pay_standard_awards(field: Field) -> None:
    """One who left and joined afresh is paid once."""
    for award in standard_awards(field):
        side = field.sides.index(award.side)
        party = {one.name: who for who, one in enumerate(field.fighters) if one.side == side and not one.secret}
        for who in party.values():
            field.change(who, ap=field.fighters[who].ap + award.each)


def is_beaten(field: Field, foe: Fighter) -> bool:
    """Down, driven off, or on the field when its side fled or surrendered."""
    gave_up = foe.side == field.fleeing or (field.stopped == "surrendered" and foe.side != field.victor)
    return foe.life <= 0 or foe.fled or (gave_up and not foe.gone)


def costs(sheet: Sheet) -> dict[str, int]:
    """Raising an attribute by 1 costs 10 times its present value in AP."""
    values = {label: getattr(sheet, aliases[0]) for label, aliases in ATTRIBUTES.items()}
    return {label: 10 * value for label, value in values.items() if value}


def raised(sheet: Sheet, attribute: str) -> Sheet:
    prices = costs(sheet)
    label = attribute_label(attribute)
    if label is None or label not in prices:
        raise Invalid(f"{sheet.name} has no attribute {quoted(attribute)}. Choose from {names.listed(list(prices))}.")
    if prices[label] > sheet.ap:
        raise Illegal(f"Raising {label} costs {prices[label]:,} AP, and {sheet.name} has {sheet.ap:,}.")
    field = ATTRIBUTES[label][0]
    sheet = replace(sheet, ap=sheet.ap - prices[label], **{field: getattr(sheet, field) + 1})
    check_sheet(sheet)
    return sheet


def level_due(sheet: Sheet) -> int | None:
    """A tenth of the best of its type's attributes. None unless that has passed the sheet's level."""
    best = max((sheet.ratings().get(label, 0) for label in character_type(sheet.type).level_from), default=0)
    level = min(limits.LEVEL, best // 10)
    return level if level > sheet.level else None
