"""A T&T turn in a file: a script's orders, and each fighter's foes, split and progress in an export.

A fighter is referred to by name. One that was removed may share its name, so it goes by "removed" and its order.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, get_args

from bot.files.keys import (
    ABSENT,
    Count,
    Dice,
    Keys,
    Many,
    Name,
    Prose,
    Switch,
    Text,
    Unread,
    Whole,
    key,
    one_of,
    typed,
    within,
)
from bot.files.yaml_tree import Node
from bot.games.tnt.saving_rolls import read_call, write_damage
from rules import limits, names
from rules.notation.effects import read_item_effect, read_spell_effect
from rules.notation.gear import read_weapon, write_weapon
from rules.notation.lists import read_item, read_spell, write_item, write_spell
from rules.notation.options import read_defence
from rules.notation.reading import Reading
from rules.tnt import Battle, Fighter, saves
from rules.tnt.actions import Adds, Order, PlayScript, Surrender
from rules.tnt.field import Field, rating
from rules.tnt.model import Deed, Effort, Handful, Links, Move, Proposal, Ruling, Split, Stance
from rules.tnt.sheet import Item, Spell, Weapon
from rules.tnt.turn.engagement import link, spread
from rules.tnt.turn.splits import ATTACKING, restance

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


Narration = Annotated[str, typed(names.narration)]


class UnrolledKeys(HandKeys):
    """An attack that was declared, and is rolled when the turn closes."""

    weapon: Annotated[Weapon, typed(read_weapon, write_weapon)] | None = None
    spell: Annotated[Spell, typed(read_spell, write_spell)] | None = None
    use: Annotated[Item, typed(read_item, write_item)] | None = None
    points: Count = 0
    say: Narration = ""


class MoveKeys(AddsKeys):
    deed: Annotated[Deed, one_of(get_args(Deed))] = key(like="attack")
    target: Many[Unread] = ()
    auto: Switch = False
    unrolled: UnrolledKeys | None = None


class EffortKeys(Keys):
    total: Annotated[int, within(0, 10**9)] = key(like="20")
    what: Name = ""
    faces: Dice = ()
    plus: Whole = 0
    times: Whole = 1
    adds: Whole = 0
    direct: Switch = False
    standing: Switch = False
    by_hand: Switch = False


class ProposalKeys(Keys):
    stunt: Narration = key(like="trip the chief")
    attribute: Unread = key(like="DEX")


class CallKeys(Keys):
    attribute: Unread = key(like="LK")
    level: Whole = 1
    damage: Prose = ""
    armor: Switch = False


class SoFarKeys(Keys):
    order: Whole | None = None  # of joining
    gone: Switch = key(False, "removed")
    fled: Switch = False
    turned: Switch = key(False, "changed_side")
    former_names: Many[Name] = key((), "formerly")
    began: Whole | None = None
    paired: Unread = ABSENT
    acted: MoveKeys | None = None
    contributes: EffortKeys | None = None
    proposes: ProposalKeys | None = None
    ruling: Narration | None = None
    owes: Many[CallKeys] = ()


class SplitKeys(AddsKeys):
    hold: Switch = False
    magic: Switch = False


class PlaceKeys(Keys):
    engaged: Many[Unread] = ()
    aim: Unread = ABSENT
    split: SplitKeys | None = None
    so_far: SoFarKeys | None = None


Placed = tuple[Fighter, PlaceKeys]


def in_joining_order(placed: Sequence[Placed]) -> list[Placed]:
    """A file lists fighters by side, but they strike in the order in which they joined."""
    numbered = []
    for place, (fighter, keys) in enumerate(placed, 1):
        if so_far := keys.so_far:
            fighter = replace(fighter, **so_far.shared_with(Fighter))
        numbered.append((place if not so_far or so_far.order is None else so_far.order, fighter, keys))
    return [(fighter, keys) for _, fighter, keys in sorted(numbered, key=lambda item: item[0])]


def place_all(field: Field, places: Sequence[PlaceKeys], *, under_way: bool) -> None:
    """Read each fighter's place. Any monster that the file leaves without a foe is then paired."""
    field.assigned = {}
    for who, keys in enumerate(places):
        if keys.so_far and keys.so_far.began is not None:
            field.began[who] = keys.so_far.began
    for who, keys in enumerate(places):
        field.engaged.update(link(who, _foe(field, who, item)) for item in keys.engaged)
        if keys.aim and field.fighters[who].monster:
            field.aims[who] = _foe(field, who, keys.aim)
        if keys.split:
            field.change(who, stance=_stance(field, who, keys.split, under_way=under_way))
        if keys.so_far:
            _resume(field, who, keys.so_far)
    spread(field)


