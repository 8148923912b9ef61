"""One entry of a sheet's lists, read and written: a spell, a talent or an item."""

import re
from dataclasses import dataclass

from rules import limits, names
from rules.campaign.goods import ends_in_a_figure
from rules.errors import Invalid, quoted
from rules.notation.gear import with_its_gear
from rules.notation.groups import ATTRIBUTE, QUOTED
from rules.notation.numbers import NUMBER, whole
from rules.notation.text import BRACKETS, clauses, tidy, unquote
from rules.tnt.sheet import FIEND, Item, Spell, attribute_label

FIEND_NAME = r"(?:ttyf|take that,? you fiend!?)"

_LEVEL = r"(?:(?:level|lvl|lv|l):? ?(?P<level>\d++)|(?P<nth>\d++)(?:st|nd|rd|th)[ -]level)"
_COST = r"(?:(?:costs?|wiz):? ?(?P<cost>\d++)(?: wiz)?|(?P<wiz>\d++) wiz)"
_SPELL_FIGURE = re.compile(rf"(?:{_LEVEL}|{_COST})(?: |$)", re.I)
_SPELL = re.compile(
    r"(?P<level>(?:level|lvl|l) ?\d++ )?"
    rf"(?P<name>{QUOTED}|{FIEND_NAME}|[^(\[]+?)"
    rf"(?P<figures>(?:,? (?:(?:level|cost) \d+|\d+ wiz)){{0,2}}) ?(?P<inside>{BRACKETS})?",
    re.I,
)
_TALENT = re.compile(
    rf"(?P<name>{QUOTED}|.+?)(?:[ :=]{{1,3}}| ?(?P<open>\())"
    rf"(?:(?P<attribute>{ATTRIBUTE}) ?(?=\+))?(?P<plus>\+ ?)?(?P<n>\d+)(?(open)\))",
    re.I,
)
# In "50' rope" and "10 ft pole" the number is no count.
_ITEM = re.compile(
    rf"(?:(?P<count>{NUMBER})(?: ?[x×])? (?!(?:ft|foot|feet|m)\b|[-'’′])|an? )?"
    rf"(?P<name>{QUOTED}|.+?)(?: ?(?:\bx|×) ?(?P<times>{NUMBER}))? ?(?P<inside>(?=\()(?:{BRACKETS}))?",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Talent:
    """A talent as it was given: a rating, or a bonus to an attribute."""

    name: str
    number: int
    is_bonus: bool = False
    attribute: str = ""  # the label of the one that the bonus is to, if it was said


def spell_of(entry: str) -> Spell | None:
    """ "Oh Go Away (level 1, cost 5)". Whatever else the brackets hold is the spell's text."""
    found = _SPELL.fullmatch(entry)
    if not found or len(unquote(found["name"])) > limits.NAME:
        return None
    if unquote(found["name"]) == found["name"] and re.search(rf"\b(?:{_LEVEL}|{_COST})\b", found["name"], re.I):
        return None  # a figure where none is read
    figures: dict[str, int] = {}
    text = []
    for part in clauses(f"{found['level'] or ''}{found['figures']},{(found['inside'] or '')[1:-1]}"):
        given = {
            "level" if one["level"] or one["nth"] else "cost": whole(one[0]) for one in _SPELL_FIGURE.finditer(part)
        }
        if _SPELL_FIGURE.sub("", part) or given.keys() & figures.keys():
            text.append(part)
        else:
            figures |= given
    name = FIEND if re.fullmatch(FIEND_NAME, found["name"], re.I) else names.clean(unquote(found["name"]))
    return Spell(name, figures.get("level", 1), figures.get("cost"), ", ".join(text))


def talent_of(entry: str) -> Talent | None:
    """ "Acrobatics 18", "Roguery (+3)" or "Climbing (Dex +2)"."""
    found = _TALENT.fullmatch(entry)
    if not found or not 0 < len(name := unquote(found["name"]).strip()) <= limits.NAME:
        return None
    return Talent(
        names.clean(name), whole(found["n"]), bool(found["plus"]), attribute_label(found["attribute"] or "") or ""
    )


def item_of(entry: str) -> Item | None:
    """ "rope", "2 healing potions (heal 2D)" or "torch x3"."""
    found = _ITEM.fullmatch(entry)
    if not found or (found["count"] and found["times"]):
        return None
    name, count = unquote(found["name"]).strip(), whole(found["count"] or found["times"] or "1")
    if not count or not 0 < len(name) <= limits.NAME:
        return None
    return with_its_gear(Item(names.clean(name), count, (found["inside"] or "")[1:-1].strip()))


def read_spell(text: str) -> Spell:
    if spell := spell_of(_entry(text)):
        return spell
    raise Invalid(f"I cannot read {quoted(text)} as a spell. Like Oh Go Away (level 1, cost 5).")


def read_talent(text: str) -> tuple[str, int]:
    talent = talent_of(_entry(text))
    if talent is None or talent.is_bonus:
        raise Invalid(f"The talent {quoted(text)} needs its rating, like Acrobatics 18.")
    return talent.name, talent.number


def read_item(text: str) -> Item:
    if item := item_of(_entry(text)):
        return item
    raise Invalid(f"I cannot read {quoted(text)} as an item. Like 2 healing potions (heal 2D).")


def write_spell(spell: Spell) -> str:
    details = [
        f"level {spell.level}" if spell.level != 1 or spell.text else "",
        "" if spell.cost is None else f"cost {spell.cost}",
        spell.text,
    ]
    return f"{spell.name} ({', '.join(filter(None, details))})" if any(details) else spell.name


def write_item(item: Item) -> str:
    """As in "2 torches". A sign keeps a count apart from a figure: "2 × shield 3"."""
    times = " × " if ends_in_a_figure(item.name) else " "
    counted = item.name if item.count == 1 else f"{item.count}{times}{item.name}"
    return f"{counted} ({item.text})" if item.text else counted


def _entry(text: str) -> str:
    return tidy(text).strip(" ,;:.-/|")
