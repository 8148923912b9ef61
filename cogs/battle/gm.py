"""The GM's changes to a battle of either game: by a command, or from the GM's panel."""

from collections import Counter
from dataclasses import replace
from typing import Annotated

import discord
from discord import app_commands

from bot.battle import actions, corrections
from bot.battle.deadlines import read_deadline
from bot.battle.library import library_of
from bot.battle.model import BattleRef, Record
from bot.battle.resolving import MoveCall, check_running
from bot.battle.scenarios import summary
from bot.campaign import camp
from bot.campaign.seating import company_for, saved_twin
from bot.games.game import Game, Tagged
from bot.games.tnt.moves import NO_LEADERS
from bot.text.markup import DISCORD
from bot.text.rolls import rolls_of
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, GM, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, Narration
from cogs.kit.here import is_between_fights, members_run_here, play_anywhere
from cogs.kit.pasting import PastedForm, has_remarks
from cogs.kit.taps import tap
from cogs.ui.components import marked_name
from cogs.ui.gm_panel import battle_panel, ending_question, fighter_panel
from rules import limits
from rules.errors import Ambiguous, Invalid
from rules.library import Library
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company

# The panel. It is drawn in cogs/ui/gm_panel.py, since any tap on it draws it again.


@tap("gm")
async def show_panel(ctx: Ctx) -> None:
    await ctx.reply.panel(battle_panel(await ctx.look_as_gm()))


@tap("gm-pick")
async def pick_someone(ctx: Ctx, mark: str, start: int = 0) -> None:
    """With no mark, the names from `start` on."""
    record = await _running(ctx)
    await ctx.reply.panel(fighter_panel(record, await _picked(ctx, mark)) if mark else battle_panel(record, start))


@tap("gm-end")
async def ask_before_ending(ctx: Ctx) -> None:
    await ctx.reply.panel(ending_question(await _running(ctx)))


@tap("gm-end-now")
async def end_now(ctx: Ctx) -> None:
    await ctx.act((await _running(ctx)).game.end)


async def _running(ctx: Ctx) -> Record:
    record = await ctx.look_as_gm()
    check_running(record)
    return record


async def _picked(ctx: Ctx, mark: str) -> str:
    return marked_name((await _running(ctx)).lineup.names, mark)


# Harm and healing


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone_or_party)
async def heal(ctx: Ctx, who: str, amount: int | None = None, dice: str | None = None) -> None:
    """Give back CON, MR, hit points or troops.

    Args:
        who: A name, a group like goblins or party, or a list
        amount: How much; for d6 troops, how many
        dice: Or dice, rolled once for all, like 3d6. For troops: 2d4 creatures, 2d6 HD or 5d6 hp
    """
    await _change_health(ctx, who, _amount_or_dice(amount, dice, harm=False), harm=False)


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone_or_party)
async def harm(ctx: Ctx, who: str, amount: int | None = None, dice: str | None = None) -> None:
    """Take off CON, MR, hit points or troops, past any armour.

    Args:
        who: A name, a group like goblins or party, or a list
        amount: How much; for d6 troops, how many
        dice: Or dice, rolled once for all, like 3d6. For troops: 2d4 creatures, 2d6 HD or 5d6 hp
    """
    await _change_health(ctx, who, _amount_or_dice(amount, dice, harm=True), harm=True)


@tap("gm-health")
async def ask_how_much(ctx: Ctx, mark: str, harm: bool) -> None:
    record = await _running(ctx)
    unit = record.game.figures(record.state, marked_name(record.lineup.names, mark), DISCORD).unit
    await FighterHealth(mark=mark, harm=harm).open(ctx, f"Take off {unit}" if harm else f"Give back {unit}")


class FighterHealth(Form, verb="gm-health-form", title="Harm or heal"):
    mark: str
    harm: bool
    amount: Annotated[str, Box("How many? A number, or dice", "4, 3d6, 2d4 creatures, 2d6 HD or 5d6 hp")] = ""

    async def submit(self, ctx: Ctx) -> None:
        who = await _picked(ctx, self.mark)
        await ctx.play(corrections.change_health, who, _typed_amount(self.amount, harm=self.harm), harm=self.harm)


