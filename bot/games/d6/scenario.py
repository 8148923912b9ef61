"""The d6 system's scenario files, with the keys by which an export resumes in mid-round."""

from dataclasses import replace
from typing import Annotated, Any, get_args

from bot.files.bestiary import bestiary, head_count
from bot.files.keys import (
    ABSENT,
    Dice,
    Keys,
    Many,
    Name,
    Notes,
    Positive,
    ScenarioKeys,
    Switch,
    Text,
    Unread,
    Value,
    Whole,
    at_most,
    check_rosters,
    faces,
    for_each_side,
    key,
    one_of,
    typed,
    within,
)
from bot.files.yaml_tree import Node
from bot.games.d6.text import side_lines
from bot.games.game import HouseRules
from bot.text.markup import Markup
from rules import limits, names
from rules.campaign.goods import MOST
from rules.d6 import Battle, Front, Hero, Side, Troop
from rules.d6.actions import FrontOrders, PlayRound
from rules.d6.effects import EFFECTS
from rules.d6.lookup import all_former_names
from rules.d6.model import (
    DEFAULT_MORALE,
    Clash,
    Effect,
    Exit,
    Fallen,
    Fate,
    FormerName,
    Idea,
    Label,
    Plan,
    What,
    hit_dice,
)
from rules.d6.settling import check_pick
from rules.d6.setup import check, check_hero, check_undecided, merged, set_up
from rules.dice import Faces
from rules.notation.fights import Roster, front_of, read_troops
from rules.notation.hit_dice import read_hit_dice
from rules.notation.options import read_rolls, read_switch
from rules.notation.reading import Reading
from rules.notation.sheet_fields import read_class
from rules.notation.sheets import read_hero
from rules.notation.sides import troop_side_name

Large = Annotated[int, within(1, 10**9)]  # a whole side's hit dice


def _effect(node: Node) -> Effect | None:
    if names.key(node.text("none")) in ("none", "null"):
        return None
    return node.read(lambda typed: EFFECTS[names.find(typed, EFFECTS, "effect")])


def _made(model: type[Keys], cls: type) -> Value:
    return Value(lambda node: model.read(node).make(cls), model.write)


class LabelKeys(Keys):
    name: Name = key(like="blinded")
    rounds: Positive | None = None


def _label(node: Node) -> Label:
    return LabelKeys.read(node).make(Label) if node.is_mapping else Label(node.read(names.clean))


class FormerNameKeys(Keys):
    name: Text = key(like="orcs")
    what: Annotated[What, one_of(get_args(What))] = key(..., "was", like="troop")
    fate: Annotated[Fate, one_of(get_args(Fate))] = key(like="fell")
    new_name: Text = key("", "now")


class FallenKeys(Keys):
    name: Name = key(like="orc")
    halves: Positive = key(like="2")
    count: Positive = key(..., "count", "number", like="2")


Pick = Annotated[Effect | None, Value(_effect, lambda effect: effect or "none")]
Picks = Annotated[tuple[Pick, Pick], for_each_side("[strike, null]")]
Labels = Annotated[
    Many[Annotated[Label, Value(_label, LabelKeys.write)]],
    at_most(limits.CONDITIONS, "labels on one hero or kind of troop"),
]
FormerNames = Many[Annotated[FormerName, _made(FormerNameKeys, FormerName)]]


def _words(node: Node) -> str:
    """With their line breaks, and any quotation marks."""
    with node.blame():
        return names.narration(node.value if isinstance(node.value, str) else node.text(""))


class IdeaKeys(Keys):
    hero: Name = key(like="Anselm")
    words: Annotated[str, Value(_words)] = ""
    effect: Pick = None


class SoFarKeys(Keys):
    """Of a side, for morale and the end report."""

    lost: Whole = 0
    bloodied: Switch = False
    halved: Switch = False
    left: Annotated[Exit, one_of(get_args(Exit))] | None = None
    defeated: Annotated[int, within(0, 10**9)] = 0
    fallen: Many[Annotated[Fallen, _made(FallenKeys, Fallen)]] = ()
    ideas: Annotated[Many[Annotated[Idea, _made(IdeaKeys, Idea)]], at_most(limits.HEROES + 1, "ideas a side")] = ()


