"""The T&T system's scenario files."""

from collections import Counter
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Annotated, Any

from bot.files.keys import (
    ABSENT,
    Keys,
    Many,
    Name,
    Positive,
    ScenarioKeys,
    Switch,
    Unread,
    Whole,
    check_rosters,
    key,
    typed,
)
from bot.games.game import HouseRules as Switches
from bot.games.tnt.combat import COMBATS, combat_rule
from bot.games.tnt.files.fighters import fighter_data, read_listed, write_special
from bot.games.tnt.files.turns import Placed, in_joining_order, place_all, places_data
from bot.games.tnt.text.position import kind_of
from bot.text.markup import Markup, facts
from rules import limits, names
from rules.names import counted
from rules.notation.effects import has_effect
from rules.notation.gear import write_weapon
from rules.notation.reading import Reading
from rules.notation.sides import distinct_names, fighter_side_name
from rules.tnt import Battle, Fighter, HouseRules
from rules.tnt.field import Field
from rules.tnt.fighters import numbered
from rules.tnt.model import NEAR, RANGES, Ruling
from rules.tnt.setup import set_up, with_house

_SIDES = "[{name: Party}, {name: Goblins, fighters: [8 goblins MR 15]}]"


def _read_combat(text: str) -> str:
    return COMBATS[names.find("-".join(text.replace("_", " ").split()), COMBATS, "kind of combat")]


def _read_range(text: str) -> int:
    return 1 + names.find(text.replace("-", " "), list(RANGES.values()), "range")


class HouseKeys(Keys):
    armor_wear: Switch | None = key(None, "armor_wear", "armour_wear")
    spite: Switch | None = None
    half_shield: Switch | None = None
    three_quarter_ca: Switch | None = None
    monsters_lose_dice: Switch | None = None
    type_limits: Switch | None = None


class OptionKeys(HouseKeys):
    combat: Annotated[str, typed(_read_combat)] | None = None
    turn: Positive = 1
    distance: Annotated[int, typed(_read_range, RANGES.get)] | None = key(None, "range")
    apart: Whole | None = key(None, "range_turns")
    fleeing: Unread = ABSENT
    under_way: Switch = False
    ruling_due: Switch = False


class SideKeys(Keys):
    name: Name = ""
    surprised: Switch = False
    fighters: Many[Unread] = ()


def read_battle(top: ScenarioKeys, house_rules: Switches, reading: Reading) -> Battle:
    """The file's own house rules win over the server's."""
    if top.fronts:
        raise top.at("fronts").error("only the d6 system has fronts. Give sides instead.")
    options = OptionKeys.read(top.options)
    sides = [SideKeys.read(node) for node in top.pair_of_sides(_SIDES)]
    if all(side.surprised for side in sides):
        raise sides[1].at("surprised").error("only one side can be surprised. Take one of these out.")
    placed = _fighters(sides, reading)
    titles = [
        keys.name or fighter_side_name(tuple(fighter for fighter, _ in placed if fighter.side == side))
        for side, keys in enumerate(sides)
    ]
    battle = Battle(
        sides=distinct_names(*titles),
        house=_changed(HouseRules(), {**house_rules, **options.shared_with(HouseRules), **combat_rule(options.combat)}),
        turn=options.turn,
        surprised=next((side for side, keys in enumerate(sides) if keys.surprised), None),
        distance=options.distance or NEAR,
        apart=int(options.has("distance")) if options.apart is None else options.apart,
    )
    placed = in_joining_order(placed)
    with top.sides.blame():
        field = _field(battle, placed, under_way=options.under_way)
    field.fleeing = options.fleeing.read(field.find_side) if options.fleeing else None
    if options.ruling_due:
        field.rulings.append(Ruling())
    place_all(field, [keys for _, keys in placed], under_way=options.under_way)
    return field.freeze()


