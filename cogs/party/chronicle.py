"""Reading a party's journal, and taking a step of it back."""

import re
from typing import Literal

from discord import app_commands

from bot.campaign import chronicle, events
from bot.campaign.parties import party_named
from bot.campaign.text import tell
from bot.campaign.undo import is_in_plain_sight, step_to_offer, steps_to_take_back, take_back
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.battle.reports import log_post
from cogs.characters.sheets import heading, undo_offer
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_id_of, party_of
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, button, lasting_id, menu, on_component
from cogs.ui.posts import File, Post, post_of, text_file
from cogs.waiting import waiting_for
from rules.errors import Ambiguous, Invalid

_LINES_SHOWN = 8  # of each entry that is new


class Chronicle(BaseCog):
    @command(name="log")
    @app_commands.rename(form="format")
    @app_commands.autocomplete(battle=party_autocomplete.battles, party=party_autocomplete.parties)
    async def attach_log(
        self,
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
            await ctx.reply.private(await news_post(ctx, party_id))
        elif battle:
            await self._send_battle(ctx, party_id, _number(battle, "battle"), form)
        else:
            await self._send_chronicle(ctx, party_id, form)

    @on_component("party-log")
    async def press_log(self, ctx: Ctx, component: ComponentId) -> None:
        await self._send_chronicle(ctx, party_id_of(component), "markdown")

    @on_component("party-battle-log")
    async def pick_battle(self, ctx: Ctx, component: ComponentId) -> None:
        party_id, battle_id = component.numbers(2)
        await self._send_battle(ctx, party_id, battle_id, "markdown")

    @on_component("party-news")
    async def press_news(self, ctx: Ctx, component: ComponentId) -> None:
        await ctx.reply.private(await news_post(ctx, party_id_of(component)))

    @command()
    @app_commands.autocomplete(step=party_autocomplete.steps)
    async def undo(self, ctx: Ctx, step: str | None = None) -> None:
        """Take back the last step between fights. It asks first, unless you have just taken that step.

        Args:
            step: Take back this one, without asking
        """
        if step:
            await ctx.write(take_back, _number(step, "step"))
            return
        party = await party_of(ctx)
        [last] = await ctx.read(steps_to_take_back, most=1)
        confirm = lasting_id("party-undo", party.id, last.entry.id)
        if await ctx.read(is_in_plain_sight, last):
            await self.press_undo(ctx, confirm)
        else:
            offer = undo_offer(last.entry, ctx.user.id, confirm, secrets=party.is_gm(ctx.actor))
            await ctx.reply.private(offer)

    @on_component("party-undo")
    async def press_undo(self, ctx: Ctx, component: ComponentId) -> None:
        _, step_id = component.numbers(2)
        await ctx.write(take_back, step_id)

    @on_component("undo-first")
    async def offer_undo(self, ctx: Ctx, component: ComponentId) -> None:
        """For a step that stands in the way of another's undo."""
        step, secrets = await ctx.read(step_to_offer, component.numbers(1)[0])
        confirm = lasting_id("party-undo", step.entry.row.party_id or 0, step.entry.id)
        await ctx.reply.panel(undo_offer(step.entry, ctx.user.id, confirm, secrets=secrets))

    async def _send_chronicle(self, ctx: Ctx, party_id: int | None, form: str) -> None:
        read = await chronicle.read(ctx.bot.runner, ctx.actor, party_id)
        file = await ctx.work_out(_chronicle_file, read, form)
        battles = await ctx.read(chronicle.battles_fought, read.party_id)
        options = [(f"Battle {number}: {shorten(sides, 70)}", str(number)) for number, sides in battles.items()]
        controls = (
            [menu("A battle's full log", lasting_id("party-battle-log", read.party_id), options)] if options else []
        )
        await ctx.reply.private(Post(files=[file], controls=controls))

    async def _send_battle(self, ctx: Ctx, party_id: int | None, battle_id: int, form: str) -> None:
        record = await ctx.read(chronicle.battle, party_id, battle_id)
        await ctx.reply.private(await log_post(ctx, record, form))


async def news_post(ctx: Ctx, party_id: int | None = None) -> Post:
    """What waits for this user, and what has happened in the party since they last acted."""
    news = await ctx.read(chronicle.news, party_id)
    waiting, controls = await waiting_for(ctx)
    lines = paragraphs(
        [DISCORD.bold("Waiting for you"), *waiting[:_LINES_SHOWN]] if waiting else [],
        news_lines(news, ctx.actor) or ["Nothing has happened since you last acted."],
    )
    controls.append(button("Chronicle", lasting_id("party-log", news.party.id)))
    return post_of(Passage(f"{DISCORD.name(news.party.name)} · what's new", lines, "status"), controls=controls)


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
