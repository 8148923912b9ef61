"""Looking at a battle: its card, its record and its position as a file."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from discord import app_commands

from bot.battle import log
from bot.battle.events import Awaited
from bot.battle.journal import ask_for_card
from bot.battle.model import BattleEntry, Record
from bot.battle.narrator import Narrator
from bot.battle.resolving import check_gm
from bot.battle.scenarios import why_it_cannot_start, write_scenario
from bot.campaign.characters import as_seen_by
from bot.runner import Actor
from bot.text.controls import unknown_control
from bot.text.markup import DISCORD, MARKDOWN, Passage, escape
from cogs.kit.commands import BATTLE, command
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.cards import is_cut, next_controls, with_next_move
from cogs.ui.posts import Post, pack, text_file

_MOST_PRIVATE_POSTS = 3


@command(BATTLE)
async def status(ctx: Ctx) -> None:
    """Bring the card to the bottom of the channel. The GM also sees notes and hidden stats, in private."""
    record = await ctx.look()
    has_secrets = record.setup.hidden or record.lineup.has_notes
    if has_secrets and record.is_gm(ctx.actor):
        await _show_whole(ctx, record, partial(_tell_secrets, record))
    await ctx.publish(await ctx.commit(ask_for_card, record))
    if is_cut(record):
        await _show_whole(ctx, record, partial(_tell_position, record))


@command(BATTLE, "log")
@app_commands.rename(form="format")
async def attach_log(ctx: Ctx, form: Literal["markdown", "json"] = "markdown") -> None:
    """Attach the record of this channel's running or latest battle.

    Args:
        form: markdown to read, or json for programs
    """
    await _send_log(ctx, form)


@tap("log")
async def send_markdown(ctx: Ctx) -> None:
    await _send_log(ctx, "markdown")


@tap("details")
async def details_of(ctx: Ctx, seq: int) -> None:
    record = await ctx.look()
    if not 1 <= seq <= record.seq:
        raise unknown_control()
    entries = await ctx.bot.battles.history(record, seq)
    undone = await ctx.work_out(log.undone, entries)
    await show_details(ctx, record, entries[0], undone=seq in undone)


@command(BATTLE)
async def export(ctx: Ctx) -> None:
    """Get a scenario file that picks up where this battle is now."""
    record = await ctx.look()
    if record.setup.hidden:
        check_gm(record, ctx.actor, "export a hidden battle")
    state, left_out = (record.state, []) if record.is_gm(ctx.actor) else record.game.for_players(record.state)
    if (seen := await ctx.read(as_seen_by, record, state)) != state:
        state = seen
        left_out = [*left_out, "Others' saved characters have only the figures that the card shows."]
    scenario = await ctx.work_long(write_scenario, state, hidden=record.setup.hidden)
    why_not = await ctx.work_long(why_it_cannot_start, scenario) if state.over else None
    use = (
        f"This is only a record, and cannot be started. {why_not}"
        if why_not
        else "/battle start takes this as its file."
    )
    words = escape(" ".join([use, *left_out]))
    controls = next_controls(record) if why_not else []
    await ctx.reply.private(
        Post(controls=controls, content=words, files=[text_file(f"battle-{record.id}.yaml", scenario)])
    )


async def _send_log(ctx: Ctx, form: str) -> None:
    """In public, unless a button asked for it or it holds what players must not see."""
    record = await ctx.look()
    post = await log_post(ctx, record, form)
    hidden = record.hidden_from(ctx.actor)
    private = ctx.message or hidden != record.setup.hidden or not ctx.interaction.app_permissions.attach_files
    if private:
        await ctx.reply.private(post)
    else:
        await ctx.reply.announce(with_next_move(post, record) if record.state.over else post)


async def log_post(ctx: Ctx, record: Record, form: str) -> Post:
    entries = await ctx.bot.battles.history(record)
    hidden = record.hidden_from(ctx.actor)
    name = f"battle-{record.id}.{'md' if form == 'markdown' else 'json'}"
    return Post(files=[text_file(name, await ctx.work_long(log.write, entries, form, hidden=hidden))])


async def show_details(ctx: Ctx, record: Record, entry: BattleEntry, *, undone: bool = False) -> None:
    await _show_whole(ctx, record, partial(_tell_entry, entry, undone))


def _tell_entry(entry: BattleEntry, undone: bool, narrator: Narrator) -> list[Passage]:
    mark = [Passage("Undone", ["The GM has taken this back, so it no longer counts."], "warning")] if undone else []
    told = [event for event in entry.events if not isinstance(event, Awaited)]
    return [*mark, *narrator.tell(told, entry.state)]


def _tell_position(record: Record, narrator: Narrator) -> list[Passage]:
    return [narrator.position(record.state)]


def _tell_secrets(record: Record, narrator: Narrator) -> list[Passage]:
    return [record.game.secrets(record.state, narrator.markup)]


async def _show_whole(ctx: Ctx, record: Record, telling: Callable[[Narrator], list[Passage]]) -> None:
    """Uncut and in private: a few posts, or past that a file."""
    for post in await ctx.work_out(_draw_whole, telling, record, ctx.actor):
        await ctx.reply.private(post)


def _draw_whole(telling: Callable[[Narrator], list[Passage]], record: Record, reader: Actor) -> list[Post]:
    hidden = record.hidden_from(reader)
    posts = pack(
        [(passage, None) for passage in telling(Narrator(log.without_mentions(DISCORD, record.seats), hidden))]
    )
    if len(posts) <= _MOST_PRIVATE_POSTS:
        return posts
    passages = telling(Narrator(log.without_mentions(MARKDOWN, record.seats), hidden))
    return [Post(files=[text_file("details.md", log.as_text(passages, MARKDOWN))])]
