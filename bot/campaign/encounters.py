"""Encounters saved by name. They are their author's own, since they may hold what players must not see."""

from random import Random

from bot.files.yaml_tree import check_size
from bot.runner import Transaction
from bot.storage import encounters
from bot.storage.encounters import Encounter
from rules import limits, names
from rules.dice import RandomDice
from rules.errors import Ambiguous
from rules.notation.goods import read_goods
from rules.notation.reading import Reading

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
