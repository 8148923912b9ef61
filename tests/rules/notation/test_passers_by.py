"""Fights as people type them who have read no manual. The lines and their readings are model-labelled."""

from importlib.resources import files

import pytest
import yaml

from bot.files.bestiary import bestiary
from rules import Refusal
from rules.bestiary import name_key
from rules.library import Library
from rules.notation.fights import read_arrivals, read_fight, read_troops
from rules.notation.pasted import read_stored_entry
from rules.notation.reading import Reading, Unanswered, Unconfirmed
from rules.plurals import is_plural


def sides(line):
    return read_fight(line, bestiary(), reading=Reading(asks=True)).fronts[0].sides


def counts(line):
    return " v ".join(", ".join(f"{troop.count} {troop.label}" for troop in side.troops) for side in sides(line))


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("10 goblins vs 3 knights", "10 goblins v 3 knights"),
        ("a dragon vs 40 peasants", "1 dragon v 40 peasants"),
        ("100 men vs 1 gorilla", "100 men v 1 gorilla"),
        ("FIFTY PIRATES VERSUS TWENTY NINJAS!!!", "50 pirates v 20 ninjas"),
        ("who would win, a bear or a lion?", "1 bear v 1 lion"),
        ("Who would win in a fight between 10 cowboys and 9 samurai?", "10 cowboys v 9 samurai"),
        ("25 longbowmen vs 40 knights, who wins?", "25 longbowmen v 40 knights"),
        ("can 10 wolves beat a polar bear?", "10 wolves v 1 polar bear"),
        ("a dozen bandits ambush 4 merchants and 2 guards", "12 bandits v 4 merchants, 2 guards"),
        ("an army of 500 zombies fighting against a single tank", "500 zombies v 1 tank"),
        ("a hydra against hercules", "1 hydra v 1 Hercules"),
        ("3 very angry honey badgers v a T-rex", "3 very angry honey badgers v 1 T-rex"),
        ("9 goblins on wolves vs 5 knights in full plate and 3 archers", "9 goblins v 5 knights, 3 archers"),
        ("about 50 bandits vs a vampire lord and his 12 ghouls. FIGHT!", "50 bandits v 1 vampire lord, 12 ghouls"),
        ("10 five year olds or 1 golden retriever?", "10 five year olds v 1 golden retriever"),
        ("what if 3 cyclopses fought gandalf the grey", "3 cyclopses v 1 gandalf the grey"),
        ("100 squirrels vs a guy with a bat", "100 squirrels v 1 guy"),
        ("a couple angry trolls vs ~50 men", "2 angry trolls v 50 men"),
        ("50+ orcs, 20ish goblins and 10 or so wolves vs 1.5k rats", "50 orcs, 20 goblins, 10 wolves v 1500 rats"),
        ("level 20 wizard and lvl 3 cleric vs 5th-level fighter", "1 wizard, 1 cleric v 1 fighter"),
        ("a party of 4 vs party of 5 bandits", "4 adventurers v 5 bandits"),
        ("simulate 20 goblins vs 4 knights to the death", "20 goblins v 4 knights"),
        ("a necromancer with 40 zombies ⚔️ 6 clerics", "1 necromancer, 40 zombies v 6 clerics"),
    ],
)
def test_a_line_is_read_at_once(line, read):
    assert counts(line) == read


@pytest.mark.parametrize(
    ("name", "like", "hit_dice"),
    [
        ("skeleton archers", "skeletons", 1),
        ("orc warriors", "orcs", 1),
        ("town guards", "guards", 1),
        ("elven archers", "elves", 1.5),
        ("vampire hunters", "hunters", 1),
        ("angry red dragons", "red dragons", 10),
        ("duck-sized horses", "ducks", 0.5),
        ("🐻", "bears", 5),
        ("men of dragon island", "men", 1),
    ],
)
def test_a_longer_name_takes_the_strength_of_the_creature_in_it(name, like, hit_dice):
    [troop] = sides(f"20 {name} vs 30 men")[0].troops
    assert (troop.name, troop.like, troop.halves / 2, troop.assumed) == (name, like, hit_dice, True)
    assert troop.undead == (like == "skeletons")


@pytest.mark.parametrize(
    ("troops", "hit_dice"),
    [
        ("10 knights CR 3", 3),
        ("10 peasants CR 0", 0.5),
        ("10 ogres (CR 2)", 2),
        ("10 cr 1/4 snarks", 0.5),
        ("10 knights level 5", 5),
        ("10 lvl 5 snarks", 5),
        ("10 5th-level fighters", 5),
    ],
)
def test_a_challenge_rating_or_a_level_is_hit_dice(troops, hit_dice):
    [troop] = sides(f"{troops} vs 50 peasants")[0].troops
    assert (troop.count, troop.halves / 2, troop.assumed) == (10, hit_dice, False)


@pytest.mark.parametrize("others", [", 19 non-combatants", " and 19 orc noncombatants", ", 19 non-combatant orcs"])
def test_non_combatants_are_counted_and_do_not_fight(others):
    orcs, _ = sides(f"12 orcs{others} vs 6 kobolds")
    assert (orcs.standing, orcs.total, orcs.non_combatants) == (12, 12, 19)


@pytest.mark.parametrize("words", ["defending vs", "defending against", "defending a bridge vs"])
def test_those_who_defend_are_at_home(words):
    assert [side.home for side in sides(f"40 dwarves {words} 120 goblins")] == [True, False]


