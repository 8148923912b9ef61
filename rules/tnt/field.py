"""The working copy of a battle, on which one action is played out."""

from collections.abc import Iterable
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from rules import names
from rules.errors import Invalid
from rules.tnt.effects.conditions import affected_sheet, is_held
from rules.tnt.events import Event
from rules.tnt.fighters import combat_ability, natural_weapon, personal_adds
from rules.tnt.model import Battle, Deed, Fighter
from rules.tnt.sheet import Weapon, attribute_label

_STATS = [stat.name for stat in fields(Fighter)]
_LIFE = _STATS.index("life")
_ARMOR = _STATS.index("armor")
_all_stats = attrgetter(*_STATS)


class Field:
    """A mutable copy of a `Battle`, since a turn changes it many times. `freeze` gives a `Battle` back."""

    def __init__(self, battle: Battle, *, silent: bool = False) -> None:
        self.silent = silent  # a simulation, which needs no account of each roll and no adventure points
        self.sides = battle.sides
        self.house = battle.house
        self.fighters = list(battle.fighters)
        self.turn = battle.turn
        self.began = list(battle.began)
        self.moves = {move.who: move for move in battle.moves}
        self.efforts = dict(battle.efforts)
        self.proposals = {proposal.who: proposal for proposal in battle.proposals}
        self.rulings = list(battle.rulings)
        self.calls = list(battle.calls)
        self.engaged = set(battle.engaged)
        self.assigned = dict(battle.assigned)
        self.aims = dict(battle.aims)
        self.distance = battle.distance
        self.apart = battle.apart
        self.fleeing = battle.fleeing
        self.surprised = battle.surprised
        self.stopped = battle.stopped
        self.victor = battle.victor
        self.events: list[Event] = []
        self.struck: set[int] = set()  # those whose attacks have been rolled in the close that is under way

    def freeze(self) -> Battle:
        return Battle(
            sides=self.sides,
            fighters=tuple(self.fighters),
            house=self.house,
            turn=self.turn,
            began=tuple(self.began),
            moves=tuple(self.moves.values()),
            proposals=tuple(self.proposals.values()),
            rulings=tuple(self.rulings),
            calls=tuple(self.calls),
            engaged=tuple(sorted(self.engaged)),
            assigned=tuple(sorted(self.assigned.items())),
            aims=tuple(sorted(self.aims.items())),
            distance=self.distance,
            apart=self.apart,
            fleeing=self.fleeing,
            surprised=self.surprised,
            efforts=tuple(sorted(self.efforts.items())),
            stopped=self.stopped,
            victor=self.victor,
        )

    def change(self, who: int, **stats: Any) -> Fighter:
        self.fighters[who] = replace(self.fighters[who], **stats)
        return self.fighters[who]

    def wound(self, who: int, life: int, armor: int) -> None:
        """As `change`, but quicker, for what a simulation does most."""
        stats = list(_all_stats(self.fighters[who]))
        stats[_LIFE] = life
        stats[_ARMOR] = armor
        self.fighters[who] = Fighter(*stats)

    def find(self, typed: str, prefer: Iterable[int] = ()) -> int:
        """A fighter on the field, by name. Short of a whole name, a match among `prefer` beats any other."""
        present = [i for i, fighter in enumerate(self.fighters) if not fighter.gone]
        preferred = set(prefer)
        place = names.find(
            typed,
            [self.fighters[i].name for i in present],
            "fighter",
            former=self.former_names(),
            prefer=[place for place, who in enumerate(present) if who in preferred],
        )
        return present[place]

    def former_names(self) -> dict[str, str]:
        """Each name that has gone out of use in this battle, with a sentence on what became of it."""
        fates = {}
        for fighter in self.fighters:
            for name in fighter.former_names:
                removed = ", and then removed" if fighter.gone else ""
                fates[name] = f"{name} was renamed {fighter.name}{removed}."
            if fighter.gone:
                fates[fighter.name] = (
                    f"{fighter.name} {'has fled' if fighter.fled else 'was removed'} from this battle."
                )
        return fates

    def find_side(self, typed: str) -> int:
        return names.find(typed, self.sides, "side")

    def acts(self, who: int) -> bool:
        """Whether a fighter takes part in this turn. Falling in mid-turn does not cost it its action."""
        return self.began[who] > 0 and not self.fighters[who].gone

    def can_move(self, who: int) -> bool:
        """Whether it takes part, and is neither held nor surprised."""
        fighter = self.fighters[who]
        return self.acts(who) and fighter.side != self.surprised and not is_held(fighter)

    def has_acted(self, who: int) -> bool:
        """An attack that is only declared has not happened yet."""
        return who in self.struck or (who in self.moves and not self.moves[who].due)

    def runs(self, who: int) -> bool:
        """Whether it is fleeing alone in this turn."""
        return who in self.moves and self.moves[who].deed == "flee" and self.can_move(who)

    def standing(self, side: int) -> list[int]:
        return [i for i, fighter in enumerate(self.fighters) if fighter.side == side and fighter.stands]

    def adds(self, who: int) -> int:
        """With type limits a Citizen has half, rounded up. Negative adds stay whole."""
        fighter = self.fighters[who]
        adds = personal_adds(fighter, self.began[who])
        return min(adds, (adds + 1) // 2) if self.house.type_limits and fighter.type == "citizen" else adds

    def forfeits_adds(self, who: int, weapon: Weapon | None) -> bool:
        """With type limits a Wizard has no adds with a weapon of over 2D."""
        return self.house.type_limits and self.fighters[who].type == "wizard" and weapon is not None and weapon.dice > 2

    def adds_with(self, who: int, weapon: Weapon | None) -> int:
        return min(0, self.adds(who)) if self.forfeits_adds(who, weapon) else self.adds(who)

    def weapon_for(self, who: int, deed: Deed) -> Weapon | None:
        """The weapon that an attack uses when none is named."""
        return self.fighters[who].missile if deed == "shoot" else self.melee_weapon(who)

    def melee_weapon(self, who: int) -> Weapon:
        """By house rule, a monster that was given no weapon has the dice of the MR that it began the turn with."""
        fighter = self.fighters[who]
        if self.house.monsters_lose_dice and fighter.monster and fighter.weapon == natural_weapon(fighter.max_life):
            return natural_weapon(max(0, self.began[who]))
        return fighter.weapon

    def awaited(self) -> list[int]:
        """The characters who have yet to act."""
        return [
            i
            for i, fighter in enumerate(self.fighters)
            if not fighter.monster and self.can_move(i) and i not in self.moves and fighter.side != self.fleeing
        ]


def rating(field: Field, who: int, typed: str) -> tuple[str, int]:
    """An attribute or talent, and its value. A monster has none, and uses its CA for them all."""
    fighter = field.fighters[who]
    if fighter.sheet is None or names.key(typed) == "ca":
        return "CA", combat_ability(fighter, field.house)
    known = (affected_sheet(fighter, fighter.sheet) if fighter.conditions else fighter.sheet).ratings()
    label = attribute_label(typed)
    if label and label not in known:
        raise Invalid(f"{fighter.name}'s sheet has no {label}. Choose from {names.listed(list(known))}.")
    label = label or list(known)[names.find(typed, list(known), "attribute or talent")]
    return label, {"CON": fighter.life, "WIZ": fighter.wiz}.get(label, known[label])


def rating_or_none(field: Field, who: int, label: str) -> int | None:
    """None where the sheet lacks that attribute."""
    sheet = field.fighters[who].sheet
    return rating(field, who, label)[1] if sheet is None or label in sheet.ratings() else None
