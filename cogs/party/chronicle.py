"""Reading a party's journal, and taking a step of it back."""

import re
from typing import Literal

from discord import app_commands

from bot.campaign import chronicle, events
from bot.campaign.changes import change_lines
from bot.campaign.entries import Entry
from bot.campaign.parties import party_named
from bot.campaign.steps import is_in_plain_sight, step_to_offer, steps_to_take_back, take_back
from bot.campaign.text import author, tell, title
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, facts, paragraphs, shorten
from cogs.battle.reports import log_post
from cogs.kit import autocomplete
from cogs.kit.commands import PARTY, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.taps import tap
from cogs.ui.components import Link, Style, button, menu
from cogs.ui.posts import File, Post, post_of, text_file
from cogs.waiting import waiting_for
from rules.errors import Ambiguous, Invalid

_LINES_SHOWN = 8  # of each entry that is new


@command(PARTY, "log")
@app_commands.rename(form="format")
@app_commands.autocomplete(battle=autocomplete.battles, party=autocomplete.parties)
async def attach_log(
    ctx: Ctx,
    form: Literal["markdown", "json"] = "markdown",
    battle: str | None = None,
    new: bool = False,
    party: str | None = None,
) -> None:
    """Attach the party's chronicle.

    Args:
        form: markdown to read, or json for programs
        battle: The full log of this battle instead
        new: Only show what has happened since you last acted
        party: Left out, the one here. It may be put away
    """
    if new and battle:
        raise Ambiguous("Give battle or new, not both. Like /party log battle: 3")
    party_id = await ctx.read(party_named, party)
    if new:
        await show_news(ctx, party_id)
    elif battle:
        await _send_battle(ctx, party_id, _number(battle, "battle"), form)
    else:
        await _send_chronicle(ctx, party_id, form)


@tap("party-log")
async def send_markdown(ctx: Ctx, party_id: int) -> None:
    await _send_chronicle(ctx, party_id, "markdown")


@tap("party-battle-log")
async def send_battle_log(ctx: Ctx, party_id: int, battle_id: int) -> None:
    await _send_battle(ctx, party_id, battle_id, "markdown")


@command(PARTY)
@app_commands.autocomplete(step=autocomplete.steps)
async def undo(ctx: Ctx, step: str | None = None) -> None:
    """Take back the last step between fights. It asks first, unless you have just taken that step.

    Args:
        step: Take back this one, without asking
    """
    if step:
        await ctx.write(take_back, _number(step, "step"))
        return
    party = await party_of(ctx)
    [last] = await ctx.read(steps_to_take_back, most=1)
    if await ctx.read(is_in_plain_sight, last):
        await ctx.write(take_back, last.entry.id)
    else:
        confirm = undo_step.link(party.id, last.entry.id)
        await ctx.reply.private(undo_offer(last.entry, ctx.user.id, confirm, secrets=party.is_gm(ctx.actor)))


@tap("party-undo")
async def undo_step(ctx: Ctx, _party_id: int | None, step_id: int) -> None:
    await ctx.write(take_back, step_id)


@tap("undo-first")
async def offer_undo(ctx: Ctx, step_id: int) -> None:
    """For a step that stands in the way of another's undo."""
    step, secrets = await ctx.read(step_to_offer, step_id)
    confirm = undo_step.link(step.entry.row.party_id, step.entry.id)
    await ctx.reply.panel(undo_offer(step.entry, ctx.user.id, confirm, secrets=secrets))


def undo_offer(step: Entry, viewer: int, confirm: Link, *, secrets: bool) -> Post:
    """Which step an undo would take back, and whose."""
    lines = paragraphs([heading(step, viewer)], change_lines(step, DISCORD, secrets=secrets))
    controls = [button("Take it back", confirm, Style.danger)]
    return post_of(Passage("Take this back?", lines, "warning"), controls=controls)


def heading(entry: Entry, viewer: int) -> str:
    """What, who and when. It has a name and no mention, which an embed may show as a bare number."""
    who = author(entry.row) or ("you" if entry.row.actor_id == viewer else "someone else")
    taken_back = "" if entry.row.stands else "taken back"
    return facts(DISCORD.bold(DISCORD.text(title(entry))), DISCORD.name(who), f"<t:{entry.row.at}:R>", taken_back)


async def _send_chronicle(ctx: Ctx, party_id: int | None, form: str) -> None:
    read = await chronicle.read(ctx.bot.runner, ctx.actor, party_id)
    file = await ctx.work_out(_chronicle_file, read, form)
    options = [
        (f"Battle {number}: {shorten(sides, 70)}", send_battle_log.link(read.party_id, number))
        for number, sides in (await ctx.read(chronicle.battles_fought, read.party_id)).items()
    ]
    await ctx.reply.private(Post(files=[file], controls=menu("A battle's full log", options)))


async def _send_battle(ctx: Ctx, party_id: int | None, battle_id: int, form: str) -> None:
    record = await ctx.read(chronicle.battle, party_id, battle_id)
    await ctx.reply.private(await log_post(ctx, record, form))


@tap("party-news")
async def show_news(ctx: Ctx, party_id: int | None) -> None:
    """What waits for this user, and what has happened in the party since they last acted."""
    news = await ctx.read(chronicle.news, party_id)
    waiting, controls = await waiting_for(ctx)
    lines = paragraphs(
        [DISCORD.bold("Waiting for you"), *waiting[:_LINES_SHOWN]] if waiting else [],
        news_lines(news, ctx.actor) or ["Nothing has happened since you last acted."],
    )
    controls.append(button("Chronicle", send_markdown.link(news.party.id)))
    passage = Passage(f"{DISCORD.name(news.party.name)} · what's new", lines, "status")
    await ctx.reply.private(post_of(passage, controls=controls))


def news_lines(news: chronicle.News, actor: Actor) -> list[str]:
    blocks = []
    for entry in news.entries:
        lines = [line for line in tell(entry, DISCORD, secrets=news.party.is_gm(actor)).lines if line]
        if isinstance(entry.event, events.Joined):  # without the dice that rolled it up
            lines = lines[:1]
        blocks.append([heading(entry, actor.user_id), *lines[:_LINES_SHOWN], *(["…"] if lines[_LINES_SHOWN:] else [])])
    earlier = ["Earlier things are in the chronicle."] if news.has_more else []
    return paragraphs(earlier, *blocks)


def _chronicle_file(read: chronicle.Chronicle, form: str) -> File:
    if form == "markdown":
        return text_file("chronicle.md", chronicle.as_markdown(read))
    return text_file("chronicle.json", chronicle.as_json(read))


def _number(typed: str, what: str) -> int:
    """The number that opens a choice from autocomplete."""
    if found := re.match(r"\s*#?([0-9]{1,9})\b", typed):
        return int(found[1])
    raise Invalid(f"Pick the {what} from the list, or give its number, like {what}: 3.")
