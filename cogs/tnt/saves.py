"""Saving rolls, in a battle or out of one: `/save`, and `/gm save` with its Roll buttons."""

from contextlib import suppress
from typing import Annotated

from discord import app_commands

from bot.battle.resolving import MoveCall, check_gm
from bot.campaign import access, camp, roll_calls
from bot.campaign.camp import NO_AP
from bot.campaign.characters import earns_ap_from
from bot.campaign.events import RollsMade
from bot.campaign.roll_calls import Whose
from bot.games.common import gm_only
from bot.games.tnt import moves, saving_rolls
from bot.games.tnt.moves import real_roll
from bot.games.tnt.saving_rolls import AskedSave
from bot.games.tnt.seats import find_fighter
from cogs.kit import autocomplete
from cogs.kit.commands import GM, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.here import members_run_here
from cogs.kit.taps import tap
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.tnt.fighter import tnt_battle
from cogs.ui.discord_errors import UNREACHABLE
from cogs.ui.posts import post_of
from rules import names
from rules.characters import Character
from rules.errors import Illegal, Invalid
from rules.tnt import Fighter
from rules.tnt.camp import stand_in


@command()
@app_commands.autocomplete(attribute=tnt_autocomplete.ratings, character=tnt_autocomplete.savers)
async def save(
    ctx: Ctx,
    attribute: str,
    level: int | None = None,
    character: str | None = None,
    rating: int | None = None,
    say: str = "",
    roll: str | None = None,
) -> None:
    """T&T: make a saving roll, in a battle or out of one.

    Args:
        attribute: An attribute or talent, like LK
        level: Left out, the one that the GM asked for, or 1
        character: Who rolls, if you have several
        rating: The attribute's value, to roll with no sheet
        say: A line of your own narration
        roll: GM, in a battle: real dice, like 4 4 5 6
    """
    on_a_sheet = rating is None
    if on_a_sheet and (fighter := await _in_battle(ctx, character)):
        why_no_ap = "" if await ctx.read(earns_ap_from, fighter.sheet_id) else NO_AP
        await ctx.play(moves.save, fighter.name, attribute, level, say, hand=real_roll(roll), why_no_ap=why_no_ap)
    elif roll:
        raise gm_only("enter real dice, for a fighter in it")
    elif on_a_sheet and (called := await ctx.read(roll_calls.matching, AskedSave(attribute, who=character), level)):
        await ctx.write(roll_calls.answer, *called, say)
    else:
        await _save_outside(ctx, MoveCall(moves.save, 0, attribute, level, say), attribute, character, rating)


async def _save_outside(ctx: Ctx, move: MoveCall, attribute: str, character: str | None, rating: int | None) -> None:
    record = await ctx.running_battle()
    secret = bool(record and record.setup.hidden and record.is_gm(ctx.actor))  # the rating may be a monster's
    if rating is not None:
        sheet = stand_in(names.clean(character or ctx.user.display_name), attribute, rating)
        post = post_of(await ctx.read(camp.save_without_sheet, Character(sheet.name, sheet), move))
        await (ctx.reply.private if secret else ctx.reply.announce)(post)
    elif attribute.strip().isdecimal():
        raise Invalid("Name the attribute and give its value apart, like /save attribute: LK rating: 14.")
    elif character is None and not await ctx.read(access.played_by):
        raise Invalid("You have no character here. Give the value, like /save attribute: LK rating: 14.")
    else:
        await ctx.write(camp.save, character, move, secret=secret)


async def _in_battle(ctx: Ctx, character: str | None) -> Fighter | None:
    """The fighter, if the roll is for one in this channel's running T&T battle."""
    with suppress(Invalid, Illegal):
        record = await ctx.look()
        battle = tnt_battle(record)
        if not battle.over:
            return battle.fighters[find_fighter(battle, record.caller(ctx.actor), character, to_act=False)]
    return None


@command(GM, "save")
@app_commands.autocomplete(attribute=tnt_autocomplete.ratings, who=autocomplete.anyone_or_party)
async def call_for_save(
    ctx: Ctx, attribute: str, level: int = 1, who: str | None = None, damage: str = "", armor: bool = False
) -> None:
    """T&T: ask for a saving roll, with one Roll button for all.

    Args:
        attribute: An attribute or talent, like LK
        level: Left out, 1
        who: A name or a list; left out, the whole party
        damage: For those who fail, like 2d6; or missed, for what the roll was missed by
        armor: Whether armour counts against that damage
    """
    await _ask(ctx, AskedSave(attribute, level, who, damage, armor))


async def _ask(ctx: Ctx, asked: AskedSave) -> None:
    """Of the channel's running battle, or else of its party."""
    await (ctx.play(saving_rolls.call, asked) if await ctx.running_battle() else ctx.write(roll_calls.ask, asked))


@tap("party-trap")
async def ask_for_trap(ctx: Ctx) -> None:
    if record := await ctx.running_battle():
        check_gm(record, ctx.actor, "ask for a roll")
        who = [seat.name for seat in record.lineup.on_their_feet]
    else:
        who = await members_run_here(ctx, "ask for a roll")
    await Trap(attribute="LK", level="1").open(ctx, who=who)


class Trap(Form, verb="trap-form", title="Ask for a saving roll"):
    attribute: Annotated[
        str, Box("On which attribute?", choices=("LK", "DEX", "ST", "CON", "INT", "SPD", "CHR", "WIZ"))
    ] = ""
    level: Annotated[str, Box("Level", choices=[str(level) for level in range(1, 21)])] = ""
    damage: Annotated[str, Box("Damage for a miss", "2d6, or missed: what it was missed by", required=False)] = ""
    armor: Annotated[str, Box("Does armour count?", "No", required=False, choices=("No", "Yes"))] = ""
    who: Annotated[str, Box("Who rolls?", "Empty is the whole party", 500, required=False, several=True)] = ""

    async def submit(self, ctx: Ctx) -> None:
        if not (self.level.isdecimal() and len(self.level) < 6):
            raise Invalid("The level is a number, like 2.")
        await _ask(ctx, AskedSave(self.attribute, int(self.level), self.who or None, self.damage, self.armor == "Yes"))


@tap("owed-roll")
async def roll_in_battle(ctx: Ctx, everyone: bool = False) -> None:
    await ctx.play(saving_rolls.answer, everyone)


@tap("called-roll")
async def roll_own(ctx: Ctx, call_id: int) -> None:
    await _roll_from_post(ctx, call_id, Whose())


@tap("called-rest")
async def roll_the_rest(ctx: Ctx, call_id: int) -> None:
    await _roll_from_post(ctx, call_id, Whose(everyone=True))


async def _roll_from_post(ctx: Ctx, call_id: int, whose: Whose) -> None:
    entry = await ctx.commit(roll_calls.answer, call_id, whose)
    await ctx.publish(entry)
    is_over = isinstance(entry.event, RollsMade) and not entry.event.waiting
    if is_over and ctx.message and not ctx.reply.on_panel:
        with suppress(*UNREACHABLE):  # the buttons would only be refused
            await ctx.message.edit(view=None)
