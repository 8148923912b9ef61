"""Standard combat in words: a fighter's roll, the two totals, and who took what."""

from collections.abc import Sequence
from itertools import groupby

from bot.games.tnt.text.effects import health
from bot.games.tnt.text.position import kind_of_name, run_name
from bot.text.markup import Markup, facts, is_hidden, paragraphs
from bot.text.phrases import acting
from rules.names import counted
from rules.tnt.events import Contribution, MeleeRolled, SideTotal, Toll, TotalsCompared
from rules.tnt.model import Effort

_ROOM = 4000  # characters of a post for both sides' rolls; past that, like ones fold together
_MOST_SHARES = 20  # lines for one side in a post; past that, like ones fold together


def roll_lines(rolled: MeleeRolled, markup: Markup, *, whole: bool) -> list[str]:
    effort = rolled.effort
    who = markup.name(rolled.who)
    if is_hidden(effort.total):
        return [*markup.narration(rolled.say), f"⚔️ {markup.bold(f'{who} fights')}"]
    return [
        *markup.narration(rolled.say),
        f"⚔️ {markup.bold(f'{who} rolls {effort.total}')}",
        facts(f"🎲 {_sum(effort, markup, whole=whole)}", "by hand" if effort.by_hand else ""),
    ]


def title(compared: TotalsCompared, turn: int, markup: Markup) -> str:
    if not any(side.contributions for side in compared.sides):
        return f"Turn {turn} closes"
    if compared.winner is None:
        return f"Turn {turn} · a tie"
    name = compared.sides[compared.winner].name
    by = "" if is_hidden(compared.margin) else f" by {compared.margin}"
    return f"Turn {turn} · {acting(name, 'win', markup)}{by}"


def totals_lines(compared: TotalsCompared, markup: Markup, *, whole: bool) -> list[str]:
    """Each side's total and the rolls in it, and then what each side suffers."""
    if not any(side.contributions for side in compared.sides):
        return []
    first, second = compared.sides
    everyone = (*first.contributions, *second.contributions)
    standing = [one.who for one in everyone if one.effort.standing]
    by_hand = compared.by_hand or any(one.effort.by_hand for one in everyone)
    notes = [f"On standing orders: {markup.names(standing)}"] if standing else []
    first_lines, second_lines = (_side_lines(side, markup, whole=whole) for side in compared.sides)
    if not whole and len("\n".join(first_lines + second_lines)) > _ROOM:
        first_lines, second_lines = (
            lines if len("\n".join(lines)) <= _ROOM // 2 else _side_lines(side, markup, folded=True)
            for side, lines in ((first, first_lines), (second, second_lines))
        )
    return paragraphs(
        [*first_lines, *second_lines],
        [*_suffering_lines(first, second, markup, whole=whole), *_suffering_lines(second, first, markup, whole=whole)]
        or [_why_unhurt(compared, markup)],
        [*notes, "Dice entered by hand."] if by_hand else notes,
    )


def _why_unhurt(compared: TotalsCompared, markup: Markup) -> str:
    if compared.winner is None:
        return "Nobody is hurt in the melee."
    losers = compared.sides[1 - compared.winner]
    if losers.hits:
        return f"Nobody is left standing for {markup.name(losers.name)} to take the hits."
    return "Nobody else is hurt: the lead came from shots and spells, which have landed already."


def _side_lines(side: SideTotal, markup: Markup, *, whole: bool = False, folded: bool = False) -> list[str]:
    heading = markup.name(side.name) if is_hidden(side.total) else f"{markup.name(side.name)} {side.total}"
    known = [one for one in side.contributions if not is_hidden(one.effort.total)]
    lines = [f"⚔️ {markup.bold(heading)}"]
    if not folded:
        lines += [_contribution_line(one, markup, whole=whole) for one in known]
    else:
        for (kind, _), run in groupby(known, key=lambda one: (kind_of_name(one.who), one.effort.direct)):
            lines.append(_folded_line(kind, list(run), markup))
    if hidden := [one.who for one in side.contributions if is_hidden(one.effort.total)]:
        lines.append(f"{markup.names(hidden)} · dice hidden")
    return lines


def _contribution_line(one: Contribution, markup: Markup, *, whole: bool) -> str:
    if one.effort.direct:
        return f"{markup.name(one.who)}'s {markup.name(one.effort.what)} {one.effort.total}"
    return f"{markup.name(one.who)}{', while falling' if one.fallen else ''}: {_sum(one.effort, markup, whole=whole)}"


