"""A journal entry as the messages that announce it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.battle import events, log
from bot.battle.model import BattleEntry, Record
from bot.battle.narrator import Narrator
from bot.games.game import Tagged
from bot.jobs import is_heavy
from bot.text.markup import DISCORD, MARKDOWN, Passage
from cogs.ui import at_once
from cogs.ui.cards import card, with_next_move
from cogs.ui.components import any_round, button
from cogs.ui.pictures import Picture
from cogs.ui.pictures.charts import draw_strength
from cogs.ui.pictures.dice import draw_dice
from cogs.ui.posts import CONTENT, Post, clip, pack, text_file

MOST_PASSAGES = 24  # an entry with more, such as a long fight to the end, shows its two ends and attaches the rest
MOST_POSTS = 3
UNDRAWN = "That step is saved, but I could not draw its post. /battle log has the whole record."
_OPENING = 2
_CLOSING = 4
_MOST_FILES = 10


def draw(entry: BattleEntry, record: Record, history: Sequence[BattleEntry] = ()) -> list[Post]:
    """`history` is the journal, if the entry `wants_history`."""
    if record.setup.at_once and entry.seq == 2:
        return []
    if record.setup.at_once and entry.seq == 1:
        return [at_once.draw(entry, history[1], record) if history else with_next_move(Post(content=UNDRAWN), record)]
    told = [event for event in entry.events if not _pinged(event)]
    markup = replace(DISCORD, long_results=record.server.long_results)
    passages = Narrator(markup, record.setup.hidden).tell(told, entry.state, whole=False)
    passages = _joined([passage for passage in passages if (passage.lines or passage.title) and not passage.log_only])
    calls = list(_calls(entry, record))
    if not (passages or calls):
        return []
    # A mention goes in the plain content: in an embed it may show as a bare number.
    mention = passages.pop(0).lines if passages and passages[0].mentions else []
    posts = _abridged(passages, entry, record, history) if passages else [Post()]
    posts[0].content = "\n".join([*mention, posts[0].content]).strip()
    last = _with_calls(posts[-1], calls, entry)
    if any(passage.abridged for passage in passages):
        last.controls = [button("Details", any_round(record, "details", entry.seq))]
    a_card_follows = entry.seq <= record.prompt and not (record.state.over and entry.seq == record.prompt)
    return [*posts[:-1], last if a_card_follows else with_next_move(last, record)]


def draw_opening(entry: BattleEntry, record: Record) -> list[Post]:
    """The first card is the opening post too. Only an encounter's intro comes before it."""
    opening = card(record)
    remarks = [remark for event in entry.events if isinstance(event, events.Started) for remark in event.remarks]
    noted = [event for event in entry.events if isinstance(event, events.AmountsRolled | events.Copied)]
    for passage in Narrator(DISCORD, record.setup.hidden).tell(noted, entry.state):
        remarks += passage.lines
    opening.content = "\n".join([opening.content, *remarks])
    intro = Narrator(DISCORD).tell([event for event in entry.events if isinstance(event, events.Narrated)], entry.state)
    return [
        *(pack([(passage, None) for passage in intro]) if intro else []),
        _with_calls(opening, list(_calls(entry, record)), entry),
    ]


def wants_history(entry: BattleEntry, record: Record) -> bool:
    if record.setup.at_once and entry.seq <= 2:
        return entry.seq == 1
    ends = entry.state.over and (is_heavy(entry) or any(map(record.game.is_ending, entry.events)))
    return ends and record.server.pictures and not record.setup.hidden


def _calls(entry: BattleEntry, record: Record) -> Iterator[Tagged]:
    """The events that ping someone. A call that a later round has overtaken is dropped."""
    for event in entry.events:
        if not isinstance(event, events.Awaited):
            if _pinged(event):
                yield event
        elif event.prompt == record.prompt:
            yield replace(event, until=record.deadline_at)  # an outage may have moved it


def _with_calls(post: Post, calls: list[Tagged], entry: BattleEntry) -> Post:
    """Only a new message's plain content pings."""
    lines = [passage.lines[0] for passage in Narrator(DISCORD).tell(calls, entry.state)]
    users = tuple(dict.fromkeys(user for call in calls for user in _pinged(call)))
    return replace(post, content=clip("\n".join([*lines, post.content]).strip(), CONTENT), pings=users)


def _pinged(event: Tagged) -> tuple[int, ...]:
    if isinstance(event, events.Paused) and event.calls_the_gm:
        return (event.gm,)
    return event.users if isinstance(event, events.Awaited) else ()


def _joined(passages: list[Passage]) -> list[Passage]:
    """Short notes share an embed with the note or the end report before them."""
    joined: list[Passage] = []
    for passage in passages:
        if joined and passage.tone == "note" and joined[-1].tone in ("note", "end"):
            joined[-1].lines += passage.lines
        else:
            joined.append(passage)
    return joined


def _abridged(
    passages: list[Passage], entry: BattleEntry, record: Record, history: Sequence[BattleEntry]
) -> list[Post]:
    """At most a few posts. Whatever is left out of them is attached."""
    too_many = len(passages) > MOST_PASSAGES
    if too_many:
        gap = Passage(lines=[f"… {len(passages) - _OPENING - _CLOSING:,} more are in the log …"])
        passages = [*passages[:_OPENING], gap, *passages[-_CLOSING:]]
    if entry.action == record.game.fight_to_end and not entry.state.over:
        passages.append(Passage(lines=["That is as far as one tap goes. Fight to the end again to go on."]))
    pieces = [(passage, _picture(passage, entry, record, history)) for passage in passages]
    posts = pack(pieces)
    too_long = len(posts) > MOST_POSTS
    if too_long and len(pieces) == 1:
        posts = posts[: MOST_POSTS - 1]
    elif too_long:  # the outcome matters most, so the last passage's opening is kept
        posts = [*pack(pieces[:-1])[: MOST_POSTS - 1], pack(pieces[-1:])[0]]
    if too_many or too_long:
        whole = Narrator(MARKDOWN, record.setup.hidden).tell(entry.events, entry.state)
        posts[-1].content = "Every die is in the log."
        if len(posts[-1].files) == _MOST_FILES:
            posts[-1] = posts[-1].without_files()
        posts[-1].files.append(text_file(f"battle-{record.id}.md", log.as_text(whole, MARKDOWN)))
    return posts


def _picture(passage: Passage, entry: BattleEntry, record: Record, history: Sequence[BattleEntry]) -> Picture | None:
    if passage.dice and record.server.pictures:
        return draw_dice(passage.dice)
    chart = log.chart(history, entry.state) if passage.tone == "end" else None
    if chart and len(chart.strengths) > 1:
        return draw_strength(record.game.status(entry.state).sides, chart.strengths, chart.unit, chart.routs)
    return None
