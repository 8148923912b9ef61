"""The English words by which a draft tells a name from the rest of a sentence. None of them decides a figure."""

from rules.plurals import singular


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PRONOUNS = _words(
    "i we you he she it they them him his her its their our your my me there here this these those who whom which "
    "what whose it's they're you're there's he's she's you'll"
)
FUNCTION_WORDS = PRONOUNS | _words(
    "are was were been will would can could may might must shall should if when while unless until because but "
    "don't doesn't can't a an the each every that another some any no about above across after against along amid "
    "among around as at atop before behind below beneath beside between beyond by down during for from in inside "
    "into like near of off on onto out outside over past per through to toward towards under up upon with within "
    "without and or nor so then than is am be being has have had having do does did not also only just very too "
    "now still all both either other others more most much many several few such once again always never often "
    "away back ahead nearby apiece where how why however even ever else plus yet together instead rather vs versus"
)
_VERBS = _words(
    "appear approach arrive attack await bar block break burst call carry charge come confront contain crawl crouch "
    "defeat defend drop dwell emerge encounter enter face fall fight find flee fly follow get give go hang haunt hear "
    "hide hit hold house inhabit jump kill leap lie live look lunge lurk make meet move name notice occupy open "
    "patrol pounce protect prowl reach remain rest rise roam roll run rush say see seem sit slay sleep spot spring "
    "stand start step surprise surround swing swoop take treat try turn use wait wake walk wander want watch wear "
    "wield seen saw met found led come came known made sat stood lay fought slain hidden arm "
    "regenerate heal regain gain lose drain deal cause need require reduce lead"
)
CREATURES = _words(
    "acolyte adventurer alligator amazon ant ape apprentice archer assassin baboon badger balrog bandit banshee "
    "barbarian basilisk bat bear bee beetle berserker blob boar bodyguard boss brigand brute bug bugbear bull captain "
    "cat caveman centaur centipede champion chief chieftain chimera cleric cobra cockatrice commander crab crawler "
    "crocodile crow cube cultist cutpurse cutthroat cyclops demon devil dinosaur djinn dog doppelganger dragon drake "
    "druid dryad dwarf eagle eel elemental elephant elf ettin fairy fiend fighter fish footpad frog fungus gargoyle "
    "ghast ghost ghoul giant gladiator gnoll gnome goat goblin golem gorgon gorilla gremlin griffin griffon guard "
    "guardian guardsman hag halfling harpy hawk hellhound hobb hobbit hobgoblin horror horse hound human hunter hydra "
    "hyena imp jackal jelly king knight kobold kraken leader leech leopard leprechaun lich lieutenant lion lizard "
    "lizardman lord mage man manticore mastiff medusa mercenary merchant merman minotaur monk monkey mummy naga "
    "necromancer nixie nymph octopus ogre ooze orc outlaw owlbear panther peasant phantom piranha pirate pixie priest "
    "priestess prince pudding python queen raider rat raven robber rogue ruffian sailor salamander satyr scorpion "
    "scout sentry sergeant serpent shade shadow shaman shark skeleton slave slaver slime slug snake soldier sorcerer "
    "sorceress specter spectre sphinx spider spirit sprite spy squid statue stirge swordsman thief thug tiger toad "
    "troglodyte troll unicorn uruk vampire villager viper vulture warg warlock warrior wasp weasel wererat werewolf "
    "wight witch wizard wolf woman worg worm wraith wyrm wyvern yeti zombie"
)
# These name a creature only where nothing else does.
VAGUE = _words("beast creature monster thing foe enemy opponent one")
PLACES = _words(
    "area barracks cavern cell cellar chamber corridor crypt den door doorway entrance floor hall hallway kitchen "
    "lair pantry passage quarters room stair stairway storeroom table tunnel vault wall"
)
# What is counted in these is no creature.
THINGS = _words(
    "foot feet ft inch yard mile pound lb ton year day hour round turn time point hit dice die gp sp cp ep pp xp ap "
    "hp percent add gold silver copper coin piece gem level attack claw bite fist hoof horn tail sting tentacle "
    "talon tusk fang teeth beak wing leg arm eye head hand weapon sword axe bow arrow knife mace sling potion "
    "scroll torch ration spell spear dagger club armor armour mail shield treasure chest damage roll step way "
    "mass pack band group gang horde party"
)
# The labels of stat lines and blocks.
LABELS = _words(
    "ac hd hp hps mv ml mr mrs cr thac0 thaco xp att dmg al sv na con str dex iq lk wiz spd chr rating ratings combat "
    "dice adds morale home surprised stats statistics frequency movement appearing encountered special type name "
    "x number level strength dexterity luck constitution intelligence charisma speed"
)


def is_verb(word: str) -> bool:
    """One of the verbs with which adventures bring a monster on, in any tense."""
    stems = (word, singular(word), word[:-1], word[:-2]) if word.endswith("ed") else (word, singular(word))
    return any(stem in _VERBS for stem in stems)


def is_creature(word: str) -> bool:
    """ "Half-orcs" and "men-at-arms" are too."""
    parts = singular(word.casefold()).split("-")
    return parts[-1] in CREATURES or (len(parts) > 2 and parts[0] in CREATURES)


def is_participle(word: str) -> bool:
    """Or an adverb. "Halfling" and "king" only end like one."""
    return len(word) > 5 and word.endswith(("ing", "ed", "ly")) and not word.endswith(("ling", "wing", "fly", "weed"))