def _folded_line(kind: str, run: Sequence[Contribution], markup: Markup) -> str:
    if len(run) == 1:
        return _contribution_line(run[0], markup, whole=False)
    total = sum(one.effort.total for one in run)
    faces = [face for one in run for face in one.effort.faces]
    rolled = f"{sum(faces)} on {len(faces)} dice {total - sum(faces):+} = " if faces else ""
    return f"{run_name(kind, [one.who for one in run], markup)}: {rolled}{total}"


def _sum(effort: Effort, markup: Markup, *, whole: bool) -> str:
    """As in "2+3+4 +11 = 20". The whole of it names each part."""
    faces = "+".join(map(str, effort.faces))
    if len(faces) > _ROOM // 2 and not whole:
        faces = f"{sum(effort.faces)} on {len(effort.faces)} dice"
    plus = f" {effort.plus:+}" if effort.plus else ""
    adds = f" {effort.adds:+}" if effort.adds else ""
    if whole:
        plus = plus and f"{plus} {markup.name(effort.what) or 'weapon'}"
        adds = adds and f"{adds} {'add' if abs(effort.adds) == 1 else 'adds'}"
    if effort.times > 1:
        terms = f"({faces}{plus}) ×{effort.times}{adds}"
    elif whole or not (effort.plus and effort.adds):
        terms = f"{faces}{plus}{adds}"
    else:
        terms = f"{faces} {effort.plus + effort.adds:+}"
    rolled = (sum(effort.faces) + effort.plus) * effort.times + effort.adds
    return f"{terms} = {rolled}" if rolled == effort.total else f"{terms} = {rolled}, counts as {effort.total}"


def _suffering_lines(side: SideTotal, other: SideTotal, markup: Markup, *, whole: bool) -> list[str]:
    if not side.tolls:
        return []
    lines = [] if is_hidden(side.hits) else [_shared_line(side, other, markup)]
    if whole:
        return [*lines, *(_whole_toll_line(toll, markup) for toll in side.tolls)]
    hurt = [toll for toll in side.tolls if toll.taken or is_hidden(toll.taken)]
    for (kind, _), grouped in groupby(hurt, key=lambda toll: (kind_of_name(toll.who), toll.taken)):
        run = list(grouped)
        if len(run) > 1 and (len(hurt) > _MOST_SHARES or len({_left(toll) for toll in run}) == 1):
            lines.append(_toll_line(run_name(kind, [toll.who for toll in run], markup), run))
        else:
            lines += [_toll_line(markup.name(toll.who), [toll]) for toll in run]
    if unhurt := [toll.who for toll in side.tolls if not (toll.taken or is_hidden(toll.taken))]:
        lines.append(f"🛡️ Armour holds: {markup.names(unhurt)}")
    return lines


def _shared_line(side: SideTotal, other: SideTotal, markup: Markup) -> str:
    parts = [counted(side.hits, "hit") if side.hits else "", f"{side.spite} spite" if side.spite else ""]
    line = markup.bold(f"{' and '.join(filter(None, parts))} on {markup.name(side.name)}")
    return f"{line}, besides the {other.direct} already dealt" if side.hits and other.direct else line


def _left(toll: Toll) -> str:
    return health(toll.life, toll.max_life, monster=toll.monster)


def _toll_line(who: str, alike: Sequence[Toll]) -> str:
    """For one fighter, or for several who took the same."""
    toll = alike[0]
    left = _left(toll) if len({_left(one) for one in alike}) == 1 else ""
    if is_hidden(toll.taken):
        return facts(f"{who} {'is' if len(alike) == 1 else 'are'} struck", left)
    return facts(f"{who} takes {toll.taken}" if len(alike) == 1 else f"{who} take {toll.taken} each", left)


def _whole_toll_line(toll: Toll, markup: Markup) -> str:
    line = _toll_line(markup.name(toll.who), [toll])
    if is_hidden(toll.hits) or (toll.hits == toll.taken and not (toll.armor or toll.spite)):
        return line
    armor = f" − {toll.armor} armour" if toll.armor else ""
    parts = [f"{counted(toll.hits, 'hit')}{armor}" if toll.hits else "", f"{toll.spite} spite" if toll.spite else ""]
    return f"{line} ({', or '.join(filter(None, parts))})"
