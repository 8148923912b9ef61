"""The subcommands of `/character` for T&T alone: rolling one up, and spending AP."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from discord import app_commands

from bot.campaign import access
from bot.campaign.access import Which
from bot.campaign.characters import add_character, change_character
from bot.campaign.rights import Saved
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.characters.rolling_up import rolled_post
from cogs.characters.sheets import changes_of
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.party import autocomplete as party_autocomplete
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.ui.components import ComponentId, Components, Style, button, choices, lasting_id, on_component
from cogs.ui.posts import Post, post_of
from rules.characters import Character
from rules.errors import Illegal
from rules.rolling_up import free_name, roll_up
from rules.tnt import Sheet, rewards


class Advancing(BaseCog):
    @command()
    @app_commands.rename(calling="type")
    async def roll(
        self,
        ctx: Ctx,
        name: str | None = None,
        calling: Literal["warrior", "wizard", "rogue"] | None = None,
        kindred: Literal["human", "dwarf", "elf", "hobb", "leprechaun", "fairy"] = "human",
    ) -> None:
        """T&T: roll up a new character, with starting gear.

        Args:
            name: Left out, your own
            calling: Left out, the one that suits the dice
            kindred: Left out, a human
        """
        taken = [saved.character.name for saved in await ctx.read(access.played_by)]
        name = name or free_name(ctx.user.display_name, taken)
        rolled = roll_up(name, calling, kindred, ctx.bot.runner.dice)
        saved = await ctx.commit(add_character, rolled.character)
        post = rolled_post(rolled, f"{DISCORD.bold(DISCORD.name(saved.character.name))} is saved.")
        post.controls = [button("Sheet", lasting_id("sheet", saved.id))]
        await ctx.reply.announce(post)

    @command(name="raise")
    @app_commands.autocomplete(attribute=tnt_autocomplete.ratings, name=party_autocomplete.in_reach)
    async def raise_attribute(self, ctx: Ctx, attribute: str | None = None, name: str | None = None) -> None:
        """T&T: spend AP to raise an attribute by 1.

        Args:
            attribute: Like ST; left out, shows what you can afford
            name: Left out, the one in use
        """
        if attribute is None:
            await ctx.reply.private(_panel(await ctx.read(access.find, name)))
        else:
            await self._change(ctx, name, "raise", lambda sheet: rewards.raised(sheet, attribute))

    @on_component("spend")
    async def press_spend(self, ctx: Ctx, component: ComponentId) -> None:
        """On a public post, so it is for whoever taps."""
        party = await party_of(ctx, component)
        own = [member for member in party.members if member.player == ctx.user.id and member.character.sheet]
        if not own:
            raise Illegal("You have no T&T character in this party. See /party show.")
        if len(own) == 1:
            await ctx.reply.private(_panel(own[0]))
            return
        options = [(shorten(member.name, 24), str(member.id)) for member in own]
        controls = choices("Pick one", lasting_id("raises"), options, 0)
        await ctx.reply.private(Post(content="Whose AP?", controls=controls))

    @on_component("raises")
    async def press_raises(self, ctx: Ctx, component: ComponentId) -> None:
        saved = await ctx.read(access.find, component.numbers(1)[0])
        await ctx.reply.panel(_panel(saved))

    @on_component("raise")
    async def press_raise(self, ctx: Ctx, component: ComponentId) -> None:
        """The id holds the price that was shown, so a double tap buys nothing more."""
        sheet_id, price = component.numbers(2)

        def buy(sheet: Sheet) -> Sheet:
            if rewards.costs(sheet).get(component.word) != price:
                raise Illegal("That price is out of date, so nothing was done. See /character raise.")
            return rewards.raised(sheet, component.word)

        await self._change(ctx, sheet_id, "raise", buy)

    @on_component("level-up")
    async def press_level_up(self, ctx: Ctx, component: ComponentId) -> None:
        def go_up(sheet: Sheet) -> Sheet:
            return replace(sheet, level=rewards.level_due(sheet) or sheet.level)

        await self._change(ctx, component.numbers(1)[0], "new level", go_up)

    async def _change(self, ctx: Ctx, which: Which, why: str, change: Callable[[Sheet], Sheet]) -> None:
        saved, entry = await ctx.commit(
            change_character, which, why, lambda character: replace(character, sheet=change(_sheet_of(character)))
        )
        panel = _panel(saved, changes_of(entry, saved.id))
        await (ctx.publish(entry, panel) if entry else ctx.reply.panel(panel))


def _sheet_of(character: Character) -> Sheet:
    if character.sheet is None:
        raise Illegal(f"{character.name} has no T&T sheet. Change a d6 level with /character edit changes: level 4")
    return character.sheet


def _panel(saved: Saved, changes: Sequence[str] = ()) -> Post:
    """What has just changed, and a button for each raise that can be paid for."""
    sheet = _sheet_of(saved.character)
    costs = rewards.costs(sheet)
    affordable = {label: cost for label, cost in costs.items() if cost <= sheet.ap}
    controls: Components = [
        button(f"{label} +1 · {cost:,} AP", lasting_id("raise", saved.id, cost, label), Style.primary, place // 2)
        for place, (label, cost) in enumerate(affordable.items())
    ]
    cheapest = min(costs, key=lambda label: costs[label])
    advice = ["Raise which?" if affordable else f"The cheapest raise is {cheapest}, for {costs[cheapest]:,} AP."]
    if level := rewards.level_due(sheet):
        advice.insert(0, f"{DISCORD.name(sheet.name)} has earned level {level}.")
        controls.append(button(f"Go up to level {level}", lasting_id("level-up", saved.id), Style.success, 4))
    passage = Passage(f"{DISCORD.name(sheet.name)} · {sheet.ap:,} AP", paragraphs(changes, advice), "status")
    return post_of(passage, controls=controls)
