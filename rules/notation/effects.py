"""An effect: "damage 3D+2 past armor, held for 1 turn, 3 targets". docs/effects.md teaches the same forms."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules import limits, names
from rules.errors import Invalid, OverLimit, Refusal, quoted
from rules.notation.numbers import NUMBER, signed, whole
from rules.notation.text import BRACKETS, tidy
from rules.tnt.effects import LASTING, Ability, Effect, EffectAmount, ModifiedStat, Part, RolledTurns
from rules.tnt.sheet import ATTRIBUTES, Item, Spell, attribute_label

EXAMPLE = "Like damage 3D+2, heal 2D, CA -5 for 2 turns, or blinded."
MOST_MULTIPLIER = 10

_STATS: dict[str, ModifiedStat] = {
    "weapon": "weapon", "armor": "armor", "armour": "armor", "ca": "ca", "adds": "adds",
    **dict.fromkeys(ATTRIBUTES["ST"], "st"), **dict.fromkeys(ATTRIBUTES["DEX"], "dex"),
    **dict.fromkeys(ATTRIBUTES["LK"], "lk"), **dict.fromkeys(ATTRIBUTES["SPD"], "spd"),
    **dict.fromkeys(ATTRIBUTES["INT"], "iq"), **dict.fromkeys(ATTRIBUTES["CHR"], "cha"),
}  # fmt: skip
_STAT = "|".join(_STATS)
_CON = "|".join(ATTRIBUTES["CON"])
_OF_THE_CASTER = "|".join(("adds", "level", *(alias for aliases in ATTRIBUTES.values() for alias in aliases)))

_TERM = (
    rf"(?:(\d*)(?:(?<=\d)d6?|d6)\b( (?:per|a|each) level)?|({NUMBER}) (?:dice|die)\b|({_OF_THE_CASTER})\b|({NUMBER}))"
)
_AMOUNT = rf"(?P<amount>as chosen|{_TERM}(?: ?\+ ?{_TERM}| ?- ?{NUMBER})*)"
_PAST_ARMOR = r"(?:past|ignoring|ignores)[ -]armou?r"
_EACH_TURN = r"(?:each|a|per|every)[ -](?:turn|round)"
_HOW = rf"(?P<past> {_PAST_ARMOR})?(?P<each> {_EACH_TURN}(?: {_PAST_ARMOR})?)?"

_DURATION = re.compile(
    rf"(?:(?P<for>\bfor |^)|(?<=[^-+*x×] )(?=d?\d))"
    rf"(?:(?P<dice>\d*d\d+|\d+d)(?: ?\+ ?(?P<plus>\d+))?|(?P<turns>{NUMBER}|a|one)) ?(?:turn|round)s?$",
    re.IGNORECASE,
)
# A clause that opens so was meant as an effect, and is refused if it is none.
_OPENING = re.compile(
    rf"(?:{_STAT}) ?[-+x×*](?! ?(?!d\d)[a-z])|d?\d.*\bdamage\b"
    r"|(?:damage|heals?|regenerates?|cures?|flees?|held)(?![a-z'’])",
    re.IGNORECASE,
)
# So was one with dice, a signed number, or a stat and a bare number.
_FIGURE = re.compile(rf"(?:[-+×*]|\bx) ?\d|(?<![a-z])d[\d%]|\dd\b|^(?:{_STAT}) ?\d|^(?:{_CON}) ?[-+×*]", re.IGNORECASE)
_ABILITY = re.compile(rf"(?P<name>[^\s(]+(?: [^\s(]+){{0,4}}) ?(?P<inside>(?=\()(?:{BRACKETS}))")


def _damage(found: re.Match[str]) -> Part:
    if found["each"]:
        return Part("damage_each_turn", _amount(found))
    return Part("damage", _amount(found), past_armor=bool(found["past"]))


def _sum(found: re.Match[str]) -> Part:
    return Part("modify", stat=_STATS.get(found["stat"].casefold(), "con"), plus=_bounded(found["plus"]))


def _product(found: re.Match[str]) -> Part:
    stat = _STATS.get(found["stat"].casefold(), "con")
    top, _, bottom = found["times"].replace("½", "1/2").partition("/")
    percent = int(100 * Fraction(top) / max(1, whole(bottom)))
    if percent > 100 * MOST_MULTIPLIER:
        raise OverLimit(f"An effect multiplies by {MOST_MULTIPLIER} at most, like weapon x2.")
    if stat == "weapon" and percent % 100:
        raise Invalid(f"A weapon is multiplied by a whole number, not {quoted(found['times'])}. Like weapon x2.")
    return Part("modify", stat=stat, percent=percent)


_PARTS: dict[str, Callable[[re.Match[str]], Part]] = {
    rf"damage ?{_AMOUNT}{_HOW}": _damage,
    rf"(?=d?\d){_AMOUNT} ?damage{_HOW}": _damage,
    rf"heals? ?{_AMOUNT}": lambda found: Part("heal", _amount(found)),
    rf"heals? ?{_AMOUNT} {_EACH_TURN}": lambda found: Part("regenerate", _amount(found)),
    rf"regenerates? ?{_AMOUNT}(?: {_EACH_TURN})?": lambda found: Part("regenerate", _amount(found)),
    r"held": lambda _: Part("held"),
    rf"(?P<stat>{_STAT}|{_CON}) ?(?P<plus>[-+] ?{NUMBER})": _sum,
    rf"(?P<stat>{_STAT}|{_CON}) ?[x×*] ?(?P<times>½|\d+/\d+|\d+(?:\.\d\d?)?)": _product,
    rf"flees?(?: if {_AMOUNT})?(?: reaches (?:its )?mr)?": lambda found: Part("flees", _amount(found)),
    r"cures? (?P<label>.+)": lambda found: Part("cure", label=names.clean(found["label"])),
}
# These say something of the whole effect.
_WHOLE: dict[str, Callable[[Effect, re.Match[str]], Effect]] = {
    r"self": lambda effect, _: replace(effect, reach="self"),
    r"all[ -](?:foes|enemies)": lambda effect, _: replace(effect, reach="all foes"),
    r"all[ -]allies": lambda effect, _: replace(effect, reach="all allies"),
    rf"({NUMBER}|one) ?targets?": lambda effect, found: replace(effect, targets=_targets(found[1])),
    r"doubles each level": lambda effect, _: replace(effect, doubles=True),
}


def read_effect(text: str, turns: int | None = None) -> Effect:
    """`turns` is a duration that was given apart from the text."""
    typed = tidy(text)
    limits.check(len(typed), limits.EFFECT, "characters in an effect")
    effect = Effect(names.one_line(typed), ())
    said = []
    for clause in _clauses(typed):
        if duration := _DURATION.search(clause):
            effect = _with_duration(effect, _turns(duration))
            clause = clause[: duration.start()].strip()
        if clause:
            before = effect.parts
            effect = _with_clause(effect, clause)
            if effect.parts != before:
                said.append(clause)
    if turns is not None:
        effect = _with_duration(effect, turns)
    if not effect.parts:
        raise Invalid(f"{quoted(text)} does nothing. {EXAMPLE}")
    if effect.turns and not effect.does(*LASTING):
        raise Invalid(f"{quoted(text)} happens at once, so it cannot last. Like damage 2 each turn for 3 turns.")
    if any(part.stat == "con" and (effect.turns is None or part.percent != 100) for part in effect.parts):
        raise Invalid("CON changes by a number, and for a time. Like CON +10 for 3 turns.")
    limits.check(len(effect.parts), limits.EFFECT_PARTS, "parts in an effect")
    return replace(effect, name=", ".join(said))


@lru_cache(maxsize=1024)  # the fighters of a battle have much the same spells, items and notes
def read_item_effect(text: str) -> Effect | None:
    """What stands in an item's brackets may be only a description, like "50 ft" or "burns 6 turns"."""
    for clause in _clauses(tidy(text)):
        duration = _DURATION.search(clause)
        if _OPENING.match(clause) or (duration and duration["for"] is not None):
            return read_effect(text)
    return None


