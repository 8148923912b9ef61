"""Opening a battle in a channel, for every command and button that starts one."""

from dataclasses import replace

from bot.battle.deadlines import read_deadline
from bot.battle.journal import server_settings
from bot.battle.model import BattleRef, Record
from bot.battle.odds import converted
from bot.battle.scenarios import Scenario, summary
from bot.battle_runner import StartOptions
from bot.games.registry import game_of
from bot.games.tnt.powers import with_powers
from bot.text.odds import conversion_lines
from bot.text.rolls import rolls_of
from cogs.delivery.channel import needed_in
from cogs.kit.ctx import Ctx
from cogs.kit.pasting import Paste
from cogs.ui.read_back import has_remarks
from rules.errors import Illegal


def start_options(deadline: str | None, hidden: bool | None) -> StartOptions:
    return StartOptions(read_deadline(deadline) if deadline else None, hidden)


async def begin(ctx: Ctx, scenario: Scenario, options: StartOptions, *, auto: bool = False) -> Record:
    battles = ctx.bot.battles
    if auto and (empty := game_of(scenario.battle).status(scenario.battle).empty_side):
        raise Illegal(f"Nobody fights for {empty} yet. Start without auto, so that players can join.")
    remarks = [*options.remarks, *_missing_permissions(ctx)]
    if scenario.rounds:
        remarks.append("The file's scripted rounds are for fracas play: here the dice are live.")
    hidden = scenario.hidden if options.hidden is None else options.hidden
    committed = await battles.start(ctx.actor, scenario.battle, replace(options, remarks=tuple(remarks), hidden=hidden))
    try:
        if auto and committed.entry:
            aside = replace(ctx.actor, interaction_id=None)
            committed = await battles.fight_to_end(aside, BattleRef(committed.record.id))
    finally:
        await ctx.outbox.publish_battles([options.replaces] if options.replaces else [])
        await ctx.publish(committed)
    return committed.record


async def begin_pasted(paste: Paste, scenario: Scenario, options: StartOptions, *, auto: bool = False) -> None:
    """Begin a battle that was just read, and read it back."""
    options = replace(options, rolls=rolls_of(paste.reading), replaces=paste.replaces)
    record = await begin(paste.ctx, scenario, options, auto=auto)
    read = []
    if has_remarks(paste.reading):
        read = await paste.ctx.work_out(summary, scenario.battle)
    await paste.read_back(read, made=record.id, rolls_shown=not record.setup.hidden)


def _missing_permissions(ctx: Ctx) -> list[str]:
    if ctx.interaction.guild_id is None:
        return []
    missing = [
        {"read_messages": "View Channel"}.get(name, name.replace("_", " ").title())
        for name, wanted in needed_in(ctx.interaction.channel)
        if wanted and not getattr(ctx.interaction.app_permissions, name)
    ]
    return [f"I lack these permissions here: {', '.join(missing)}. A server manager can grant them."] if missing else []


async def begin_converted(paste: Paste, scenario: Scenario, options: StartOptions, *, auto: bool = False) -> None:
    """The MRs go in the opening post, or to the GM alone if the battle is hidden."""
    ctx = paste.ctx
    battle = await ctx.work_long(with_powers, scenario.battle, paste.reading.library)
    conversion = await ctx.work_long(converted, battle)
    lines = conversion_lines(conversion.scale, conversion.printed, conversion.used)
    server = await ctx.read(server_settings)
    hidden = next(choice for choice in (options.hidden, scenario.hidden, server.hidden) if choice is not None)
    options = replace(options, hidden=hidden, remarks=() if hidden else tuple(lines))
    await begin_pasted(paste, replace(scenario, battle=conversion.battle), options, auto=auto)
    if hidden:
        await ctx.tell("\n".join(lines))