@pytest.mark.parametrize("words", ["with pitchforks", "in the rain", "lol", "riding pigs"])
def test_a_circumstance_is_kept_as_a_note(words):
    assert sides(f"3 orcs vs 9 peasants {words}")[1].troops[0].notes == (words,)


def test_non_combatants_may_be_a_line_of_a_file_and_are_never_dropped():
    assert read_troops("19 non-combatants", bestiary()).non_combatants == 19
    with pytest.raises(Refusal, match="Non-combatants cannot"):
        read_arrivals("4 orcs, 19 non-combatants", bestiary(), Reading())


@pytest.mark.parametrize("troops", ["6 orcs, undead", "6 orcs (HD 2, undead)", "6 undead orcs", "6 orcs undead"])
def test_undead_is_said_of_troops_and_is_no_creature(troops):
    assert [(troop.count, troop.undead) for troop in sides(f"{troops} vs 3 men")[0].troops] == [(6, True)]


def test_a_word_for_a_person_after_a_figure_is_no_second_creature():
    [guard] = read_fight("party vs guard MR 24, human, warrior", bestiary(), reading=Reading(asks=True)).fighters
    assert guard.notes == ("human",)
    assert [troop.name for troop in read_troops("6 guards HD 1, human", bestiary()).troops] == ["guards"]


def test_a_number_past_the_limit_is_no_part_of_a_name():
    with pytest.raises(Refusal, match="the limit is 100,000"):
        sides("1 billion lions vs a tiger")


def test_the_party_waits_for_players_but_not_on_both_sides():
    assert [side.awaits_players for side in sides("party vs 12 orcs")] == [True, False]
    with pytest.raises(Refusal, match="nobody on the side"):
        sides("party vs party")


@pytest.mark.parametrize(
    ("troops", "name"),
    [
        ("12 orcs, 1 ogre", "Orcs"),
        ("a lich and 30 skeletons", "Lich and skeletons"),
        ("a goblin, a warg, a lizard and an orc", "Goblin and allies"),
    ],
)
def test_a_side_has_a_name_that_fits_them_all(troops, name):
    assert sides(f"{troops} vs 3 men")[0].name == name


def test_so_has_a_side_of_monsters():
    battle = read_fight("party vs goblin MR 5, warg MR 9, lizard MR 4, orc MR 8", bestiary())
    assert battle.sides[1] == "Goblin and allies"


@pytest.mark.parametrize("name", ["Knights", "The Ravens", "Red Dragons", "town guard"])
def test_a_tnt_side_that_waits_may_be_named_after_a_creature(name):
    battle = read_fight(f"{name} vs troll MR 40, eats children", bestiary(), reading=Reading(asks=True))
    assert battle.sides[0].casefold() == name.casefold()
    assert [one.notes for one in battle.fighters] == [("eats children",)]


def test_no_name_is_in_the_bestiary_twice():
    parts = yaml.safe_load(files("bot.files").joinpath("bestiary.yaml").read_text(encoding="utf-8"))
    assert sum(map(len, parts.values())) == len(bestiary().beasts) > 400
    for beast in bestiary().beasts:
        for name in (beast.name, beast.plural, *beast.aliases):
            assert bestiary().find(name) is beast, name


def test_each_creature_can_fight_alone():
    for beast in bestiary().beasts:
        assert not is_plural(beast.name), beast.name
        [troop] = sides(f"{beast.name} vs 3 men")[0].troops
        assert (troop.count, name_key(troop.label), troop.halves) == (1, name_key(beast.name), beast.halves)


@pytest.mark.parametrize(
    "monster", ["ogre MR 1.200", "ogre MR 1'200", "ogre MR 1 200", "ogre 1.200 MR", "The ogre has an MR of 1.200."]
)
def test_thousands_may_be_marked_as_other_countries_mark_them(monster):
    assert [one.max_life for one in read_fight(f"party vs {monster}", bestiary()).fighters] == [1200]


@pytest.mark.parametrize("name", ["pack of wolves", "zombie horde", "man in black", "their leader", "raven"])
def test_a_stored_entry_is_what_its_name_brings(name):
    library = Library((read_stored_entry(f"{name} HD 7", Reading()),))
    battle = read_fight(f"a {name} vs 3 men", bestiary(), reading=Reading(library=library, asks=True))
    assert [(troop.count, troop.label, troop.halves) for troop in battle.troops] == [(1, name, 14), (3, "men", 2)]


def test_a_crowd_that_is_given_hit_dice_is_one_creature_unless_it_is_counted():
    assert counts("a swarm of rats HD 4 vs an army of 500 rats HD 1") == "1 swarm of rats v 500 rats"


def test_words_that_only_mention_a_creature_are_a_note():
    [troll] = read_fight("party vs troll MR 40, dragon blood", bestiary(), reading=Reading(asks=True)).fighters
    [anselm] = sides("8 bandits led by Anselm, level 3 cleric, 14 hp, veteran vs 9 orcs")[0].heroes
    assert (troll.notes, anselm.notes) == (("dragon blood",), ("veteran",))


@pytest.mark.parametrize(("name", "like"), [("10 angry gobins", "goblins"), ("all the lions", "")])
def test_a_guess_is_asked_about(name, like):
    with pytest.raises(Unanswered) as asked:
        sides(f"{name} vs a troll")
    assert [question.like for question in asked.value.questions] == [like]


def test_a_name_with_a_title_is_drafted():
    with pytest.raises(Unconfirmed, match=r"Mr\. T"):
        sides("Mr. T vs a bear")
