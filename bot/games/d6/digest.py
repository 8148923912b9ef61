"""A whole d6 fight in as few words as give every die, each loss once, and the outcome."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.d6 import text
from bot.games.d6.views import View
from bot.text.markup import Markup, Passage, facts, is_hidden
from bot.text.phrases import acting, ending_title
from rules import names
from rules.d6 import Battle, Side, Troop, events
from rules.d6.model import hit_dice

_MOST_KINDS = 3  # of a side whose troops fit in the title
_PHONE = 38  # characters to a line


def digest(before: View, happened: Sequence[events.Event], after: View, markup: Markup) -> list[Passage]:
    passages = [_opening(before, markup)]
    for event in happened:
        if isinstance(event, events.RoundSettled):
            passages.append(_round(event, markup))
        elif isinstance(event, events.Ended):
            title = _outcome(event, before.battle, after.battle, markup)
            passages.append(replace(text.tell_one(event, markup), title=title))
        else:
            passages.append(text.tell_one(event, markup))
    return passages


def _opening(view: View, markup: Markup) -> Passage:
    """A plain fight is its title and a line of hit dice. Any other is given as on its card."""
    battle = view.battle
    sides = battle.fronts[0].sides
    if len(battle.fronts) > 1 or battle.heroes or any(len(side.troops) > _MOST_KINDS for side in sides):
        title = " v ".join(map(markup.name, text.side_names(battle)))
        return Passage(title, text.opening(view, markup).lines, "round")
    known = [troop for troop in battle.troops if not is_hidden(troop.halves)]
    lines = [
        _strengths([troop for troop in known if not troop.assumed], "", markup),
        _strengths([troop for troop in known if troop.assumed], " (assumed)", markup),
        *(_circumstances(side, markup) for side in sides),
    ]
    return Passage(" v ".join(_lineup(side, markup) for side in sides), list(filter(None, lines)), "round")


def _lineup(side: Side, markup: Markup) -> str:
    """Its troops, after its name if it has one of its own."""
    troops = ", ".join(text.troop_words(troop, markup) for troop in side.troops)
    goes_by_its_troops = names.key(side.name).startswith(names.key(side.troops[0].label))
    return troops if goes_by_its_troops else f"{markup.name(side.name)}: {troops}"


def _strengths(troops: Sequence[Troop], mark: str, markup: Markup) -> str:
    parts: list[str] = []
    for troop in {(troop.name, troop.halves): troop for troop in troops}.values():
        label = troop.label if parts else troop.label[0].upper() + troop.label[1:]
        like = f" as {markup.name(troop.like)}" if troop.like else ""
        wounded = " wounded" if troop.wounds else ""
        parts.append(f"{markup.name(label)} {hit_dice(troop.halves)} HD{wounded}{like}")
    return ", ".join(parts) + mark if parts else ""


def _circumstances(side: Side, markup: Markup) -> str:
    said = facts(
        "at home" if side.home else "",
        f"morale {side.morale}" if side.morale else "",
        names.counted(side.non_combatants, "non-combatant") if side.non_combatants else "",
    )
    return f"{markup.name(side.name)}: {said}" if said else ""


def _round(event: events.RoundSettled, markup: Markup) -> Passage:
    throw = event.throw
    lines = [
        facts(markup.bold(text.round_title(throw, markup)), text.stakes_words(throw.plan, throw.multiplier)),
        *text.sitter_lines(throw, markup),
        *_side_by_side(text.duel_lines(throw, markup)),
        *text.effect_lines(event, markup),
        *_fallen_lines(event, markup),
        *(line for outcome in event.outcomes for line in text.wound_lines(outcome, markup)),
        *text.morale_lines(event, markup),
    ]
    return Passage(lines=lines, tone="round", dice=throw)


def _side_by_side(duels: Sequence[str]) -> list[str]:
    """As many to a line as a phone has room for, so that none is broken in two."""
    lines: list[str] = []
    for duel in (" ".join(duel.split()) for duel in duels):
        if lines and len(facts(lines[-1], duel).replace("**", "")) <= _PHONE:
            lines[-1] = facts(lines[-1], duel)
        else:
            lines.append(duel)
    return lines


def _fallen_lines(event: events.RoundSettled, markup: Markup) -> list[str]:
    """Where the sides have troops of one name, it says whose they are."""
    first, second = ({troop.name for troop in outcome.fallen} for outcome in event.outcomes)
    ours, theirs = event.throw.names
    are_alike = bool(first & second) or ours.removesuffix(" A") == theirs.removesuffix(" B")
    fallen = [
        text.troop_words(troop, markup) + (f" ({markup.name(side)})" if are_alike else "")
        for side, outcome in zip(event.throw.names, event.outcomes, strict=True)
        for troop in _by_name(outcome.fallen)
    ]
    if not fallen:
        return [] if any(outcome.loss for outcome in event.outcomes) else ["Nobody is hurt"]
    count = sum(troop.count for outcome in event.outcomes for troop in outcome.fallen)
    *others, last = fallen
    everyone = f"{', '.join(others)} and {last}" if others else last
    return [f"{everyone} {'falls' if count == 1 else 'fall'}"]


def _by_name(troops: Sequence[Troop]) -> list[Troop]:
    """The wounded are counted with the rest of their kind."""
    kinds: dict[str, Troop] = {}
    for troop in troops:
        earlier = kinds.get(troop.name)
        kinds[troop.name] = replace(troop, count=troop.count + earlier.count) if earlier else troop
    return list(kinds.values())


def _outcome(ending: events.Ended, before: Battle, after: Battle, markup: Markup) -> str:
    if ending.winner is None or after.winning_side is None:
        return ending_title(None, ending.how, markup)
    came, left = (sum(group.heads for group in battle.groups(after.winning_side)) for battle in (before, after))
    wins = acting(ending.winner, "win", markup)
    if came == 1:
        return wins
    return f"{wins}, with none lost" if left == came else f"{wins}, with {left:,} of {came:,} left"