def read_spell_effect(text: str) -> Effect | None:
    """A spell's brackets may also hold a plain label, like "blinded". Longer prose is a description."""
    if effect := read_item_effect(text):
        return effect
    try:
        return read_effect(text)
    except Refusal:
        return None


def standing_effect(note: str) -> Effect | None:
    """A monster's note that is wholly a lasting effect, like "regenerates 5". Prose stays a note."""
    try:
        effect = read_item_effect(note)
    except Refusal:
        return None
    if effect is None or effect.rolled_turns or any(part.stat == "con" for part in effect.parts):
        return None  # these take hold only when they are applied
    return effect if all(part.does in LASTING and part.does != "label" for part in effect.parts) else None


def read_ability(note: str) -> Ability | None:
    """A monster's note of the form "breath (damage 6D, all foes)"."""
    found = _ABILITY.fullmatch(note.strip(" ,;:.-/|"))
    effect = found and read_item_effect(found["inside"][1:-1])
    return Ability(names.clean(found["name"]), effect) if found and effect else None


def has_effect(note: str) -> bool:
    """Whether a monster's note acts in a battle, and so is more than a note."""
    return bool(standing_effect(note) or read_ability(note))


def check_effects(entries: Iterable[Spell | Item]) -> None:
    """Refuse an effect when it is typed, not when its owner next joins a battle."""
    for entry in entries:
        read_item_effect(entry.text)


