"""Creatures whose hit dice need not be typed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from rules import names
from rules.plurals import plural, singular

_AFTER_THE_HEAD = re.compile(r" (?:of|from) .*", re.IGNORECASE)  # men of the north
_SIZED = re.compile(r"(.+?)[ -]sized? ", re.IGNORECASE)  # a horse-sized duck
_EMOJI = re.compile("[🌀-🫿]")
_AGENTS = ("hunter", "slayer", "cultist")  # vampire hunters are no vampires
_LONGEST = 3  # words, of a name within another


@dataclass(frozen=True, slots=True)
class Beast:
    name: str
    plural: str
    halves: int
    undead: bool = False
    aliases: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    guess: str = ""  # how a stored entry was read, if its text is no notation
    is_person: bool = False  # a calling or a people, as an archer or a viking is


class Bestiary:
    def __init__(self, beasts: Iterable[Beast]) -> None:
        self.beasts = tuple(beasts)
        self._by_key = {
            name_key(name): beast
            for beast in self.beasts
            for name in (beast.name, beast.plural, *beast.aliases, *map(plural, (beast.name, *beast.aliases)))
        }
        self._by_initial: dict[str, list[str]] = {}
        for key in self._by_key:
            self._by_initial.setdefault(key[:1], []).append(key)

    def find(self, name: str) -> Beast | None:
        """The monster of exactly this name, in the singular or the plural."""
        return self._by_key.get(name_key(name)) or self._by_key.get(name_key(singular(name)))

    def near_miss(self, name: str) -> Beast | None:
        """The monster of which this may be a misspelling, with the same first letter."""
        typed = name_key(name)
        alike = self._by_initial.get(typed[:1], ())
        swapped = [key for key in alike if sorted(key) == sorted(typed)]
        close = get_close_matches(typed, alike, n=1, cutoff=0.85) or get_close_matches(typed, swapped, n=1)
        return self._by_key[close[0]] if close else None


NO_BESTIARY = Bestiary(())


@dataclass(frozen=True, slots=True)
class Bestiaries:
    """A GM's own monsters, and then those that are built in."""

    own: Bestiary
    built_in: Bestiary

    def find(self, name: str) -> Beast | None:
        return self.own.find(name) or self.built_in.find(name)

    def within(self, name: str) -> Beast | None:
        """The last creature in a longer name. One of the people counts only if there is no other.

        So skeleton archers are skeletons, goblin wolves are wolves, and town guards are guards. An emoji is its name.
        """
        name = _EMOJI.sub(lambda emoji: f" {unicodedata.name(emoji[0], '')} ", name)
        sized = _SIZED.match(name)
        words = re.findall("[^ -]+", sized[1] if sized else _AFTER_THE_HEAD.sub("", name))
        found = []
        while words:
            endings = (words[-length:] for length in range(min(len(words), _LONGEST), 0, -1))
            ending = next((ending for ending in endings if self.find(" ".join(ending))), words[-1:])
            if beast := self.find(" ".join(ending)):
                found.append(beast)
            del words[-len(ending) :]
        creatures = (beast for beast in found if not beast.is_person or beast.name in _AGENTS)
        return next(creatures, found[0] if found else None)

    def near_miss(self, name: str) -> Beast | None:
        return self.own.near_miss(name) or self.built_in.near_miss(name)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return names.key(name).replace("-", "").replace(" ", "")
