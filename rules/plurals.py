"""English plurals, as far as names of monsters need them."""

import re
from functools import lru_cache

_IRREGULAR = {
    "men": "man", "mice": "mouse", "children": "child", "geese": "goose", "elves": "elf",
    "dwarves": "dwarf", "wolves": "wolf", "thieves": "thief", "zombies": "zombie", "pixies": "pixie",
    "nixies": "nixie", "brownies": "brownie", "valkyries": "valkyrie", "liches": "lich", "heroes": "hero",
    "bosses": "boss", "foxes": "fox", "sphinxes": "sphinx", "witches": "witch", "leeches": "leech",
    "genies": "genie", "faeries": "faerie", "kelpies": "kelpie", "selkies": "selkie", "yetis": "yeti",
    "efreetis": "efreeti", "djinnis": "djinni", "lynxes": "lynx", "knives": "knife",
    "wookies": "wookie", "aussies": "aussie", "hippies": "hippie", "mosquitoes": "mosquito",
}  # fmt: skip
# These only end as the irregular ones do.
_REGULAR = ("human", "shaman", "roman", "german", "caiman", "talisman", "ottoman", "brahman")
_ONE_IN_S = (
    "cyclops", "triceratops", "rhinoceros", "chaos", "catoblepas", "hercules", "heracles", "achilles", "legolas",
    "thanos", "kratos",
)  # fmt: skip
_HEAD = re.compile(r"(.*?)((?:[ -](?:of|at|with|from|in)[ -].*| \d\S*)?)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    """One goblin of "goblins", one man-at-arms of "men-at-arms", one "spear 3D" of "spears 3D"."""
    parts = _HEAD.fullmatch(name)
    head, tail = parts.groups() if parts else (name, "")
    lower = head.lower()
    if lower.split()[-1:] == ["oxen"]:
        return head[:-2] + tail
    if lower.endswith(_ONE_IN_S):
        return name
    for many, one in _IRREGULAR.items():
        if lower.endswith(many):
            stem, ending = head[: -len(many)], head[-len(many) :]
            return stem + (one.upper() if ending.isupper() else ending[0] + one[1:]) + tail
    if re.search(r"[^aeiou]ies$", lower):
        return head[:-3] + ("Y" if head.isupper() else "y") + tail
    if re.search(r"(?:sh|ch|ss)es$", lower):
        return head[:-2] + tail
    return head[:-1] + tail if re.search(r"[a-z][a-hj-rtv-z]s$", lower) else name


def is_plural(name: str) -> bool:
    return singular(name) != name


def plural(name: str) -> str:
    """The plural of a common noun."""
    if name.lower().split()[-1:] == ["ox"]:
        return name + "en"
    for many, one in _IRREGULAR.items():
        if name.lower().endswith(one) and not name.lower().endswith(_REGULAR):
            return name[: 1 - len(one)] + many[1:]
    if re.search(r"[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "sh", "ch")) else "s")
