"""A player's saved character, which may fight in either system or in both."""

from dataclasses import dataclass, replace

from rules.d6 import Hero
from rules.tnt import Sheet


@dataclass(frozen=True, slots=True)
class Character:
    """At least one part is present, and each part bears the character's name."""

    name: str
    sheet: Sheet | None = None
    hero: Hero | None = None


@dataclass(frozen=True, slots=True)
class Toll:
    """What one battle did to a character, as differences, so that it can be taken back."""

    wounds: int = 0
    wiz_spent: int = 0
    wear: int = 0
    ap: int = 0
    hp_lost: int = 0

    @staticmethod
    def between(before: Character, after: Character) -> "Toll":
        toll = Toll(hp_lost=before.hero.hp - after.hero.hp if before.hero and after.hero else 0)
        if (old := before.sheet) and (new := after.sheet):
            spent = new.wiz_spent - old.wiz_spent
            return Toll(new.wounds - old.wounds, spent, new.wear - old.wear, new.ap - old.ap, toll.hp_lost)
        return toll

    def __neg__(self) -> "Toll":
        return Toll(-self.wounds, -self.wiz_spent, -self.wear, -self.ap, -self.hp_lost)


def charge(character: Character, toll: Toll) -> Character:
    """The character after a toll. Nothing is healed past its full value."""
    sheet, hero = character.sheet, character.hero
    if sheet:
        sheet = replace(
            sheet,
            wounds=max(0, sheet.wounds + toll.wounds),
            wiz_spent=min(sheet.wiz, max(0, sheet.wiz_spent + toll.wiz_spent)),
            wear=min(sheet.protection, max(0, sheet.wear + toll.wear)),
            ap=max(0, sheet.ap + toll.ap),
        )
    if hero:
        hero = replace(hero, hp=min(hero.max_hp, max(0, hero.hp - toll.hp_lost)))
    return replace(character, sheet=sheet, hero=hero)


def renamed(character: Character, name: str) -> Character:
    sheet, hero = character.sheet, character.hero
    return Character(name, sheet and replace(sheet, name=name), hero and replace(hero, name=name))


def rest(character: Character, *, repair: bool = False) -> Character:
    """Rest restores CON, WIZ and hit points. Armour stays worn until it is repaired."""
    sheet, hero = character.sheet, character.hero
    return replace(
        character,
        sheet=sheet and replace(sheet, wounds=0, wiz_spent=0, wear=0 if repair else sheet.wear),
        hero=hero and replace(hero, hp=hero.max_hp),
    )
