"""The card, and the next move: whom a battle waits for, and the buttons that move it on. The newest post has both."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.battle.deadlines import write_deadline
from bot.battle.model import Record
from bot.games.answers import Controls, Seat
from bot.games.game import GameView
from bot.text.controls import JOIN, Button, Control
from bot.text.markup import DISCORD, facts, shorten
from cogs.ui.components import ROWS, Components, Style, any_round, button, components_of, home_button, name_mark
from cogs.ui.pictures.battlefield import draw_battlefield
from cogs.ui.posts import ALL_EMBEDS, CONTENT, DESCRIPTION, File, Post, clip, embed_size, one_embed, size
from rules.names import and_more

FIELD_FILE = "field.png"
_PLAYERS_SHOWN = 15


def card(record: Record) -> Post:
    view = record.public_view
    embed, _ = _embed(record, view)
    embed.set_footer(text=f"Battle {record.id}")
    return Post([embed], _people(record), controls=_controls(record))


def is_cut(record: Record) -> bool:
    """Whether the position is too long for the card to show whole."""
    return _embed(record, record.public_view)[1]


def _controls(record: Record) -> Components:
    own = public_controls(record).card
    if own is None or record.state.over:
        return next_controls(record, with_join=True)
    controls = components_of(own, record)
    rows = {control.row or 0 for control in controls}
    return [*controls, gm_button(record, row=max(rows)), *(passing_controls(record) if len(rows) < ROWS else [])]


def _embed(record: Record, view: GameView) -> tuple[discord.Embed, bool]:
    foot = [*waiting_lines(record), *_clock_lines(record)]
    position = record.game.glance(view, DISCORD)
    return one_embed(position, ["", *foot] if foot else [], "/battle status has them all.")


def _people(record: Record) -> str:
    """Outside the embed, where a mention may show as a bare number."""
    setup = record.setup
    if {seat.player for seat in record.seats} - {None} == {setup.gm} and not (setup.co_gms or setup.away):
        played = [seat.name for seat in record.seats if seat.player]
        return f"{DISCORD.user(setup.gm)} is the GM, and plays {DISCORD.listed(played, _PLAYERS_SHOWN)}"
    players = []
    for seat in record.seats:
        if seat.player:
            away = " (away)" if seat.player in setup.away else ""
            players.append(f"{DISCORD.text(shorten(seat.name, 16))} {DISCORD.user(seat.player)}{away}")
    gms = " ".join(map(DISCORD.user, (setup.gm, *setup.co_gms)))
    return facts(f"GM {gms}", *players[:_PLAYERS_SHOWN], *and_more(len(players) - _PLAYERS_SHOWN))


def _clock_lines(record: Record) -> list[str]:
    if record.deadline_at:
        return [f"{record.status.round_name.capitalize()} ends {DISCORD.time(record.deadline_at)}."]
    if record.setup.paused and not record.state.over:
        return [f"Paused. /battle resume restarts the deadline: {DISCORD.text(write_deadline(record.setup.deadline))}."]
    return []


def with_field(card: Post, record: Record) -> Post:
    """The card as it is first posted. The picture is beside the embed, so an edit need not know whether it is there."""
    if not record.server.pictures or record.state.over:
        return card
    field = record.game.battlefield(record.public_view)
    if field is None:
        return card
    picture = draw_battlefield(field)
    return replace(card, files=[*card.files, File(FIELD_FILE, picture.png, clip(picture.alt, 1024))])


_NAMES_SHOWN = 6


def with_next_move(post: Post, record: Record) -> Post:
    """The post, ending with what happens next. Its own buttons come first."""
    own = {getattr(control, "custom_id", None) for control in post.controls}
    more = [control for control in next_controls(record) if getattr(control, "custom_id", None) not in own]
    if any(getattr(control, "label", None) == JOIN.label for control in post.controls):  # the party's
        for control in more:
            if isinstance(control, discord.ui.Button) and control.label == JOIN.label:
                control.label = "Join the battle"
    return _with_last_lines(replace(post, controls=[*post.controls, *more]), waiting_lines(record))


def waiting_lines(record: Record) -> list[str]:
    status = record.status
    if record.state.over:
        return []
    if status.empty_side is not None:
        return [f"Waiting for players to join {DISCORD.name(status.empty_side)}"]
    players, unplayed = _awaited(record)
    gm_task = DISCORD.text(status.gm_task)
    lines = []
    if players or unplayed:
        lines.append(f"Waiting for {_named([*players, *unplayed])}")
    if status.awaits_ruling:
        lines.append(f"Waiting for the GM to {gm_task}")
    elif unplayed and not players:
        whom = _named(unplayed) if len(unplayed) == 1 else "them"
        lines.append(f"No player has {whom}. Anyone can take them on, or the GM can act or {gm_task}.")
    elif not players:
        lines.append(f"Waiting for the GM to {gm_task}" + (", once all have joined" if record.gathering else ""))
    return lines


def next_controls(record: Record, *, with_join: bool = False, with_gm: bool = True) -> Components:
    """Join is offered while newcomers are likely, or `with_join` always."""
    offered = public_controls(record)
    gm: Components = [gm_button(record)] if with_gm else []
    if record.state.over:
        own = components_of(offered.end_report, record)
        return [*own, *campaign_controls(record), button("Log", any_round(record, "log")), home_button()]
    if record.status.empty_side is not None:
        return [*components_of([replace(JOIN, style="success")], record), *gm]
    players, unplayed = _awaited(record)
    free = [seat for seat in unplayed if seat.claimable]
    controls: list[Control] = list(offered.next_tap)
    if not (players or record.status.awaits_ruling):
        controls = [*controls, *offered.next_step] if unplayed else [*offered.next_step, *controls]
    if len(free) == 1:
        controls.append(Button(f"Play {shorten(free[0].name, 24)}", "claim", (name_mark(free[0].name),), lasting=True))
    if with_join or record.status.first_round or len(free) > 1:
        controls.append(JOIN)
    in_a_row = components_of([replace(control, row=None) for control in controls], record)
    return [*in_a_row, *passing_controls(record), *gm]


def campaign_controls(record: Record) -> Components:
    """For a battle that a party or a saved character has fought."""
    if not (record.party or record.sheet_changes):
        return []
    controls: Components = [button("Award", any_round(record, "party-award"), Style.success)]
    if any(record.game.survivors(record.state, side) for side in (0, 1)):
        controls.append(button("Keep as a band", any_round(record, "keep-band")))
    return controls


def passing_controls(record: Record) -> Components:
    """What the GM may want just after an undo or a pause."""
    controls = [Button("Redo", "redo")] if record.setup.undone else []
    if record.setup.paused and not record.setup.paused_for_ruling:
        controls.append(Button("Resume", "resume", lasting=True))
    return components_of(controls, record)


def public_controls(record: Record) -> Controls:
    return record.game.controls(record.public_view)


def gm_button(record: Record, row: int | None = None) -> discord.ui.Button[discord.ui.View]:
    if record.status.awaits_ruling:
        return button("GM: your call", any_round(record, "gm"), Style.primary, row)
    return button("GM", any_round(record, "gm"), row=row)


def _awaited(record: Record) -> tuple[list[Seat], list[Seat]]:
    """Who has yet to act: the characters of players who are not away, and those that no player has."""
    players = [seat for seat in record.awaited if seat.player is not None and seat.player not in record.setup.away]
    for_the_gm = {seat.name for seat in record.awaited if seat.player is None}
    return players, [seat for seat in record.seats if seat.player is None and seat.name in for_the_gm]


def _named(seats: Sequence[Seat]) -> str:
    return DISCORD.listed([seat.name for seat in seats], _NAMES_SHOWN)


def _with_last_lines(post: Post, lines: list[str]) -> Post:
    """At the foot of its last embed, or where that has no room, in its plain text."""
    foot = "\n".join(lines)
    if not foot:
        return post
    if post.embeds:
        last = post.embeds[-1].copy()
        last.description = f"{last.description or ''}\n\n{foot}".strip()
        embeds = [*post.embeds[:-1], last]
        if size(last.description) <= DESCRIPTION and sum(map(embed_size, embeds)) <= ALL_EMBEDS:
            return replace(post, embeds=embeds)
    return replace(post, content=f"{clip(post.content, CONTENT - size(foot) - 1)}\n{foot}".strip())
