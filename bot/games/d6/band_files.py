"""A YAML file of a party's bands and purse."""

from collections.abc import Sequence
from typing import Annotated, Any

from bot.files.keys import ABSENT, Keys, Many, Unread, key
from bot.files.values import ITEM, Count, Gold, ItemKeys, Listed, Name, Switch, at_most
from bot.files.yaml_tree import Node, dump, parse
from bot.games.d6.scenario import read_roster, troop_data
from rules import limits, names
from rules.campaign.bands import MOST_BANDS, Band, People, joined
from rules.campaign.goods import Goods, Item, added
from rules.notation.bands import take_non_combatants
from rules.notation.gear import with_its_gear
from rules.notation.goods import read_goods
from rules.notation.reading import Reading

LedBand = tuple[Band, str]  # with its leader's name

_EXAMPLE = "bands: [{name: Red Fang, troops: 12 orcs, non_combatants: 19}]"


class HoldingsKeys(Keys):
    purse: Unread = ABSENT  # its keys, or one line like "120 gold, 3 torches"
    bands: Annotated[Many[Unread], at_most(MOST_BANDS, "bands in a party")] = ()


class PurseKeys(Keys):
    gold: Gold = 0
    items: Listed[Unread] = ()  # a line may have dice, and gear of the library


class BandKeys(Keys):
    name: Name = key(like="Red Fang")
    leader: Name = ""
    hostile: Switch = False
    troops: Many[Unread] = ()
    non_combatants: Count = key(0, "non_combatants", "noncombatants")


def read_holdings(data: bytes, reading: Reading) -> tuple[list[LedBand], Goods]:
    top = HoldingsKeys.read(parse(data, _EXAMPLE))
    if not top.has("purse", "bands"):
        raise top.node.error(f"there is no band or purse here. Like this: {_EXAMPLE}")
    with top.blame("bands"):
        bands = [_band(BandKeys.read(node), reading) for node in top.bands]
        names.check_distinct(band.name for band, _ in bands)
    return bands, _purse(top.purse, reading)


def write_holdings(bands: Sequence[LedBand], purse: Goods) -> str:
    held = PurseKeys.write(gold=purse.gold, items=tuple(map(ITEM.write, purse.items))) or {"gold": 0}
    return dump(HoldingsKeys.write(purse=held, bands=tuple(map(_band_data, bands))))


def _band(keys: BandKeys, reading: Reading) -> LedBand:
    people = People(non_combatants=keys.non_combatants)
    for item in keys.troops:
        item = item.rejoined()
        if not item.is_mapping:
            troops, others = item.read(lambda text: take_non_combatants(text, reading))
            people = People(people.troops, people.non_combatants + others)
            item = Node(item.line, troops) if troops else ABSENT
        more = People(read_roster(item, reading, under_way=False).troops) if item else People()
        with item.blame():
            if any(troop.count < 1 or not 1 <= troop.halves <= 2 * limits.HIT_DICE for troop in more.troops):
                raise item.error(f"troops need a count, and from ½ to {limits.HIT_DICE} HD, like 6 kobolds HD 1/2.")
            people = joined(people, more)
    return Band(keys.name, people, hostile=keys.hostile), keys.leader


def _purse(node: Node, reading: Reading) -> Goods:
    if node and not node.is_mapping:
        return node.read(lambda text: read_goods(text, reading))
    keys = PurseKeys.read(node)
    purse = Goods(keys.gold)
    for item in keys.items:
        if item.is_mapping:
            more = Goods(items=(with_its_gear(ItemKeys.read(item).make(Item)),))
        else:
            more = item.read(lambda text: read_goods(text, reading))
        with item.blame():
            purse = added(purse, more, "The purse")
    return purse


def _band_data(led: LedBand) -> dict[str, Any]:
    band, leader = led
    troops = tuple(map(troop_data, band.people.troops))
    return BandKeys.write(band, leader=leader, troops=troops, non_combatants=band.people.non_combatants)
