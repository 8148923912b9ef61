"""Everything that reads what users type."""

from random import Random

from bot.battle.scenarios import read_scenario
from bot.campaign.files import read_characters
from bot.campaign.library import read_library
from bot.files.bestiary import bestiary
from rules import RandomDice
from rules.dice import rolls
from rules.library import Library
from rules.notation import dice as grammar
from rules.notation import fights, gear, goods, hit_dice, library_entries, lists, options
from rules.notation import sheets as characters
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Reading

LIBRARY = Library(
    map(
        library_entries.read_entry,
        ["boojum HD 3", "cave troll MR 60, club 4D, armor 6", "zweihander 6D+2", "dragon scale 14 hits"],
    )
)
EDITED = characters.read_character(
    "Al, warrior, ST 12 DEX 13 LK 14 SPD 15 CON 10/30 WIZ 3/9, spear, dirk, leather, buckler, wear 3\n"
    "spells: Zap (cost 2)\ntalents: Swimming 14\nitems: rope, 2 potions (heal 2D)\nd6: level 2 fighter, hp 5/9"
)


def reading():
    return Reading(RandomDice(Random(1)), LIBRARY)


TEXT_READERS = {
    "fight": lambda text: fights.read_fight(text, bestiary(), reading=reading()),
    "side": lambda text: fights.read_arrivals(text, bestiary(), reading()),
    "fighters": lambda text: fights.read_fighters(text, 0, reading()),
    "character": lambda text: read_pasted_character(text, None, reading()),
    "edit": lambda text: characters.read_changes(text, EDITED, reading()),
    "entry": lambda text: library_entries.write_entry(library_entries.read_entry(text, reading())),
    "goods": lambda text: goods.read_goods(text, reading()),
    "change of goods": lambda text: goods.read_edit(text, EDITED, reading()),
    "roll": lambda text: rolls.roll_request(grammar.read_roll(text), RandomDice(Random(1))),
    "weapon": gear.read_weapon,
    "armor": gear.read_armor,
    "spell": lists.read_spell,
    "talent": lists.read_talent,
    "item": lists.read_item,
    "hit dice": hit_dice.read_hit_dice,
    "rolls": options.read_rolls,
    "defence": options.read_defence,
    "picked": options.read_picked,
    "change": options.read_change,
    "deadline": options.read_duration,
    "scenario": lambda text: read_scenario(text.encode()),
    "sheets": lambda text: read_characters(text.encode()),
    "library": lambda text: read_library(text.encode(), reading()),
}
