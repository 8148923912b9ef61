"""The GM's changes to a battle, in any system: by a command, or from the GM's panel."""

from collections import Counter
from dataclasses import replace

import discord
from discord import app_commands

from bot.battle import actions, corrections
from bot.battle.deadlines import read_deadline
from bot.battle.model import HERE, BattleRef, Record
from bot.battle.resolving import Asked, Move, check_running
from bot.battle.scenarios import summary
from bot.campaign import camp
from bot.campaign.seating import saved_twin
from bot.games.common import LEAD
from bot.games.game import Game
from bot.text.markup import DISCORD
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import is_between_fights, play_anywhere
from cogs.kit.inputs import company_arriving
from cogs.kit.pasting import Paste, pasted
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import (
    ComponentId,
    on_component,
)
from cogs.ui.gm_panel import battle_panel, ending_question, fighter_panel, picked
from cogs.ui.read_back import has_remarks
from rules import limits
from rules.errors import Ambiguous, Invalid


class GmCommands(BaseCog):
    @command()
    @app_commands.autocomplete(who=party_autocomplete.anyone)
    async def heal(self, ctx: Ctx, who: str, amount: int | None = None, dice: str | None = None) -> None:
        """Give back CON, MR, hit points or troops.

        Args:
            who: A name, a group like goblins or party, or a list
            amount: How much
            dice: Or dice, rolled once for all, like 3d6
        """
        await change_health(ctx, who, amount_or_dice(amount, dice, harm=False), harm=False)

    @command()
    @app_commands.autocomplete(who=party_autocomplete.anyone)
    async def harm(self, ctx: Ctx, who: str, amount: int | None = None, dice: str | None = None) -> None:
        """Take off CON, MR, hit points or troops, past any armour.

        Args:
            who: A name, a group like goblins or party, or a list
            amount: How much
            dice: Or dice, rolled once for all, like 3d6
        """
        await change_health(ctx, who, amount_or_dice(amount, dice, harm=True), harm=True)

    @command()
    @app_commands.autocomplete(who=party_autocomplete.anyone)
    async def condition(self, ctx: Ctx, who: str, effect: str, turns: int | None = None, remove: bool = False) -> None:
        """Put an effect or a plain label on someone, or take it off.

        Args:
            who: A name, a group like goblins or party, or a list
            effect: Like: blinded, or CA -5, or damage 2 each turn
            turns: How long; left out, until you remove it
            remove: Take it off
        """
        if remove and turns is not None:
            raise Ambiguous("Give turns or remove, not both. Like /gm condition who: Ogre effect: held remove: True")
        await play_anywhere(ctx, "condition", Move(Game.set_condition, who, effect, turns, remove))

    @command()
    @app_commands.autocomplete(who=autocomplete.anyone)
    async def side(self, ctx: Ctx, who: str) -> None:
        """Move a fighter, hero or troops to the other side, as they are.

        Args:
            who: A name, a group or a list
        """
        await ctx.play(corrections.change_side, who)

    @command()
    async def say(self, ctx: Ctx, words: str) -> None:
        """Narrate. Your words go into the story and its log.

        Args:
            words: Italics and bold work
        """
        await ctx.act(actions.Narrate(words))

    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def assign(self, ctx: Ctx, character: str, player: discord.User | None = None) -> None:
        """Give a character to a player, or take it over.

        Args:
            character: A character or hero in this battle
            player: Left out, the GM runs it
        """
        sheet_id = await ctx.read(saved_twin, await ctx.look(), character, player.id) if player else None
        await ctx.play(Game.assign, character, player.id if player else None, sheet_id)


async def change_health(ctx: Ctx, who: str, amount: int | str, *, harm: bool) -> None:
    """In the channel's running battle, or else in its party."""
    if await is_between_fights(ctx):
        await ctx.write(camp.change_health, who, amount, harm=harm)
    else:
        await ctx.play(corrections.change_health, who, amount, harm=harm)


def amount_or_dice(amount: int | None, dice: str | None, *, harm: bool) -> int | str:
    if (amount or 0) < 0 or (dice or "").strip().startswith(("-", "−", "–")):
        this, other = ("Harm", "heal") if harm else ("Healing", "harm")
        raise Invalid(f"{this} cannot be under 0. To {other} someone, use /gm {other}, like /gm {other} amount: 4.")
    if dice and amount is None:
        return dice
    if dice or amount is None:
        raise Ambiguous("Give an amount or dice, one of the two. Like amount: 4, or dice: 3d6.")
    if not 1 <= amount <= limits.NUMBER:
        raise Invalid(f"The amount must be from 1 to {limits.NUMBER:,}, like amount: 4.")
    return amount