@tap("camp-health")
async def ask_for_harm(ctx: Ctx) -> None:
    await PartyHealth(way="Harm").open(ctx, who=await members_run_here(ctx, "harm or heal its members"))


class PartyHealth(Form, verb="camp-health-form", title="Harm or heal"):
    way: Annotated[str, Box("Which?", choices=("Harm", "Heal"))] = ""
    amount: Annotated[str, Box("How much? A number, or dice", "4, or 3d6")] = ""
    who: Annotated[str, Box("Whom?", "Empty is the whole party", 500, required=False, several=True)] = ""

    async def submit(self, ctx: Ctx) -> None:
        harm = self.way == "Harm"
        await _change_health(ctx, self.who or "party", _typed_amount(self.amount, harm=harm), harm=harm)


async def _change_health(ctx: Ctx, who: str, amount: int | str, *, harm: bool) -> None:
    """In the channel's running battle, or else in its party."""
    if await is_between_fights(ctx):
        await ctx.write(camp.change_health, who, amount, harm=harm)
    else:
        await ctx.play(corrections.change_health, who, amount, harm=harm)


def _typed_amount(typed: str, *, harm: bool) -> int | str:
    amount, dice = (int(typed), None) if typed.isdecimal() else (None, typed)
    return _amount_or_dice(amount, dice, harm=harm)


def _amount_or_dice(amount: int | None, dice: str | None, *, harm: bool) -> int | str:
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


# Conditions, figures, sides and players


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone_or_party)
async def condition(ctx: Ctx, who: str, effect: str, turns: int | None = None, remove: bool = False) -> None:
    """Put an effect or a plain label on someone, or take it off.

    Args:
        who: A name, a group like goblins or party, or a list
        effect: Like: blinded, or CA -5, or damage 2 each turn
        turns: How long; left out, until you remove it
        remove: Take it off
    """
    if remove and turns is not None:
        raise Ambiguous("Give turns or remove, not both. Like /gm condition who: Ogre effect: held remove: True")
    await play_anywhere(ctx, "condition", MoveCall(Game.set_condition, who, effect, turns, remove))


@tap("gm-mark")
async def ask_for_condition(ctx: Ctx, mark: str) -> None:
    await _running(ctx)
    await Condition(mark=mark).open(ctx)


class Condition(Form, verb="gm-mark-form", title="Mark"):
    mark: str
    effect: Annotated[str, Box("A label, or any effect", "blinded for 2 turns\n(to take it off: no blinded)", 200)] = ""

    async def submit(self, ctx: Ctx) -> None:
        remove = self.effect.casefold().startswith("no ")
        effect = self.effect[3:].strip() if remove else self.effect
        await ctx.play(Game.set_condition, await _picked(ctx, self.mark), effect, remove=remove)


@command(BATTLE)
@app_commands.autocomplete(who=autocomplete.anyone, stat=autocomplete.stats)
async def edit(ctx: Ctx, who: str, stat: str, value: str) -> None:
    """Change any figure or name.

    Args:
        who: A name, a group like goblins or party, or a list
        stat: What to change
        value: A new value, like 12, or a change, like -3 or -1d6
    """
    await ctx.play(corrections.edit_stat, who, stat, value)


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone)
async def side(ctx: Ctx, who: str) -> None:
    """Move a fighter, hero or troops to the other side, as they are.

    Args:
        who: A name, a group or a list
    """
    await ctx.play(corrections.change_side, who)


@tap("gm-side")
async def change_side(ctx: Ctx, mark: str) -> None:
    await ctx.play(corrections.change_side, await _picked(ctx, mark))


@command(GM)
@app_commands.autocomplete(character=autocomplete.mine)
async def assign(ctx: Ctx, character: str, player: discord.User | None = None) -> None:
    """Give a character to a player, or take it over.

    Args:
        character: A character or hero in this battle
        player: Left out, the GM runs it
    """
    sheet_id = await ctx.read(saved_twin, await ctx.look(), character, player.id) if player else None
    await ctx.play(Game.assign, character, player.id if player else None, sheet_id)


# Narration, and the deadline


