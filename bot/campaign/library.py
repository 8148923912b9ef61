"""What a GM prepares on a server: their own monsters and gear, and their encounters. No one else may see either."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from bot.files.keys import ABSENT, Keys, Unread
from bot.files.yaml_tree import Node, check_size, decode, dump, parse
from bot.runner import Transaction
from bot.storage import encounters, library
from bot.storage.encounters import Encounter
from bot.storage.library import LibraryRow
from rules import limits, names
from rules.bestiary import Beast, name_key
from rules.dice import RandomDice
from rules.errors import Ambiguous, Invalid, Refusal, quoted
from rules.library import Entry, Library, Monster
from rules.notation.goods import read_goods
from rules.notation.library_entries import EXAMPLES, read_entry, with_gear_of, write_entry
from rules.notation.pasted import as_entries, read_stored_entry
from rules.notation.reading import Reading

MOST_ENTRIES = 500  # for one user on one server
MOST_TEXT = 100_000  # characters in all of them
EMPTY = "Your library is empty. Add to it, like /library add entry: snark HD 3"

# For each class of `Entry`, the name of its kind, which is shown and also stored.
KINDS = {
    "Beast": "d6 monster",
    "Monster": "T&T monster",
    "Weapon": "weapon",
    "Armor": "armour",
    "Spell": "spell",
    "Item": "item",
}


def row_of(entry: Entry) -> LibraryRow:
    kind = KINDS[type(entry).__name__]
    return LibraryRow(kind=kind, name_key=name_key(entry.name), name=entry.name, text=write_entry(entry))


def check_room(entries: int, characters: int) -> None:
    limits.check(entries, MOST_ENTRIES, "entries in a library")
    limits.check(characters, MOST_TEXT, "characters in a library")


def titles(rows: Sequence[LibraryRow]) -> list[str]:
    """The entries' names, with the kind where a name has two."""
    uses = Counter(row.name_key for row in rows)
    return [f"{row.name} ({row.kind})" if uses[row.name_key] > 1 else row.name for row in rows]


async def library_rows(tx: Transaction) -> tuple[LibraryRow, ...]:
    return await library.owned(tx.connection, tx.actor.owner)


async def add_entries(tx: Transaction, rows: Sequence[LibraryRow]) -> list[LibraryRow]:
    """All of them or none. Gives the entries that they have replaced."""
    new = {row.key: row for row in rows}
    old = {row.key: row for row in await library.owned(tx.connection, tx.actor.owner)}
    after = (old | new).values()
    check_room(len(after), sum(len(row.text) for row in after))
    await library.save(tx.connection, tx.actor.owner, new.values())
    return [row for key, row in old.items() if new.get(key, row) != row]


async def remove_entry(tx: Transaction, typed: str) -> LibraryRow:
    rows = await library.owned(tx.connection, tx.actor.owner)
    if not rows:
        raise Invalid(EMPTY)
    row = rows[names.find(typed, titles(rows), "library entry")]
    await library.remove(tx.connection, tx.actor.owner, [row])
    return row


_EXAMPLE = "library: [snark HD 3, zweihander 6D+2]"
_YAML = re.compile(r"""(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:-\s|---|%YAML|[\[{]|["']?library["']? *:)""", re.IGNORECASE)
_COMMENT = re.compile(r"\s*#(?:\s|#|$)")  # "#App: 1-2" is part of a stat block


class LibraryKeys(Keys):
    library: Unread = ABSENT


def read_library(data: bytes, reading: Reading) -> list[LibraryRow]:
    text = decode(data)
    if not _YAML.match(text):
        limits.check(len(text), limits.ROSTERS, "characters in a file's entries")
        entries = as_entries(text, reading)
        return _rows(_plain_items(entries, with_gear_of(entries.splitlines(), reading.library)), reading)
    document = parse(data, _EXAMPLE)
    if document.is_mapping:
        document = LibraryKeys.read(document).library
    return _rows([item.rejoined() for item in document.items() if item], reading)