def write_parts(parts: tuple[Part, ...]) -> str:
    """The parts of a condition, whose amounts are plain dice and numbers, as `read_effect` reads them."""
    return ", ".join(map(_written, parts))


def _written(part: Part) -> str:
    if part.does == "modify":
        stat = part.stat or ""
        label = attribute_label(stat) or ("CA" if stat == "ca" else stat)
        return f"{label} {part.plus:+}" if part.percent == 100 else f"{label} x{part.percent / 100:g}"
    if part.amount is None:
        return part.label or part.does
    dice = f"{part.amount.dice}D" if part.amount.dice else ""
    amount = f"{dice}{part.amount.plus:+}".removesuffix("+0") if dice else str(max(0, part.amount.plus))
    return f"regenerates {amount}" if part.does == "regenerate" else f"damage {amount} each turn"


def _clauses(text: str) -> list[str]:
    parts = re.findall(r"(?:\[[^\[\]]*+\]|\d,(?=\d{3}(?!\d))|[^,;\n()])++", text)
    return [clause for part in parts if (clause := part.strip(" ."))]


def _with_clause(effect: Effect, clause: str) -> Effect:
    for pattern, change in _WHOLE.items():
        if found := re.fullmatch(pattern, clause, re.IGNORECASE):
            return change(effect, found)
    if effect.parts and effect.parts[-1].does == "damage" and re.fullmatch(_PAST_ARMOR, clause, re.IGNORECASE):
        return replace(effect, parts=(*effect.parts[:-1], replace(effect.parts[-1], past_armor=True)))
    return replace(effect, parts=(*effect.parts, _part(clause)))


def _part(clause: str) -> Part:
    """Words that are in no form, and do not look like one, are a label."""
    for pattern, make in _PARTS.items():
        if found := re.fullmatch(pattern, clause, re.IGNORECASE):
            return make(found)
    is_mistake = any(re.match(rf"(?:{form})\b", clause, re.IGNORECASE) for form in _WHOLE)
    if is_mistake or _OPENING.match(clause) or _FIGURE.search(clause):
        raise Invalid(f"I cannot read {quoted(clause)} as an effect. Its dice are six-sided. {EXAMPLE}")
    return Part("label", label=names.clean(clause))


def _amount(found: re.Match[str]) -> EffectAmount | None:
    if not found["amount"]:
        return None
    if found["amount"].casefold() == "as chosen":
        return EffectAmount(chosen=True)
    amount = EffectAmount()
    for term in re.finditer(rf"(- ?)?{_TERM}", found["amount"].casefold()):
        minus, dice, per_level, spelt_dice, stat, number = term.groups()
        if stat:
            amount = replace(amount, stats=(*amount.stats, attribute_label(stat) or stat))
        elif number:
            amount = replace(amount, plus=amount.plus + _bounded(f"{minus or ''}{number}"))
        elif per_level:
            amount = replace(amount, dice_per_level=amount.dice_per_level + whole(dice or "1"))
        else:
            amount = replace(amount, dice=amount.dice + whole(spelt_dice or dice or "1"))
    limits.check(amount.dice + amount.dice_per_level, limits.DICE, "dice in a roll")
    return amount


def _bounded(number: str) -> int:
    limits.check(whole(number), limits.NUMBER, "for a number in an effect")
    return signed(number)


def _targets(typed: str) -> int:
    count = 1 if typed.isalpha() else whole(typed)
    if not 1 <= count <= limits.TARGETS:
        raise OverLimit(f"An effect has from 1 to {limits.TARGETS} targets. For more, write all foes.")
    return count


def _turns(duration: re.Match[str]) -> int | RolledTurns:
    if duration["dice"]:
        count, _, sides = duration["dice"].casefold().partition("d")
        return RolledTurns(whole(count or "1"), whole(sides or "6"), whole(duration["plus"] or "0"))
    return 1 if duration["turns"].isalpha() else whole(duration["turns"])


def _with_duration(effect: Effect, turns: int | RolledTurns) -> Effect:
    if isinstance(turns, RolledTurns):
        effect = replace(effect, rolled_turns=turns)
        turns = turns.count * turns.sides + turns.plus if turns.count and turns.sides else 0
    if not 1 <= turns <= limits.EFFECT_TURNS:
        raise Invalid(f"An effect lasts from 1 to {limits.EFFECT_TURNS} turns, like for 3 turns.")
    if effect.turns not in (None, turns):
        raise Invalid(f"An effect has one duration, and this has {effect.turns} and {turns} turns. {EXAMPLE}")
    return replace(effect, turns=turns)
