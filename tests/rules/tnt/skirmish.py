"""Small T&T fights with round figures."""

from dataclasses import replace

from rules import tnt
from rules.tnt import fighters
from rules.tnt.actions import Act, Adds, CloseTurn, Order, SplitAdds
from rules.tnt.events import SaveRolled
from rules.tnt.setup import set_up
from rules.tnt.sheet import Spell
from tests.rules.d6.playing import Game

MISS = (1, 2)
HIT = (5, 6)
SWORD = tnt.Weapon(2, 1, "sword")
SLING = tnt.Weapon(1, 2, "sling")
ADA = tnt.Sheet("Ada", "rogue", st=12, dex=12, lk=12, spd=12, con=20, weapon=SWORD, set_adds=10)


def hero(name="Ada", side=0, rear=False, armor=0, **sheet):
    """Level 1, CA 12, 10 adds, CON 20, a sword of 2D+1 and no armour."""
    return replace(fighters.character(replace(ADA, name=name, body_armor=armor, **sheet), side), rear=rear)


def wizard(name="Ada", **sheet):
    spells = (Spell("Oh Go Away", 2, 5), Spell("Mirage"))
    return hero(name, **{"type": "wizard", "iq": 30, "wiz": 40, "spells": spells, **sheet})


def orc(name="Orc", mr=18, side=1, rear=False, **figures):
    """At MR 18: level 1, CA 18, 2D and 9 adds."""
    return replace(fighters.monster(name, side, mr, **figures), rear=rear)


class Skirmish(Game):
    """Every character starts with a split of all its adds on damage."""

    def __init__(self, *present, **battle):
        super().__init__(tnt, set_up(tnt.Battle(("Party", "Foes"), present, **battle)))
        for fighter in present:
            if not fighter.monster and fighter.stands and not self.battle.house.standard_combat:
                self.split(fighter.name, attack=0, defence=0)

    def __getitem__(self, name):
        return next(fighter for fighter in self.battle.fighters if fighter.name == name)

    def split(self, who, **adds):
        return self.do(SplitAdds(who, Adds(**adds)))[0]

    def rolls(self, action, *faces, chooser=None):
        return [event for event in self.do(action, *faces, chooser=chooser) if isinstance(event, SaveRolled)]

    def close_on_misses(self, count, chooser=None):
        """Close a turn that takes `count` rolls, all failed. Says who went for whom."""
        return [(roll.who, roll.target) for roll in self.rolls(CloseTurn(), *MISS * count, chooser=chooser)]


def attack(who="Ada", target="Orc", **order):
    return Act(Order(who, "attack", target, **order))


def shoot(who="Ada", target="Orc", **order):
    return Act(Order(who, "shoot", target, **order))


def cast(spell="ttyf", target="Orc", **order):
    return Act(Order("Ada", "cast", target, spell=spell, **order))


def hold(who="Ada", **order):
    return Act(Order(who, "hold", **order))
