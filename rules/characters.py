"""A player's saved character, which may fight in either system or in both."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules import names
from rules.d6 import Hero
from rules.tnt import Sheet
from rules.tnt.effects import Ongoing
from rules.tnt.effects.items import item_key
from rules.tnt.sheet import Item, Weapon, drawn


@dataclass(frozen=True, slots=True)
class Character:
    """At least one part is present, and each part bears the character's name."""

    name: str
    sheet: Sheet | None = None
    hero: Hero | None = None
    gold: int = 0
    items: tuple[Item, ...] = ()
    portrait: str = ""  # an https address
    dead: bool = False

    @property
    def xp(self) -> int:
        return self.hero.xp if self.hero else 0


@dataclass(frozen=True, slots=True)
class SheetChanges:
    """What one battle did to a character, as differences, so that two battles can both write to it."""

    wounds: int = 0
    wiz_spent: int = 0
    wear: int = 0
    ap: int = 0
    hp_lost: int = 0
    items_lost: tuple[Item, ...] = ()  # a count under 0 was gained
    conditions_gained: tuple[Ongoing, ...] = ()
    conditions_lost: tuple[Ongoing, ...] = ()
    weapon: Weapon | None = None  # a spare that it has drawn
    missile: Weapon | None = None  # likewise

    @staticmethod
    def between(before: Character, after: Character) -> "SheetChanges":
        changes = SheetChanges()
        if before.hero and after.hero:
            changes = replace(changes, hp_lost=before.hero.hp - after.hero.hp)
        if before.sheet and after.sheet:
            changes = replace(
                changes,
                wounds=after.sheet.wounds - before.sheet.wounds,
                wiz_spent=after.sheet.wiz_spent - before.sheet.wiz_spent,
                wear=after.sheet.wear - before.sheet.wear,
                ap=after.sheet.ap - before.sheet.ap,
                items_lost=items_less(before.items, after.items),
                conditions_gained=tuple(one for one in after.sheet.conditions if one not in before.sheet.conditions),
                conditions_lost=tuple(one for one in before.sheet.conditions if one not in after.sheet.conditions),
            )
        return changes


def apply_changes(character: Character, changes: SheetChanges) -> Character:
    """The character with the changes applied. Nothing is healed past its full value."""
    if sheet := character.sheet:
        sheet = replace(
            sheet,
            wounds=max(0, sheet.wounds + changes.wounds),
            wiz_spent=min(sheet.spell_pool, max(0, sheet.wiz_spent + changes.wiz_spent)),
            wear=min(sheet.protection, max(0, sheet.wear + changes.wear)),
            ap=max(0, sheet.ap + changes.ap),
            conditions=_changed_conditions(sheet.conditions, changes),
        )
        sheet = drawn(drawn(sheet, changes.weapon, "weapon"), changes.missile, "missile")
    if hero := character.hero:
        hero = replace(hero, hp=min(hero.max_hp, max(0, hero.hp - changes.hp_lost)))
    items = tuple(item for item in items_less(character.items, changes.items_lost) if item.count > 0)
    return replace(character, sheet=sheet, hero=hero, items=items)


def items_less(items: Iterable[Item], taken: Iterable[Item]) -> tuple[Item, ...]:
    """The difference, kind by kind. A count may end under 0."""
    kinds: dict[tuple[str, str], Item] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for sign, listed in ((1, items), (-1, taken)):
        for item in listed:
            kind = item_key(item.name), item.text
            kinds.setdefault(kind, item)
            counts[kind] += sign * item.count
    return tuple(replace(kinds[kind], count=count) for kind, count in counts.items() if count)


def _changed_conditions(conditions: tuple[Ongoing, ...], changes: SheetChanges) -> tuple[Ongoing, ...]:
    replaced = {one.name for one in changes.conditions_gained}
    kept = (one for one in conditions if one not in changes.conditions_lost and one.name not in replaced)
    return (*kept, *changes.conditions_gained)


def renamed(character: Character, name: str) -> Character:
    sheet, hero = character.sheet, character.hero
    return replace(
        character, name=name, sheet=sheet and replace(sheet, name=name), hero=hero and replace(hero, name=name)
    )


def rest(character: Character, *, repair: bool = False, revive: bool = False) -> Character:
    """Rest restores CON, WIZ and hit points. Armour stays worn until it is repaired.

    A part that has fallen stays as it is, unless it is revived. CON and hit points each fall by themselves.
    """
    down = () if revive else spent_gauges(character)
    if (sheet := character.sheet) and "CON" not in down:
        sheet = replace(sheet, wounds=0, wiz_spent=0, wear=0 if repair else sheet.wear)
    if (hero := character.hero) and "hp" not in down:
        hero = replace(hero, hp=hero.max_hp)
    return replace(character, sheet=sheet, hero=hero)


def spent_gauges(character: Character) -> tuple[str, ...]:
    """Which of "CON" and "hp" it has, and has run out of."""
    sheet = character.sheet
    hero = character.hero
    spent = {"CON": sheet and sheet.wounds >= sheet.con, "hp": hero and hero.hp <= 0}
    return tuple(label for label, is_spent in spent.items() if is_spent)


def has_fallen(character: Character) -> bool:
    """In every system that it can fight in."""
    return len(spent_gauges(character)) == bool(character.sheet) + bool(character.hero)


def is_raised(old: Character, new: Character) -> bool:
    return bool(set(spent_gauges(old)) - set(spent_gauges(new)))


def is_healed(old: Character, new: Character) -> bool:
    """Whether it has got back any CON, WIZ or hit points."""
    before = harm_of(old)
    after = harm_of(new)
    return after.wounds < before.wounds or after.wiz_spent < before.wiz_spent or after.hp_lost < before.hp_lost


def harm_of(character: Character) -> SheetChanges:
    """How far the character is from whole, and its AP: the changes that would make it from a fresh one."""
    harm = SheetChanges(hp_lost=character.hero.max_hp - character.hero.hp if character.hero else 0)
    if sheet := character.sheet:
        return replace(harm, wounds=sheet.wounds, wiz_spent=sheet.wiz_spent, wear=sheet.wear, ap=sheet.ap)
    return harm


def with_parts_of(character: Character, model: Character) -> Character:
    """Only the parts that the model has, and of those only what a battle's copy keeps."""
    kept = Character(character.name)
    if model.sheet and character.sheet:
        kept = replace(kept, sheet=replace(character.sheet, ap=0), gold=character.gold, items=character.items)
    if model.hero and character.hero:
        kept = replace(kept, hero=replace(character.hero, sheet_id=None, joined_hp=0))
    return kept


def has_same_harm(seated: Character, saved: Character) -> bool:
    """In the system that it is seated in."""
    return harm_of(with_parts_of(saved, seated)) == harm_of(with_parts_of(seated, seated))


def is_same_character(seated: Character, saved: Character) -> bool:
    """A name alone does not show that: its type, level, figures and wounds must be the same too."""

    def identity(character: Character) -> tuple[object, ...]:
        sheet = character.sheet
        hero = character.hero
        return (
            names.key(character.name),
            sheet and (sheet.type, sheet.level, sheet.con, sheet.ca, sheet.adds),
            hero and (hero.role, hero.level, hero.max_hp),
        )

    return identity(with_parts_of(saved, seated)) == identity(seated) and has_same_harm(seated, saved)


def lacks_for(character: Character, changes: SheetChanges) -> set[str]:
    """The kinds of item of which the changes would take more than it has."""
    left = items_less(character.items, changes.items_lost)
    return {item_key(item.name) for item in left if item.count < 0}