class ClashKeys(Keys):
    """Dice that are rolled and not yet settled."""

    rolls: Annotated[tuple[Dice, Dice], for_each_side("[[6, 3, 2, 1], [6]]")] = key(like="[[6, 3, 2, 1], [6]]")
    totals: Annotated[tuple[Large, Large], for_each_side("[12, 3]")] = key(..., "hd", like="[12, 3]")
    divisor: Large = key(like="3")
    multiplier: Large | None = None
    sitting_out: Annotated[tuple[Whole, Whole], for_each_side("[1, 0]")] = (0, 0)
    by_hand: Switch = False
    picks: Picks = key((None, None), "effects")

    def clash(self, front: Front) -> Clash:
        first, second = self.rolls
        if front.decided or not all(1 <= len(rolled) <= limits.DICE for rolled in self.rolls):
            raise self.node.error(
                f"a round that waits needs two sides that stand, with 1 to {limits.DICE:,} dice each."
            )
        for side, pick in enumerate(self.picks):
            if pick:
                with self.blame("picks"):
                    check_pick(front, side, pick)
        plan = Plan(self.divisor, (len(first), len(second)), self.sitting_out)
        return self.make(Clash, plan=plan, multiplier=self.multiplier or self.divisor)


_SIDES = "[{name: Orcs, troops: 12 orcs}, {name: Kobolds, troops: 6 kobolds}]"


def _morale(node: Node) -> int | None:
    if any(map(str.isdecimal, node.text())):
        return node.number()
    return DEFAULT_MORALE if node.read(read_switch) else None


Morale = Annotated[int | None, Value(_morale)]  # a score, or a switch
HitDice = Annotated[int, typed(read_hit_dice, hit_dice)]
DiceOrNone = Annotated[Faces | None, Value(lambda node: faces(node) if node else None)]


class OptionKeys(Keys):
    round: Positive = 1
    divisor: Whole | None = None
    multiplier: Whole | None = None
    morale: Morale = None
    under_way: Switch = False
    falls: Many[Text] = ()
    former_names: FormerNames = ()


class TroopKeys(Keys):
    name: Name = key(like="orcs")
    single: Name = ""
    count: Unread = key(ABSENT, "count", "number")  # a number or dice
    halves: HitDice | None = key(None, "hd")
    wounds: HitDice = key(0, "lost_hd")
    out: Whole = key(0, "sitting_out")
    undead: Switch | None = None
    assumed: Switch | None = None
    like: Name = ""
    notes: Notes = ()
    labels: Labels = key((), "conditions")


class HeroKeys(Keys):
    role: Annotated[str, typed(read_class)] = key(..., "class", like="cleric")
    level: Whole = key(like="3")
    hp: Whole = key(like="14")
    max_hp: Whole | None = None
    xp: Annotated[int, within(0, MOST)] = 0
    notes: Notes = key((), "notes", "note")

    def hero(self, name: str, **others: Any) -> Hero:
        hero = self.make(Hero, name=name, max_hp=self.hp if self.max_hp is None else self.max_hp, **others)
        with self.blame("hp"):
            check_hero(hero)
        return hero


class NameKeys(Keys):
    name: Name = key(like="Anselm")


class HeroInBattleKeys(HeroKeys, NameKeys):
    npc: Switch | None = None
    earlier: Whole = key(0, "defeated")
    granted: Many[Pick] = ()
    late: Switch = False
    labels: Labels = key((), "conditions")