class GmPanel(BaseCog):
    @on_component("gm")
    async def show_panel(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look_as_gm(component.ref)
        await ctx.reply.panel(battle_panel(record, component.numbers(1)[0] if component.argument else 0))

    @on_component("gm-pick")
    async def pick_someone(self, ctx: Ctx, component: ComponentId) -> None:
        record = await self._running(ctx, component)
        if component.word.startswith("from"):
            start = replace(component, argument=component.word.removeprefix("from")).numbers(1)[0]
            await ctx.reply.panel(battle_panel(record, start))
        else:
            await ctx.reply.panel(fighter_panel(record, picked(record, component.word)))

    @on_component("gm-harm", "gm-heal")
    async def ask_how_much(self, ctx: Ctx, component: ComponentId) -> None:
        record = await self._running(ctx, component)
        unit = record.game.figures(record.state, picked(record, component.word), DISCORD).unit
        title = f"Take off {unit}" if component.verb == "gm-harm" else f"Give back {unit}"
        await forms.show(ctx, replace(component, verb=f"{component.verb}-form"), title=title)

    @on_component("gm-mark", "gm-say", "gm-deadline")
    async def open_form(self, ctx: Ctx, component: ComponentId) -> None:
        await self._running(ctx, component)
        await forms.show(ctx, replace(component, verb=f"{component.verb}-form"))

    @on_component("gm-add")
    async def ask_who_comes(self, ctx: Ctx, component: ComponentId) -> None:
        await self._running(ctx, component)
        await forms.show(ctx, replace(component, verb="add-form"))

    @on_component("gm-harm-form", "gm-heal-form", "gm-mark-form", "gm-say-form", "gm-deadline-form")
    async def act_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            record = await self._running(ctx, component)
            await ctx.act(_asked_in(record, component))

    @on_component("gm-remove", "gm-side")
    async def move_someone(self, ctx: Ctx, component: ComponentId) -> None:
        who = picked(await self._running(ctx, component), component.word)
        await ctx.play(corrections.remove if component.verb == "gm-remove" else corrections.change_side, who)

    @on_component("gm-end")
    async def ask_before_ending(self, ctx: Ctx, component: ComponentId) -> None:
        await ctx.reply.panel(ending_question(await self._running(ctx, component)))

    @on_component("gm-end-now")
    async def end(self, ctx: Ctx, component: ComponentId) -> None:
        record = await self._running(ctx, component)
        await ctx.act(record.game.end)

    async def _running(self, ctx: Ctx, component: ComponentId) -> Record:
        record = await ctx.look_as_gm(component.ref)
        check_running(record)
        return record


def _asked_in(record: Record, form: ComponentId) -> Asked:
    match form.verb:
        case "gm-say-form":
            return actions.Narrate(form.typed("words"))
        case "gm-deadline-form":
            return actions.Configure(deadline=read_deadline(form.typed("deadline")))
        case "gm-mark-form":
            effect = form.typed("effect")
            if effect.casefold().startswith("no "):
                return Move(Game.set_condition, picked(record, form.word), effect[3:].strip(), remove=True)
            return Move(Game.set_condition, picked(record, form.word), effect)
        case verb:  # harm or healing
            typed = form.typed("amount")
            amount, dice = (int(typed), None) if typed.isdecimal() else (None, typed)
            harm = verb == "gm-harm-form"
            who = picked(record, form.word)
            return Move(corrections.change_health, who, amount_or_dice(amount, dice, harm=harm), harm=harm)


class Editing(BaseCog):
    @command()
    @app_commands.autocomplete(who=autocomplete.anyone, stat=autocomplete.stats)
    async def edit(self, ctx: Ctx, who: str, stat: str, value: str) -> None:
        """Change any figure or name.

        Args:
            who: A name, a group like goblins or party, or a list
            stat: What to change
            value: A new value, like 12, or a change, like -3 or -1d6
        """
        await ctx.play(corrections.edit_stat, who, stat, value)

    @command()
    @app_commands.autocomplete(who=party_autocomplete.bands, side=autocomplete.sides)
    async def add(self, ctx: Ctx, who: str, side: str | None = None, lead: bool = False) -> None:
        """Bring in reinforcements or an NPC.

        Args:
            who: A band, or like: 4 orcs, or Anselm, level 3 cleric, 14 hp, or 2 wolves MR 8
            side: The side or group that they join
            lead: d6: the NPC takes the lead
        """
        form = ComponentId("add-form", argument=LEAD if lead else "", fields={"who": who, "side": side or ""})
        await self.add_from_form(ctx, form)

    @on_component("add-form")
    async def add_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component) as paste:
            form = paste.form
            move = Move(
                Game.add,
                form.typed("who"),
                form.typed("side") or None,
                lead=form.has_flag(LEAD),
                reading=paste.reading,
                company=await company_arriving(ctx, form.typed("who")),
            )
            await bring_in(paste, move)

    @command()
    @app_commands.autocomplete(who=autocomplete.anyone)
    async def remove(self, ctx: Ctx, who: str) -> None:
        """Take someone off the field.

        Args:
            who: A name, a group like goblins, or a list
        """
        await ctx.play(corrections.remove, who)


async def bring_in(paste: Paste, move: Move) -> None:
    """Act, and read back what has arrived. Fixing that undoes this step and takes its place."""
    ctx = paste.ctx
    battles = ctx.bot.battles
    record = await ctx.look_as_gm(paste.form.ref if paste.form.battle else HERE)
    committed = await battles.act(ctx.actor, move, BattleRef(record.id), replaces=paste.replaces)
    await ctx.publish(committed)
    if committed.entry and has_remarks(paste.reading):
        seq = committed.entry.seq
        [before] = await battles.history(committed.record, seq - 1, seq - 1)
        new = Counter(await ctx.work_out(summary, committed.entry.state))
        new -= Counter(await ctx.work_out(summary, before.state))
        await replace(paste, form=replace(paste.form, battle=record.id)).read_back(list(new), made=seq)
