"""Effects and conditions in words."""

from collections.abc import Sequence
from typing import assert_never

from bot.text.markup import Markup, facts, health_word, is_hidden
from bot.text.phrases import lasting, wears_off
from rules.names import counted
from rules.notation.effects import write_parts
from rules.plurals import is_plural
from rules.tnt.effects import Ongoing
from rules.tnt.effects.conditions import shown_name
from rules.tnt.events import Affected, Result, WoreOff
from rules.tnt.model import Call
from rules.tnt.saves import target_number


def health(life: int, full: int, *, monster: bool) -> str:
    if is_hidden(full):
        return health_word(life, full)
    return f"MR {max(0, life)}/{full}" if monster else f"CON {life}/{full}"


def condition_list(conditions: Sequence[Ongoing], markup: Markup) -> str:
    """As a card has them: "poisoned (2 turns), blinded"."""
    return ", ".join(lasting(markup.name(shown_name(one)), one.turns, "turn") for one in conditions)


def affected_lines(event: Affected, markup: Markup) -> list[str]:
    who = markup.name(event.who or "")
    what = markup.name(event.what)
    headings = {
        "item": [markup.bold(f"{who} uses {'one of their ' if is_plural(event.what) else ''}{what}")],
        "ability": [markup.bold(f"{who} uses {what}")],
        "special": [markup.bold(f"{who}'s {what} strikes")],
        "pursuit": [f"⚔️ {markup.bold(f'{who} strikes in pursuit')}"],
    }
    lines = headings.get(event.cause, [])
    if event.cause == "close":
        return [facts(_result_line(result, markup), _dice_words(result)) for result in event.results]
    if event.cause == "trap":
        return [line for one in event.results for line in _trap_lines(event.what, one, markup)]
    if event.cause == "item" and not event.results:
        return [*lines, "No effect is written for it, so the GM says what comes of it."]
    rolled = dict.fromkeys(filter(None, map(_dice_words, event.results)))  # once, for all the targets
    return [*lines, *(_result_line(result, markup) for result in event.results), *rolled]


def call_title(call: Call) -> str:
    return f"Level {call.level} {call.attribute} saving roll"


def call_terms(call: Call) -> list[str]:
    """What is needed and what a miss costs, as plain lines."""
    needs = f"Needs {target_number(call.level)} on 2d6 + {call.attribute} + level"
    if call.damage is None:
        return [needs]
    harm = "what it missed by" if call.damage == "missed" else f"{call.damage.text} damage"
    return [needs, f"A miss takes {harm}, {'less' if call.armor else 'past any'} armour"]


def _trap_lines(damage: str, result: Result, markup: Markup) -> list[str]:
    """What was taken, and then where that figure came from."""
    lines = [_result_line(result, markup)]
    if damage == "missed" and not is_hidden(result.amount):
        lines.append(f"The roll missed by {result.amount}")
    elif result.faces:
        total = "" if result.faces == (result.amount,) else f" = {result.amount}"
        lines.append(f"🎲 {markup.text(damage)}: {' '.join(map(str, result.faces))}{total}")
    return lines


def wore_off_lines(event: WoreOff, markup: Markup) -> list[str]:
    bearers: dict[str, list[str]] = {}
    for result in event.results:
        if result.condition:
            bearers.setdefault(shown_name(result.condition), []).append(result.who)
    return [wears_off(who, name, markup) for name, who in bearers.items()]


def _dice_words(result: Result) -> str:
    if not result.faces:
        return ""
    faces = "+".join(map(str, result.faces))
    plus = result.amount - sum(result.faces)
    return f"🎲 {faces}{f' {plus:+}' if plus else ''} = {result.amount}"


def _result_line(result: Result, markup: Markup) -> str:
    who = markup.name(result.who)
    condition = result.condition
    name = markup.name(shown_name(condition)) if condition else ""
    match result.what:
        case "damage" | "heal":
            return _life_line(result, name, markup)
        case "condition":
            return f"{who}: {_described(condition, markup) if condition else name}"
        case "no_room":
            return f"{who} has too many conditions for {name} to take hold"
        case "cured":
            return wears_off([result.who], shown_name(condition) if condition else "it", markup)
        case "not_cured":
            return f"{who} has no such condition: {name}"
        case "fled":
            return f"{who} flees the field"
        case "unmoved":
            return f"{who} stands firm against {result.amount or 'it'}"
        case "enraged":
            return f"{who} stands firm against {result.amount or 'it'}, and turns on the caster"
        case _:
            assert_never(result.what)


def _life_line(result: Result, cause: str, markup: Markup) -> str:
    who = markup.name(result.who)
    if is_hidden(result.change):
        words = f"{who} is {'healed' if result.what == 'heal' else 'struck'}"
    else:
        words = f"{who} {'heals' if result.what == 'heal' else 'takes'} {result.change}"
        if result.armor:
            words += f" after {result.armor} armour"
    if cause:
        words += f" ({cause})"
    left = health(result.life, result.max_life, monster=result.monster)
    return facts(words, left, "down" if result.life <= 0 and not is_hidden(result.life) else "")


def _described(condition: Ongoing, markup: Markup) -> str:
    """What it does and for how long: "weapon x2 for 1 turn"."""
    words = markup.text(write_parts(condition.parts) or condition.name)
    if condition.turns is None:
        return words
    turns = counted(condition.turns, "turn")
    if condition.waits and any(part.does == "modify" for part in condition.parts):  # which works at once
        return f"{words} for this turn and {condition.turns} more"
    return f"{words} for {turns}{', from next turn' if condition.waits else ''}"