class SideKeys(Keys):
    """A troop is a line or `TroopKeys`, and a hero a line or `HeroInBattleKeys`."""

    name: Name = ""
    home: Switch | None = None
    morale: Morale = None
    troops: Annotated[Many[Unread], at_most(limits.TROOPS // 10, "lines of troops a side")] = ()
    heroes: Annotated[Many[Unread], at_most(limits.HEROES, "heroes a side")] = ()
    non_combatants: Whole = 0
    for_players: Switch = False
    so_far: SoFarKeys | None = None


class FrontKeys(Keys):
    name: Name = ""
    sides: Annotated[tuple[Unread, Unread], for_each_side(_SIDES)] = key(like=_SIDES)
    waiting: ClashKeys | None = None


class OrderKeys(Keys):
    rolls: Unread = ABSENT  # a pair, or a line
    divisor: Whole | None = None
    multiplier: Whole | None = None
    effects: Picks = (None, None)
    morale_rolls: Annotated[tuple[DiceOrNone, DiceOrNone], for_each_side("[[3, 4], null]")] = (None, None)


class RoundKeys(OrderKeys):
    fronts: Many[OrderKeys] = ()


def read_battle(top: ScenarioKeys, house_rules: HouseRules, reading: Reading) -> Battle:
    """A file speaks for itself: the server's morale switch does not touch it."""
    options = OptionKeys.read(top.options)
    for name in ("falls", "former_names"):
        if options.has(name) and not options.under_way:
            raise options.at(name).error(f"{name} goes with under_way: true, as in an export. Otherwise leave it out.")
    if top.fronts and top.sides:
        raise top.sides.error("give sides or fronts, not both. Each front has sides of its own.")
    listed = [*map(FrontKeys.read, top.fronts)] or [FrontKeys.model_construct(sides=top.pair_of_sides(_SIDES))]
    sides = [[*map(SideKeys.read, keys.sides)] for keys in listed]
    check_rosters(item for pair in sides for keys in pair for item in (*keys.troops, *keys.heroes))
    fronts = tuple(_front(keys, pair, options, reading) for keys, pair in zip(listed, sides, strict=True))
    battle = options.make(Battle, fronts=fronts)
    with top.blame("fronts" if top.fronts else "sides"):
        if not options.under_way:
            return set_up(battle)
        check(battle)
        check_undecided(battle)
    return battle


def read_round(node: Node, reading: Reading) -> PlayRound:
    """Leaders make no default pick in a script."""
    keys = RoundKeys.read(node)
    if not keys.fronts:
        return PlayRound((_orders(keys, reading),))
    for name in ("rolls", "effects", "morale_rolls"):
        if keys.has(name):
            raise keys.at(name).error(f"in a round with fronts, {name} goes inside each front's entry.")
    return keys.make(PlayRound, fronts=tuple(_orders(front, reading) for front in keys.fronts))


def battle_data(state: Battle, house: bool) -> dict[str, Any]:
    options = OptionKeys.write(state, under_way=True, former_names=tuple(dict.fromkeys(all_former_names(state))))
    fronts = tuple(map(_front_data, state.fronts))
    if len(fronts) == 1 and fronts[0].keys() == {"sides"}:
        return ScenarioKeys.write(system="d6", options=options, **fronts[0])
    return ScenarioKeys.write(system="d6", options=options, fronts=fronts)


def with_house_rules(state: Battle, house_rules: HouseRules) -> Battle:
    return replace(state, fronts=tuple(front_with_house_rules(front, house_rules) for front in state.fronts))


def front_with_house_rules(front: Front, house_rules: HouseRules) -> Front:
    """Where the server has morale on, a side that gives no score has the usual one."""
    score = DEFAULT_MORALE if house_rules.get("morale") else None
    first, second = (replace(side, morale=side.morale or score) for side in front.sides)
    return replace(front, sides=(first, second))


def summary(state: Battle, markup: Markup) -> list[str]:
    return [line for front in state.fronts for side in front.sides for line in side_lines(side, markup)]


def _front(keys: FrontKeys, sides: list[SideKeys], options: OptionKeys, reading: Reading) -> Front:
    front = replace(front_of(*(_side(side, options, reading) for side in sides)), name=keys.name)
    return replace(front, clash=keys.waiting.clash(front)) if keys.waiting else front


def _side(keys: SideKeys, options: OptionKeys, reading: Reading) -> Side:
    rosters = []
    standing = 0
    for item in keys.troops:
        rosters.append(read_roster(item, reading, under_way=options.under_way))
        standing += sum(troop.count for troop in rosters[-1].troops)
        item.check_limit(standing, limits.TROOPS, "troops a side")
    listed = tuple(troop for roster in rosters for troop in roster.troops)
    troops = listed if options.under_way else merged(listed)
    if not (troops or keys.heroes or keys.so_far or keys.for_players):
        raise keys.node.error("there is nobody on this side. Give it troops, like troops: 12 orcs.")
    tagged = next((roster.morale for roster in rosters if roster.morale), options.morale)
    side = (keys.so_far or SoFarKeys()).make(
        Side,
        name=keys.name or (troop_side_name(troops) if troops else "Heroes"),
        troops=troops,
        heroes=tuple(_hero(item.rejoined(), reading) for item in keys.heroes),
        home=any(roster.home for roster in rosters) if keys.home is None else keys.home,
        morale=keys.morale if keys.has("morale") else tagged,
        non_combatants=keys.non_combatants + sum(roster.non_combatants for roster in rosters),
        for_players=keys.for_players,
    )
    if strangers := {idea.hero for idea in side.ideas} - {hero.name for hero in side.heroes if hero.hp}:
        raise keys.node.error(f"{min(strangers)} has an idea, but is no hero who stands on this side. Take it out.")
    with keys.node.blame():
        check(Battle((Front((side, Side(""))),)))
    return side


def read_roster(node: Node, reading: Reading, *, under_way: bool) -> Roster:
    node = node.rejoined()
    if not node.is_mapping:
        return node.read(lambda text: read_troops(text, bestiary(), reading))
    keys = TroopKeys.read(node)
    # An export leaves out what the bestiary has, and must mean the same whatever the library now says.
    own = None if under_way else reading.library.bestiary.find(keys.name)
    beast = own or bestiary().find(keys.name)
    with keys.blame("name"):
        count = head_count(keys.name, keys.count, reading)
    if not (halves := keys.halves or (beast and beast.halves)):
        raise node.error("hd is missing. Like this: hd: 2")
    troop = keys.make(
        Troop,
        count=count,
        halves=halves,
        undead=bool(beast and beast.undead) if keys.undead is None else keys.undead,
        assumed=not (keys.halves or own) if keys.assumed is None else keys.assumed,
        notes=(*(beast.notes if beast else ()), *keys.notes),
        out=max(0, min(count, keys.out)),
    )
    return Roster((troop,))


def troop_data(troop: Troop) -> dict[str, Any]:
    beast = bestiary().find(troop.name)
    usual = beast is not None and troop.assumed and beast.halves == troop.halves
    return TroopKeys.write(
        troop,
        halves=None if usual else troop.halves,
        undead=troop.undead if troop.undead or (beast and beast.undead) else None,
        assumed=True if troop.assumed and not usual else None,
    )


def _hero(node: Node, reading: Reading) -> Hero:
    if not node.is_mapping:
        return node.read(lambda text: read_hero(text, reading))
    keys = HeroInBattleKeys.read(node)
    granted = tuple(filter(None, keys.granted))
    return keys.hero(keys.name, reserved=keys.npc is True, offered=keys.npc is False, granted=granted)


def _orders(keys: OrderKeys, reading: Reading) -> FrontOrders:
    rolls = None
    if isinstance(keys.rolls.value, str):
        rolls, *others = keys.rolls.read(read_rolls)
        if others:
            line = keys.rolls.line
            reading.remark(f"Line {line}: only the first front's dice were used. Give each its own, under fronts.")
    elif keys.rolls:
        first, second = keys.rolls.pair("[[6, 3, 2, 1], [6]]")
        rolls = faces(first), faces(second)
    return keys.make(FrontOrders, rolls=rolls, effects=keys.effects)


def _front_data(front: Front) -> dict[str, Any]:
    clash = front.clash
    waiting = clash and ClashKeys.write(clash, divisor=clash.plan.divisor, sitting_out=clash.plan.sitting_out)
    return FrontKeys.write(front, sides=tuple(map(_side_data, front.sides)), waiting=waiting)


def _side_data(side: Side) -> dict[str, Any]:
    return SideKeys.write(
        side,
        home=side.home or None,
        troops=tuple(map(troop_data, side.troops)),
        heroes=tuple(map(_hero_data, side.heroes)),
        so_far=SoFarKeys.write(side) or ({"lost": 0} if side.beaten else None),  # a side with nobody needs one
    )


def _hero_data(hero: Hero) -> dict[str, Any]:
    played = hero.player is not None or hero.offered
    return HeroInBattleKeys.write(hero, npc=False if played else hero.reserved or None)
