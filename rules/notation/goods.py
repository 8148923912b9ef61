"""Gold and items as people type them: "3d6*10 gold, 2 torches, broadsword", and in an edit "gold -20"."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.campaign.goods import Goods, added, counted, give_up, receive, weapon_as_item
from rules.characters import Character
from rules.dice import ScriptedDice
from rules.dice.rolls import roll
from rules.errors import Ambiguous, Invalid, Refusal, quoted
from rules.notation.dice import read_expression
from rules.notation.gear import ROLL, with_its_gear
from rules.notation.groups import ATTRIBUTE
from rules.notation.lists import read_item, write_item
from rules.notation.numbers import AMOUNT, DICE, GROUPED, NUMBER, is_dice
from rules.notation.reading import Reading
from rules.notation.sheets import read_changes
from rules.notation.text import clauses, plain_marks
from rules.plurals import is_plural
from rules.tnt.armory import gear_key
from rules.tnt.effects.items import item_key
from rules.tnt.sheet import Item

_COIN = r"(?:gp|g\.p\.|gold(?: pieces?| coins?)?|pieces? of gold)"
_EACH = r"(?P<each> each| apiece| per (?:person|head|member|character))?"
_SUM = rf"(?:[-+] ?)?(?:{AMOUNT}|{GROUPED}|\(?\d[\dd()+*x× -]*?)"
_GOLD = tuple(
    re.compile(rf"{form}\.?", re.IGNORECASE)
    for form in (
        rf"(?P<sum>{_SUM}) ?{_COIN}{_EACH}",
        rf"{_COIN}:? ?(?P<sum>{_SUM})(?: ?{_COIN})?{_EACH}",
    )
)
_BARE_SUM = re.compile(rf"(?!\d+d\b)(?P<sum>{AMOUNT}){_EACH}\.?", re.IGNORECASE)
_UNIT = re.compile(rf" ?(?:{_COIN}|ap|xp)\.?$", re.IGNORECASE)
# "And" parts two things where one is gold or the second has a count, and not in "flint and steel".
_AND = re.compile(r"(?:(?<=\bgold)|(?<=gp)|(?<=pieces)|(?<=coins)) (?:and|&|plus) | (?:and|&|plus) (?=an? |\d)", re.I)
_ROLLED_COUNT = re.compile(rf"({DICE}) (.+)", re.IGNORECASE)
_ITEMS = re.compile(r"(?:items?|gear|equipment|inventory):\s*", re.IGNORECASE)
_SIGNED = re.compile(r"([-+]) ?([\d(d].*)")
_SIGNED_FIGURE = re.compile(rf"(?:ap|xp|hp|level|{ATTRIBUTE}):? ?[-+] ?{NUMBER}", re.IGNORECASE)


def read_amount(text: str, what: str, reading: Reading) -> int:
    """A number as it is, or dice. Dice that roll under 0 come to nothing, unless they were asked to take away."""
    typed = re.sub(r"^([-+]) +", r"\1", _UNIT.sub("", plain_marks(text).strip()))
    if re.fullmatch(rf"[-+]?{GROUPED}", typed):
        typed = re.sub(r"[,.' ]", "", typed)
    if not is_dice(typed):
        return roll(read_expression(typed), ScriptedDice([])).total  # a sum, like 3*10
    amount = reading.settle(typed, what)
    return min(0, amount) if typed.startswith("-") else max(0, amount)


def read_goods(text: str, reading: Reading) -> Goods:
    """A list of gold and items. Any count may be dice, and a number alone is gold."""
    goods, gold_each = read_awarded_goods(text, reading)
    return added(goods, Goods(gold_each), "That list")


def read_awarded_goods(text: str, reading: Reading) -> tuple[Goods, int]:
    """The goods, and apart from them the gold that is for everyone, as "50 gp each" is."""
    gold = gold_each = 0
    items: list[Item] = []
    for thing in _things(text):
        found = _gold(thing) or _BARE_SUM.fullmatch(thing)
        amount = read_amount(found["sum"], "gold", reading) if found else 0
        if amount < 0 or thing.startswith("-"):
            raise Invalid(f"{quoted(thing)} is less than nothing. List what there is, like 100 gold, 2 torches.")
        if not found:
            items += _items(thing, reading)
        elif found["each"]:
            gold_each += amount
        else:
            gold += amount
    return added(Goods(), Goods(gold, tuple(items)), "That list"), gold_each


def write_goods(goods: Goods) -> list[str]:
    return [*([f"{goods.gold:,} gold"] if goods.gold else []), *map(write_item, goods.items)]


def read_edit(text: str, character: Character, reading: Reading) -> Character:
    """As `read_changes`, where `gold -20` and `items: -1 torch` change a sheet by that much."""
    typed = plain_marks(text)
    sums = [found["sum"] for found in map(_gold, clauses(typed)) if found]
    if len({amount.startswith(("+", "-")) for amount in sums}) > 1:
        raise Ambiguous("That both sets the gold and changes it. Give one, like gold 80, or gold -20.")
    lines = []
    adjusted = character
    for line in typed.splitlines():
        adjusted, rest = _adjusted(adjusted, line, reading)
        lines.append(rest)
    if adjusted != character and not any(lines):
        return adjusted
    try:
        return read_changes("\n".join(lines), adjusted, reading)
    except Refusal:
        if signed := next(filter(_SIGNED_FIGURE.fullmatch, clauses(typed)), None):
            raise Invalid(
                f"I cannot use {quoted(signed)}: only gold and items change by an amount. "
                "Give the new figure, like ST 23, CON 9/14 or hp 5/8."
            ) from None
        raise


def _things(text: str) -> Iterable[str]:
    for clause in clauses(plain_marks(text)):
        listed = re.sub(rf"(?i)^(?:{_ITEMS.pattern}|spares?:\s*)", "", clause)
        is_one_thing = re.search(r'[("“]', listed.partition(" and ")[0])
        yield from [listed] if is_one_thing else filter(None, _AND.split(listed.removeprefix("and ")))


def _gold(text: str) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(text) for form in _GOLD)), None)


def _adjusted(character: Character, line: str, reading: Reading) -> tuple[Character, str]:
    """The character after the line's signed clauses, and the rest of the line."""
    rest = []
    label = ""  # of the list of items, until the first clause that stays has taken it
    among_items = False
    parts = clauses(line)
    for place, clause in enumerate(parts):
        if re.match(r"(d6 )?notes?:", clause, re.IGNORECASE):
            rest += parts[place:]
            break
        if found := _ITEMS.match(clause):
            label, clause, among_items = found[0], clause[found.end() :], True
        gold = _gold(clause)
        signed = _SIGNED.fullmatch(gold["sum"] if gold else clause)
        if gold and signed:
            character = receive(character, Goods(read_amount(signed[0], "gold", reading)))
        elif signed and signed[1] == "-" and among_items:
            character, _ = give_up(character, Goods(items=_items(signed[2], reading)))
        elif signed and among_items and _is_a_count(character, signed[2]):
            character = receive(character, Goods(items=_items(signed[2], reading)))
        else:
            rest.append(label + clause)
            label = ""
    return character, line if len(rest) == len(parts) else ", ".join(rest)


def _is_a_count(character: Character, text: str) -> bool:
    """ "+2 torches" is two more torches, and "+1 sword" is the name of a sword."""
    name = read_item(text).name
    return is_plural(name) or any(item_key(item.name) == item_key(name) for item in character.items)


def _items(clause: str, reading: Reading) -> tuple[Item, ...]:
    """One kind, or none if its dice roll 0. A weapon is named so that it can be told for one without a library."""
    rolled = _ROLLED_COUNT.fullmatch(clause)
    item = read_item(rolled[2] if rolled else clause)
    if rolled:
        item = replace(item, count=read_amount(rolled[1], item.name, reading))
    weapon = item.weapon or (None if item.text else reading.library.weapons.get(gear_key(item.name)))
    if re.fullmatch(ROLL, item.text, re.IGNORECASE):  # "flail (3D+4)"
        weapon = with_its_gear(Item(f"{item.name} {item.text}", item.count)).weapon
    if not item.count:
        return ()
    return (counted(weapon_as_item(weapon), item.count) if weapon else item,)