def read_line(text: str, reading: Reading) -> LibraryRow:
    """An export of an earlier release may have a monster that is no notation. Its draft is a warning."""
    limits.check(len(text), limits.LINE, "characters in an entry")
    entry = read_stored_entry(text, reading)
    if isinstance(entry, Beast | Monster):
        reading.remark_on_entry(entry)
    return row_of(entry)


def read_typed_line(text: str, reading: Reading) -> LibraryRow:
    """As `read_line`, by way of a draft where the text needs one."""
    return read_line(as_entries(text, reading), reading)


def write_library(rows: Sequence[LibraryRow]) -> str:
    return dump(LibraryKeys.write(library=[row.text for row in rows]), one_a_line=True)


def _rows(items: list[Node], reading: Reading) -> list[LibraryRow]:
    """A monster may carry gear that is given anywhere in the same text."""
    if not items:
        raise Invalid(f"There is no entry in that. Give one on each line, like these: {EXAMPLES}")
    texts = [item.text() for item in items]
    check_room(len(items), sum(map(len, texts)))
    together = replace(reading, library=with_gear_of(texts, reading.library))
    found: dict[tuple[str, str], tuple[LibraryRow, int]] = {}
    for item in items:
        row = item.read(lambda text: read_line(text, together))
        first, line = found.setdefault(row.key, (row, item.line))
        if first != row:
            raise item.error(f"{quoted(row.name)} is also on line {line}, with other figures. Keep one of the two.")
    return [row for row, _ in found.values()]


def _plain_items(text: str, library: Library) -> list[Node]:
    """Each line is an entry. Where some line is not, the lines between two blank ones are one stat block."""
    paragraphs = _paragraphs(text)
    check_room(len(paragraphs), sum(len(line.text()) for lines in paragraphs for line in lines))
    items = []
    for lines in paragraphs:
        block = Node(lines[0].line, "\n".join(line.text() for line in lines))
        are_entries = [_is_entry(line, library) for line in lines]
        is_list = all(are_entries) or (any(are_entries) and not _is_entry(block, library))
        items += lines if is_list else [block]
    return items


def _paragraphs(text: str) -> list[list[Node]]:
    lines = [Node(number, line) for number, line in enumerate(text.split("\n"), 1) if not _COMMENT.match(line)]
    return [list(run) for has_words, run in groupby(lines, lambda line: bool(str(line.value).strip())) if has_words]


def _is_entry(node: Node, library: Library) -> bool:
    try:
        read_entry(node.text(), Reading(library=library))
    except Refusal:
        return False
    return True


MOST_ENCOUNTERS = 200  # for one user on one server
MOST_LOOT = 1_000  # characters


async def encounter_titles(tx: Transaction) -> list[str]:
    return list((await encounters.titles(tx.connection, tx.actor.owner)).values())


async def save_encounter(tx: Transaction, name: str, scenario: str, intro: str = "", loot: str = "") -> bool:
    """Whether it replaced one of the same name."""
    check_size(len(scenario.encode()))
    encounter = Encounter(scenario, names.narration(intro), loot.strip())
    limits.check(len(encounter.loot), MOST_LOOT, "characters of loot")
    read_goods(encounter.loot, Reading(RandomDice(Random(0))))  # so that it is not the award that is refused
    key = names.key(name)
    known = await encounters.titles(tx.connection, tx.actor.owner)
    limits.check(len({*known, key}), MOST_ENCOUNTERS, "encounters for one user on a server")
    await encounters.save(tx.connection, tx.actor.owner, key, name, encounter)
    return key in known


async def find_encounter(tx: Transaction, typed: str) -> Encounter:
    key = names.key(await _title(tx, typed))
    return await encounters.find(tx.connection, tx.actor.owner, key) or Encounter("")


async def remove_encounter(tx: Transaction, typed: str) -> str:
    title = await _title(tx, typed)
    if names.key(title) != names.key(typed):
        raise Ambiguous(f"To delete an encounter, give its whole name, like name: {title}.")
    await encounters.remove(tx.connection, tx.actor.owner, names.key(title))
    return title


async def _title(tx: Transaction, typed: str) -> str:
    titles = await encounter_titles(tx)
    return titles[names.find(typed, titles, "saved encounter")]
