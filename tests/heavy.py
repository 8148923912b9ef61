"""The costliest input that we know of, of each kind. Tests use it scaled down, and the benchmarks at full size."""

from string import ascii_lowercase

from bot.files.yaml_tree import MOST_BYTES
from tests.examples import BRION

UNHURT = "250 rocks MR 50 1D adds 0 armor 999 vs 250 stones MR 50 1D adds 0 armor 999"
ENDLESS = "options: {multiplier: 1}\nsides: [{troops: 100000 orcs}, {troops: 100000 bandits}]"
ARMOURED = "Tank: CON 30, CA 20, adds 10, level 1, sword 3D, armor 9999 vs " + ", ".join(
    f"{name} MR {9999 - 10 * number}" for number, name in enumerate(("imp", "ogre", "troll", "giant", "dragon"))
)


def horde(orcs):
    return f"{BRION} vs {orcs} orcs MR 30"


def giants(each):
    return f"{each} ogres MR 9999 level 1 armor 99999 vs {each} trolls MR 9999 level 1 armor 99999"


def word(number):
    return ascii_lowercase[number // 10] + ascii_lowercase[number % 10]


def crowded_fronts(fronts):
    def side(name, front):
        troops = ", ".join(f"1000 {name}{word(front)}{word(kind)} HD 1" for kind in range(100))
        heroes = ", ".join(
            f"{{name: {name}{word(front)}{word(n)}son, class: fighter, level: 1, hp: 900}}" for n in range(25)
        )
        return f"{{name: {name}, troops: '{troops}', heroes: [{heroes}]}}"

    listed = (
        f"- {{name: Gate {front}, sides: [{side('red', front)}, {side('blue', front)}]}}" for front in range(fronts)
    )
    return "options: {multiplier: 1}\nfronts:\n" + "\n".join(listed)


def aliased_lines(copies=51):
    """Some 4 kB, which stand for as many rosters as a file may have."""
    line = f"imp MR 5{', a' * 1300}"
    return f"sides:\n- fighters: [&a '{line}'{', *a' * (copies - 1)}]\n- fighters: rat MR 5"


def padded_lines():
    line = f"  - imp MR 5{', a' * 1300}\n"
    return "sides:\n- fighters:\n" + line * min(499, MOST_BYTES // len(line) - 1) + "- fighters: rat MR 5"


def laden(number):
    """A wizard with 100 kinds of item and 40 spells, as a line."""
    items = ", ".join(f"{word(item)}x (heal 2D)" for item in range(100))
    spells = ", ".join(f"Z{word(spell)}" for spell in range(40))
    stats = "level 2 wizard, ST 22 DEX 16 LK 16 SPD 16 CON 900 INT 20 WIZ 20, dagger"
    return f"Mage{word(number)}, {stats}, items: {items}; spells: {spells}"


def laden_sheets(count):
    return "characters:\n" + "".join(f"- '{laden(number)}'\n" for number in range(count))
