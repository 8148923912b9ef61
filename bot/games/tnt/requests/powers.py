"""Casting a spell, using an item or an ability, and changing weapons, turned into actions."""

from dataclasses import dataclass

from bot.games.requests import Caller
from bot.games.tnt.powers import defined_spells
from bot.games.tnt.requests.player import FighterRequest
from bot.games.tnt.seats import several
from bot.text.controls import item_at
from rules import names
from rules.errors import Illegal, Invalid
from rules.tnt import Fighter, actions
from rules.tnt.actions import Act, Action, Order
from rules.tnt.armory import is_missile
from rules.tnt.effects.items import items_left, spare_weapons, used_up
from rules.tnt.effects.spells import find_known, known_spells, may_cast_unlisted, spell_key
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.sheet import Spell

Targets = str | tuple[int, ...] | None  # typed: a name, a group or a list; or the numbers from a button


@dataclass(frozen=True)
class Cast(FighterRequest):
    uses_library = True

    spell: str
    targets: Targets = None
    level: int | None = None
    points: int | None = None
    cost: int | None = None
    say: str = ""
    hand: Handful = Handful()

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        caster = field.fighters[who]
        spell = self._spell(caster, caller)
        if self.level is not None and self.level < spell.level and not caller.is_gm and not _doubles(spell):
            raise Illegal(f"{spell.name} is a level {spell.level} spell, and cannot be cast lower. Leave level out.")
        cost = self.cost
        if cost is not None and spell.cost is not None and (_doubles(spell) or not caller.is_gm):
            caller.remarks.append(f"{spell.name} has its own cost, so cost: {cost} was not used.")
            cost = None
        first, *others = _target_names(field, self.targets) or [""]
        order = Order(
            who=caster.name,
            deed="cast",
            target=first or None,
            other_targets=tuple(others),
            spell=spell.name,
            definition=spell if spell.effect and not find_known(caster, spell.name) else None,
            cost=cost,
            level=self.level,
            points=self.points,
            hand=self.hand,
            say=self.say,
        )
        return Act(order)

    def _spell(self, caster: Fighter, caller: Caller) -> Spell:
        """One of the caster's, by its name or its start. With a cost it may be a spell that nobody has defined."""
        definitions = defined_spells(caller.library)
        may_cast_any = caller.is_gm or (caster.sheet is not None and may_cast_unlisted(caster.sheet))
        own = {spell_key(spell.name): spell for spell in known_spells(caster)}
        castable = (definitions if may_cast_any else {}) | own
        if whole := castable.get(spell_key(self.spell)):
            return whole
        if self.cost is not None and not _doubles(definitions.get(spell_key(self.spell))):
            return Spell(names.clean(self.spell))
        if unknown := definitions.get(spell_key(self.spell)):
            raise Illegal(
                f"{caster.name} does not know {unknown.name}. List it on the sheet, like spells: {unknown.name}."
            )
        for choice in (list(own.values()), list(castable.values())):
            try:
                return choice[names.find(self.spell, [spell.name for spell in choice], "spell")]
            except Invalid:
                continue
        return Spell(names.clean(self.spell))  # the rules will ask what it costs


@dataclass(frozen=True)
class Use(FighterRequest):
    """An item, a spare weapon, or a monster's ability."""

    item: str
    targets: Targets = None
    say: str = ""

    def action(self, field: Field, who: int, caller: Caller) -> Action:
        fighter = field.fighters[who]
        weapons = {weapon.name or weapon.rating: weapon for weapon in spare_weapons(fighter)}
        carried = list(dict.fromkeys([*(item.name for item in items_left(fighter)), *weapons]))
        name = self.item
        if not fighter.monster:
            name = carried[names.find(name, carried, "item", former=used_up(fighter))]
        if weapon := weapons.get(name):
            if self.targets or self.say:
                caller.remarks.append("Changing weapons takes no target or narration. Give those with your attack.")
            return actions.DrawWeapon(fighter.name, weapon, missile=is_missile(weapon))
        first, *others = _target_names(field, self.targets) or [""]
        return Act(Order(fighter.name, "use", first or None, other_targets=tuple(others), item=name, say=self.say))


def _doubles(spell: Spell | None) -> bool:
    return bool(spell and spell.effect and spell.effect.doubles)


def _target_names(field: Field, targets: Targets) -> list[str]:
    if isinstance(targets, tuple):
        return [item_at(field.fighters, who).name for who in targets]
    return several(field.freeze(), targets) if targets else []