def places_data(battle: Battle) -> list[dict[str, Any]]:
    """Each fighter's."""
    sides = [fighter.side for fighter in battle.fighters]
    needs_order = sides != sorted(sides) or any(fighter.gone for fighter in battle.fighters)
    aims, pairings, efforts = dict(battle.aims), dict(battle.assigned), dict(battle.efforts)
    moves = {move.who: _move_data(battle, move) for move in battle.moves}
    proposals = {one.who: ProposalKeys.write(one) for one in battle.proposals}
    rulings = {ruling.who: ruling.what for ruling in battle.rulings[::-1]}
    places = []
    for who, fighter in enumerate(battle.fighters):
        stance = fighter.stance
        split = SplitKeys.write(
            stance,
            attack=None if stance.auto else stance.attack,
            defend=None if stance.auto else _shares_data(battle, stance.against) or stance.defence,
        )
        so_far = SoFarKeys.write(
            fighter,
            order=who + 1 if needs_order else None,
            began=None if battle.began[who] == fighter.life else battle.began[who],
            paired=_reference(battle, pairings.get(who)),
            acted=moves.get(who),
            contributes=EffortKeys.write(efforts[who]) if who in efforts else None,
            proposes=proposals.get(who),
            ruling=rulings.get(who),
            owes=tuple(CallKeys.write(call, damage=write_damage(call)) for other, call in battle.calls if other == who),
        )
        engaged = tuple(_reference(battle, other) for one, other in battle.engaged if one == who)
        places.append(
            PlaceKeys.write(engaged=engaged, aim=_reference(battle, aims.get(who)), split=split, so_far=so_far)
        )
    return places


def _move_data(battle: Battle, move: Move) -> dict[str, Any]:
    """Once a move has been rolled, only its split still counts."""
    unrolled = UnrolledKeys.write(
        move,
        use=Item(move.item, text=move.effect.text if move.effect else "") if move.item else None,
        roll=move.hand.roll,
        damage_roll=move.hand.damage,
        speed_roll=move.hand.speed,
    )
    return MoveKeys.write(
        deed=move.deed,
        target=tuple(_reference(battle, target) for target in move.targets),
        attack=move.split.attack or None,
        damage=move.split.damage or None,
        defend=_shares_data(battle, move.split.defence),
        auto=move.split.auto,
        unrolled=unrolled if move.due else None,
    )


def _shares_data(battle: Battle, shares: Links) -> dict[str | None, int]:
    return {_reference(battle, foe): points for foe, points in shares}


def _reference(battle: Battle, who: int | None) -> str | None:
    if who is None:
        return None
    return f"removed {who + 1}" if battle.fighters[who].gone else battle.fighters[who].name


def _referred_to(field: Field, node: Node) -> int:
    removed = {f"removed {who + 1}": who for who, fighter in enumerate(field.fighters) if fighter.gone}
    return removed[node.text()] if node.text() in removed else node.read(field.find)


def _foe(field: Field, who: int, node: Node) -> int:
    found = _referred_to(field, node)
    if field.fighters[found].side == field.fighters[who].side:
        raise node.error(f"{field.fighters[found].name} is on the same side. Name a foe.")
    return found


