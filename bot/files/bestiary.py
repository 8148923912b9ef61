"""The bestiary that ships with Fracas, and the count of a creature that a file names."""

from functools import cache
from importlib.resources import files
from typing import Annotated

from bot.files.keys import Keys, Many, Switch, Text, amount, key, typed
from bot.files.yaml_tree import Node, parse
from rules.bestiary import Beast, Bestiary
from rules.errors import Invalid, quoted
from rules.notation.hit_dice import read_hit_dice
from rules.notation.reading import Reading
from rules.plurals import is_plural, plural


class BeastKeys(Keys):
    halves: Annotated[int, typed(read_hit_dice)] = key(..., "hd", like="2")
    plural: Text = ""
    undead: Switch = False
    aliases: Many[Text] = key((), "also")


@cache
def bestiary() -> Bestiary:
    document = parse(files("bot.files").joinpath("bestiary.yaml").read_bytes(), "creatures: {orc: 1}")
    return Bestiary(
        _beast(name.text(), entry, is_person=part.text() == "people")
        for part, entries in document.pairs()
        for name, entry in entries.pairs()
    )


def head_count(name: str, count: Node, reading: Reading) -> int:
    """One, unless a count is given or the name shows that it was forgotten."""
    if not count and is_plural(name) and (name.islower() or bestiary().find(name)):
        raise Invalid(f"how many is {quoted(name)}? Give the name alone and a count, like count: 6.")
    return amount(count, f"number of {name}", reading) if count else 1


def _beast(name: str, entry: Node, *, is_person: bool) -> Beast:
    if not entry.is_mapping:
        return Beast(name, plural(name), entry.read(read_hit_dice), is_person=is_person)
    keys = BeastKeys.read(entry)
    return keys.make(Beast, name=name, plural=keys.plural or plural(name), is_person=is_person)