def battle_data(state: Battle, house: bool) -> dict[str, Any]:
    options = OptionKeys.write(
        state,
        combat=COMBATS[state.house.standard_combat] if house or state.moves else None,
        fleeing=None if state.fleeing is None else state.sides[state.fleeing],
        under_way=True,
        ruling_due=Ruling() in state.rulings,
    )
    fighters = [
        (one.side, fighter_data(one) | place) for one, place in zip(state.fighters, places_data(state), strict=True)
    ]
    sides = [
        SideKeys.write(
            name=name, surprised=side == state.surprised, fighters=tuple(data for own, data in fighters if own == side)
        )
        for side, name in enumerate(state.sides)
    ]
    return ScenarioKeys.write(
        system="tnt", options=(HouseKeys.write(state.house) if house else {}) | options, sides=sides
    )


def with_house_rules(state: Battle, house_rules: Switches) -> Battle:
    """The rules that are not named stay as they are."""
    return with_house(state, _changed(state.house, house_rules))


def summary(state: Battle, markup: Markup) -> list[str]:
    """Monsters that differ only in their numbers share a line."""
    alike = Counter((kind_of(f) if f.monster else f.name, _figures(f)) for f in state.fighters if not f.gone)
    return [
        f"{markup.bold(markup.name(name))}{f' × {count}' if count > 1 else ''}: {markup.text(figures)}"
        for (name, figures), count in alike.items()
    ]


def _figures(fighter: Fighter) -> str:
    life = str(fighter.life) if fighter.life == fighter.max_life else f"{fighter.life}/{fighter.max_life}"
    return facts(
        f"{'MR' if fighter.monster else 'CON'} {life}",
        "" if fighter.ca is None else f"CA {fighter.ca}",
        "" if fighter.adds is None else counted(fighter.adds, "add"),
        write_weapon(fighter.weapon),
        write_weapon(fighter.missile) if fighter.missile else "",
        f"armour {fighter.armor}" if fighter.armor else "",
        f"WIZ {fighter.wiz}" if fighter.wiz else "",
        *map(write_special, fighter.specials),
        *_with_effects(fighter.notes),
    )


@lru_cache(maxsize=8)  # monsters of one kind stand together, and have the same notes
def _with_effects(notes: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(has_effect, notes))


def _changed(house: HouseRules, house_rules: Switches) -> HouseRules:
    return replace(house, **{key: house_rules[key] for key in asdict(house) if key in house_rules})


def _fighters(sides: list[SideKeys], reading: Reading) -> list[Placed]:
    """The entries are counted before any is read, since each is at least one fighter."""
    sides[1].node.check_limit(sum(len(keys.fighters) for keys in sides), limits.FIGHTERS, "fighters in a battle")
    check_rosters(item for keys in sides for item in keys.fighters)
    placed: list[Placed] = []
    for side, keys in enumerate(sides):
        for item in keys.fighters:
            placed += read_listed(item.rejoined(), side, reading)
            item.check_limit(len(placed), limits.FIGHTERS, "fighters in a battle")
    return placed


def _field(empty: Battle, listed: list[Placed], *, under_way: bool) -> Field:
    """The fighters, checked and numbered. Those who were removed keep their names, and a side may be all down."""
    fighters = [fighter for fighter, _ in listed]
    present = [who for who, fighter in enumerate(fighters) if not fighter.gone]
    trial = [fighters[who] for who in present]
    if under_way:
        trial = [replace(fighter, life=max(1, fighter.life)) for fighter in trial]
    for who, checked in zip(present, set_up(replace(empty, fighters=numbered(trial))).fighters, strict=True):
        fighter = fighters[who]
        reserved = fighter.reserved if listed[who][1].has("npc") else checked.reserved
        if (checked.name, reserved) != (fighter.name, fighter.reserved):
            fighters[who] = replace(fighter, name=checked.name, reserved=reserved)
    return Field(replace(empty, fighters=tuple(fighters), began=tuple(fighter.life for fighter in fighters)))