def _stance(field: Field, who: int, keys: SplitKeys, *, under_way: bool) -> Stance:
    if not keys.has("attack", "damage", "defend"):
        stance = Stance(auto=True)
    elif under_way:  # its foes may have fallen, or its adds shrunk, since it was set
        against = _shares(field, who, keys.defend) if keys.defend.is_mapping else ()
        defence = sum(points for _, points in against) if against else _points(keys.defend)
        stance = Stance(_points(keys.at("attack")) if keys.attack else 0, defence, against)
    else:
        with keys.node.blame():
            stance = restance(field, who, keys.adds(), field.fighters[who].stance)
    return replace(stance, hold=keys.hold, magic=keys.magic)


def _resume(field: Field, who: int, so_far: SoFarKeys) -> None:
    if so_far.paired and field.fighters[who].monster:
        field.assigned[who] = _foe(field, who, so_far.paired)
    if so_far.acted:
        field.moves[who] = _move(field, who, so_far.acted)
    if so_far.contributes:
        if not (field.house.standard_combat and so_far.acted):
            raise so_far.at("contributes").error(
                "contributes is for one who has acted in standard combat. Leave it out."
            )
        field.efforts[who] = so_far.contributes.make(Effort)
    if so_far.proposes:
        attribute, _ = so_far.proposes.attribute.read(lambda text: rating(field, who, text))
        field.proposals[who] = Proposal(who, so_far.proposes.stunt, attribute)
    if so_far.ruling is not None:
        field.rulings.append(Ruling(who, so_far.ruling))
    for owed in so_far.owes:
        attribute, _ = owed.attribute.read(lambda text: rating(field, who, text))
        with owed.node.blame():
            field.calls.append((who, read_call(attribute, owed.level, owed.damage, armor=owed.armor)))


def _move(field: Field, who: int, keys: MoveKeys) -> Move:
    targets = [_referred_to(field, item) for item in keys.target]
    attack = _points(keys.at("attack")) if keys.attack else 0
    split = Split(attack, keys.damage or 0, _shares(field, who, keys.defend), keys.auto)
    move = Move(who, keys.deed, targets[0] if targets else None, split, other_targets=tuple(targets[1:]))
    return _unrolled(field, move, keys.unrolled) if keys.unrolled else move


def _unrolled(field: Field, move: Move, keys: UnrolledKeys) -> Move:
    with keys.node.blame():
        spell = keys.spell and replace(keys.spell, effect=read_spell_effect(keys.spell.text))
        item, effect = (keys.use.name, read_item_effect(keys.use.text)) if keys.use else ("", None)
    move = replace(move, **keys.shared_with(Move))
    move = replace(move, spell=spell, item=item, effect=effect, hand=keys.hand(), due=True)
    is_melee = move.deed == "attack" and field.house.standard_combat
    is_attack = move.deed in ATTACKING and move.weapon and (move.target is not None or is_melee)
    if not (is_attack or (move.deed == "cast" and move.spell) or (move.deed == "use" and move.effect)):
        raise keys.node.error("an attack that waits needs a target, and a weapon or a spell. Like weapon: spear 3D+1.")
    with keys.node.blame():
        saves.check_level(move.level or 0)
        for rolled in filter(None, (keys.roll, keys.speed_roll)):
            saves.check_roll(rolled)
        if move.spell:
            rating(field, move.who, "INT")
            if not 1 <= move.spell.level <= limits.SPELL_LEVEL:
                raise keys.node.error(f"a spell's level runs from 1 to {limits.SPELL_LEVEL}, like level 1.")
    return move


def _shares(field: Field, who: int, node: Node) -> Links:
    return tuple((_foe(field, who, foe), _points(points)) for foe, points in node.pairs())


def _points(node: Node) -> int:
    if (points := node.number() if node else 0) < 0:
        raise node.error("adds cannot be under 0. Give 0 or more, like attack: 4.")
    return points