@command(GM)
async def say(ctx: Ctx, words: str) -> None:
    """Narrate. Your words go into the story and its log.

    Args:
        words: Italics and bold work
    """
    await ctx.act(actions.Narrate(words))


@tap("gm-say")
async def ask_for_narration(ctx: Ctx) -> None:
    await _running(ctx)
    await GmNarration().open(ctx)


class GmNarration(Narration, verb="gm-say-form"):
    async def submit(self, ctx: Ctx) -> None:
        await _running(ctx)
        await ctx.act(actions.Narrate(self.words))


@tap("gm-deadline")
async def ask_for_deadline(ctx: Ctx) -> None:
    await _running(ctx)
    await NewDeadline().open(ctx)


class NewDeadline(Form, verb="gm-deadline-form", title="Deadline"):
    deadline: Annotated[str, Box("Time for each round or turn", "24h, or daily 20:00 Europe/Berlin, or off")] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.act(actions.Configure(deadline=read_deadline(self.deadline)))


# Arriving and leaving


@command(BATTLE)
@app_commands.autocomplete(who=autocomplete.bands, side=autocomplete.sides)
async def add(ctx: Ctx, who: str, side: str = "", lead: bool = False) -> None:
    """Bring in reinforcements or an NPC.

    Args:
        who: A band, or like: 4 orcs, or Anselm, level 3 cleric, 14 hp, or 2 wolves MR 8
        side: The side or group that they join
        lead: d6: the NPC takes the lead
    """
    await Reinforcements(who=who, side=side, lead=lead).send(ctx)


@tap("gm-add")
async def ask_who_comes(ctx: Ctx) -> None:
    await _running(ctx)
    await Reinforcements().open(ctx)


class Arrivals(PastedForm):
    """A roster that comes into a running battle. Fixing what was read undoes that step, and takes its place."""

    accept = "Add"

    def replaced_entry(self, ctx: Ctx, replaces: int) -> tuple[BattleRef, int]:
        return ctx.ref, replaces

    async def company(self, ctx: Ctx, text: str) -> Company:
        record = await ctx.running_battle()
        return replace(await ctx.read(company_for, text), in_the_battle=frozenset(record.sheet_ids if record else ()))

    async def bring_in(self, ctx: Ctx, reading: Reading, record: Record, action: Tagged) -> None:
        ctx.keep_to(record)
        rolls = rolls_of(reading)
        committed = await ctx.bot.battles.act(ctx.actor, action, ctx.ref, replaces=self.replaces, rolls=rolls)
        await ctx.publish(committed)
        if committed.entry and has_remarks(reading):
            seq = committed.entry.seq
            [before] = await ctx.bot.battles.history(committed.record, seq - 1, seq - 1)
            new = Counter(await ctx.work_out(summary, committed.entry.state))
            new -= Counter(await ctx.work_out(summary, before.state))
            await self.read_back(ctx, reading, list(new), made=seq)


class Reinforcements(Arrivals, verb="add-form", title="Bring in more"):
    lead: bool = False
    who: Annotated[str, Box("Who", "4 orcs", 4000, is_drafted=True)] = ""
    side: Annotated[str, Box("Side", required=False)] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        """What the user's library lacks is looked up in that of the battle's GM."""
        company = await self.company(ctx, self.who)
        record = await ctx.look_as_gm()
        check_running(record)
        gms_library = await ctx.read(library_of, record.setup.gm)
        reading.library = Library((*gms_library.entries, *reading.library.entries))
        given = record.state, self.who, self.side or None, self.lead, company
        action = await ctx.read_out(record.game.read_arrivals, *given, reading=reading)
        await self.bring_in(ctx, reading, record, action)
        if self.lead and record.state.kind == "tnt":
            await ctx.tell(NO_LEADERS)


@command(BATTLE)
@app_commands.autocomplete(who=autocomplete.anyone)
async def remove(ctx: Ctx, who: str) -> None:
    """Take someone off the field.

    Args:
        who: A name, a group like goblins, or a list
    """
    await ctx.play(corrections.remove, who)


@tap("gm-remove")
async def remove_marked(ctx: Ctx, mark: str) -> None:
    await ctx.play(corrections.remove, await _picked(ctx, mark))
