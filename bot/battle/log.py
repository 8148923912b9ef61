"""A battle's record, as text and as JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from bot.battle.actions import Undo
from bot.battle.events import Awaited, Undone
from bot.battle.model import BattleEntry
from bot.battle.narrator import Narrator, game_events, view_of
from bot.games.answers import Chart, Seat
from bot.games.game import GameState, Tagged
from bot.games.registry import game_of
from bot.text.markup import MARKDOWN, Markup, Passage


def undone(entries: Sequence[BattleEntry]) -> set[int]:
    """The numbers of the entries that an undo has cancelled."""
    undos = [entry for entry in entries if isinstance(entry.action, Undo)]
    return {event.seq for entry in undos for event in entry.events if isinstance(event, Undone)}


def standing_events(entries: Sequence[BattleEntry]) -> list[Tagged]:
    """Every event that has not been undone."""
    cancelled = undone(entries)
    return [event for entry in entries if entry.seq not in cancelled for event in entry.events]


def as_text(passages: Iterable[Passage], markup: Markup, mark: str = "") -> str:
    """Passages as Markdown, or for a terminal. `mark` goes before each title."""
    on_terminal = markup.medium == "terminal"
    line_end = "\n" if on_terminal else "  \n"
    blocks = []
    for passage in passages:
        if title := f"{mark} {passage.title}".strip():
            blocks.append(f"{title}\n{'-' * len(title)}" if on_terminal else f"## {title}")
        blocks.append(line_end.join(passage.lines) + "\n")
    return "\n".join(blocks)


def without_mentions(markup: Markup, seats: Sequence[Seat]) -> Markup:
    """In a file or an embed, a mention may show as a bare number."""
    return replace(markup, users={seat.player: f"{seat.name}'s player" for seat in seats if seat.player})


def markdown(entries: Sequence[BattleEntry], *, hidden: bool) -> str:
    """Everything, with what was undone still there and marked."""
    seats = game_of(entries[-1].state).lineup(entries[-1].state, hidden).seats
    narrator = Narrator(without_mentions(MARKDOWN, seats), hidden)
    cancelled = undone(entries)
    first, second = game_of(entries[0].state).status(entries[0].state).sides
    parts = [f"# {MARKDOWN.name(first)} v {MARKDOWN.name(second)}\n"]
    state = entries[0].state
    for entry in entries:
        # Only the opening and an ending are worded from a state, and decoding the others would be most of the work.
        if any(map(game_of(state).is_ending, entry.events)):
            state = entry.state
        told = [
            Undone(event.seq, ()) if isinstance(event, Undone) else event
            for event in entry.events
            if not isinstance(event, Awaited)
        ]
        parts.append(as_text(narrator.tell(told, state), MARKDOWN, "(undone)" if entry.seq in cancelled else ""))
    return "\n".join(filter(None, parts))


def as_json(events: Sequence[Tagged], state: GameState, *, hidden: bool = False) -> dict[str, Any]:
    """The format in docs/scenarios.md. `hidden` leaves out every stat of the monsters'."""
    game = game_of(state)
    sides = game.status(state).sides
    top = {"system": state.kind, "sides": sides, "over": state.over, "winner": state.winner}
    return {**top, **game.log_data(game_events(events, state, hidden=hidden), view_of(state, hidden=hidden))}


def write(entries: Sequence[BattleEntry], form: str, *, hidden: bool) -> str:
    """A whole journal as a file's text, in "markdown" or "json"."""
    if form == "markdown":
        return markdown(entries, hidden=hidden)
    return json.dumps(as_json(standing_events(entries), entries[-1].state, hidden=hidden))


def chart(entries: Sequence[BattleEntry], state: GameState) -> Chart | None:
    return game_of(state).chart(game_events(standing_events(entries), state, hidden=False))
