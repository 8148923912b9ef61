"""The one message of a fight that was settled at once."""

from dataclasses import replace

from bot.battle import log
from bot.battle.model import BattleEntry, Record
from bot.battle.narrator import Narrator
from bot.games.game import GameState
from bot.games.registry import game_of, has_no_players
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.ui.cards import campaign_controls, next_controls
from cogs.ui.components import Components, Style, any_round, button, this_round
from cogs.ui.pictures import Picture
from cogs.ui.pictures.charts import draw_strength
from cogs.ui.pictures.dice import draw_dice
from cogs.ui.posts import Post, clip, pack, size, text_file
from rules import d6
from rules.d6.plan import at_slow_pace

_MOST_PICTURED = 6  # rounds. A longer fight has pictures of its first and last
_LEAST_CHARTED = 3  # rounds. Fewer make a chart of straight lines
_ROOM = 5_000  # characters, which leaves some for the titles and the winner's chance


def draw(opening: BattleEntry, fight: BattleEntry, record: Record, chance: str = "") -> Post:
    """If the fight is too long for a message, its middle is only in the attached log."""
    markup = replace(DISCORD, long_results=record.server.long_results)
    head, *middle, outcome = Narrator(markup, record.setup.hidden).digest(opening, fight)
    head, outcome = (_cut(passage, _ROOM // 4) for passage in (head, outcome))
    middle = [passage for passage in middle if (passage.lines or passage.title) and not passage.log_only]
    shown = _ends_of(middle, _ROOM - _length(head) - _length(outcome))
    outcome.lines[:0] = [chance] if chance else []  # it comes by an edit, so it must not change what is shown
    body = shown if len(shown) <= _MOST_PICTURED else [shown[0], _as_one(shown[1:-1]), shown[-1]]
    if body and not body[0].title:
        first, *body = body
        head = replace(first, title=head.title, lines=paragraphs(head.lines, first.lines))
    has_pictures = record.server.pictures
    pieces = [(one, draw_dice(one.dice) if one.dice and has_pictures else None) for one in (head, *body)]
    [post] = pack([*pieces, (outcome, _chart(opening, fight, record) if has_pictures else None)])
    if shown != middle:
        whole = log.markdown([opening, fight], hidden=record.setup.hidden)
        post.files.append(text_file(f"battle-{record.id}.md", whole))
    post.controls = _controls(opening.state, fight, record)
    if any(passage.abridged for passage in shown):
        post.controls = [*post.controls, button("Details", any_round(record, "details", fight.seq))]
    return post


def may_be_refought(state: GameState) -> bool:
    """Saved characters and bands keep their losses, so their fights happen once."""
    game = game_of(state)
    return has_no_players(state) and not game.sheet_ids(state) and not game.bands_in(state)


def _controls(start: GameState, fight: BattleEntry, record: Record) -> Components:
    if not may_be_refought(start):
        return next_controls(record)
    controls: Components = [button("Rematch", any_round(record, "rematch"), Style.primary)]
    if isinstance(start, d6.Battle):
        slow = at_slow_pace(start).multiplier or 1
        if any(isinstance(event, d6.events.RoundSettled) and event.throw.multiplier > slow for event in fight.events):
            controls.append(button("Slower", any_round(record, "rematch", True)))
        if any(troop.assumed for troop in start.troops) and not record.setup.hidden:
            controls.append(button("Change", any_round(record, "assumed")))
        if fight.state.winner:
            controls.append(button("Fight on", this_round(record, "fight-on", None, True)))
    return [*controls, button("Log", any_round(record, "log")), *campaign_controls(record)]


def _chart(opening: BattleEntry, fight: BattleEntry, record: Record) -> Picture | None:
    chart = None if record.setup.hidden else log.chart([opening, fight], fight.state)
    if chart is None or len(chart.strengths) <= _LEAST_CHARTED:
        return None
    return draw_strength(record.game.status(fight.state).sides, chart.strengths, chart.unit, chart.routs)


def _length(passage: Passage) -> int:
    return sum(size(line) + 1 for line in (passage.title, *passage.lines)) + 6


def _cut(passage: Passage, most: int) -> Passage:
    return replace(passage, lines=clip("\n".join(passage.lines), most).splitlines())


def _ends_of(passages: list[Passage], room: int) -> list[Passage]:
    """All of them, or as many from each end as fit."""
    if sum(map(_length, passages)) <= room:
        return passages
    kept = 0
    while (room := room - _length(passages[kept]) - _length(passages[-1 - kept])) > 0:
        kept += 1
    gap = Passage(lines=[f"… {len(passages) - 2 * kept:,} more are in the log …"], tone="round")
    return [*passages[:kept], gap, *passages[len(passages) - kept :]]


def _as_one(passages: list[Passage]) -> Passage:
    blocks = ([*filter(None, [one.title and DISCORD.bold(one.title)]), *one.lines] for one in passages)
    return Passage(lines=paragraphs(*blocks), tone="round")
