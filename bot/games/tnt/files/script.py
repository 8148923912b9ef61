"""The rounds of a scripted T&T battle, and a split of adds, as YAML."""

from dataclasses import replace

from bot.files.keys import ABSENT, Keys, Many, Unread, key
from bot.files.values import Dice, Name, Text, Whole
from bot.files.yaml_tree import Node
from rules import names
from rules.notation.options import read_defence
from rules.notation.reading import Reading
from rules.tnt.actions import Adds, Order, PlayScript, Surrender
from rules.tnt.model import Deed, Handful
from rules.tnt.turn.splits import ATTACKING

_DEEDS: tuple[Deed, ...] = ("attack", "shoot", "pursue", "cast", "stunt", "use")


class AddsKeys(Keys):
    attack: Whole | None = None
    damage: Whole | None = None
    defend: Unread = key(ABSENT, "defend", "defence", "defense")  # a number, a line, or adds by foe

    def adds(self) -> Adds:
        if self.defend.is_mapping:
            adds = Adds(against=tuple((foe.read(names.clean), points.number()) for foe, points in self.defend.pairs()))
        else:
            adds = self.defend.read(read_defence) if self.defend else Adds()
        return replace(adds, attack=self.attack, damage=self.damage)


class HandKeys(Keys):
    """Dice that were rolled by hand, and what goes with a roll."""

    level: Whole | None = None
    roll: Dice | None = None
    damage_roll: Dice | None = None
    speed_roll: Dice | None = None

    def hand(self) -> Handful:
        return Handful(self.roll, self.damage_roll, self.speed_roll)


class OrderKeys(HandKeys):
    who: Name = key(like="Brion")
    attack: Many[Name] = ()
    shoot: Many[Name] = ()
    pursue: Many[Name] = ()
    cast: Text = ""
    stunt: Text = ""
    use: Text = ""
    target: Many[Name] = ()
    attribute: Text = ""
    adds: AddsKeys = AddsKeys()
    cost: Whole | None = None
    points: Whole | None = None
    say: Text = ""


class RoundKeys(Keys):
    orders: Many[OrderKeys] = ()
    flee: Name | None = None
    surrender: Name | None = None


def read_round(node: Node, reading: Reading) -> PlayScript | Surrender:
    keys = RoundKeys.read(node)
    if not keys.surrender:
        return PlayScript(tuple(_order(order, reading) for order in keys.orders), keys.flee)
    if keys.has("orders", "flee"):
        raise node.error("a surrender ends the battle at once. Give it a round of its own.")
    return Surrender(keys.surrender)


def _order(keys: OrderKeys, reading: Reading) -> Order:
    deeds = [deed for deed in _DEEDS if keys.has(deed)]
    if len(deeds) > 1:
        raise keys.node.error(f"an order is one action, and this has {' and '.join(deeds)}. Keep one.")
    deed = deeds[0] if deeds else "hold"
    aimed = deed if deed in ATTACKING else "target"
    first, *others = getattr(keys, aimed) or [None]
    if others and deed not in ("cast", "use"):
        raise keys.at(aimed).error("only a spell or an item has several targets. Name one, like attack: Leader.")
    if keys.target and deed not in ("cast", "stunt", "use"):
        raise keys.at("target").error(
            "target goes with cast, stunt or use. Otherwise name the foe, like attack: Leader."
        )
    if keys.has("points") and deed != "cast":
        raise keys.at("points").error("points goes with cast, like cast: Poor Baby. Otherwise leave it out.")
    if deed == "stunt" and not keys.attribute:
        raise keys.node.error("attribute is missing. Like this: attribute: DEX")
    for name, needs in (("cost", "cast"), ("attribute", "stunt")):
        if keys.has(name) and deed != needs:  # not refused, since a released version took such files
            reading.remark(f"Line {keys.at(name).line}: {name} goes with {needs}, so it was not used.")
    return keys.make(
        Order,
        deed=deed,
        target=first,
        other_targets=tuple(others),
        item=keys.use,
        spell=keys.cast,
        adds=keys.adds.adds(),
        hand=keys.hand(),
    )
