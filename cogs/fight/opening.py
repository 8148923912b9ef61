"""Reading a fight under the house rules here, and opening its battle. Everything that starts one comes this way."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.battle.deadlines import read_deadline
from bot.battle.journal import server_settings
from bot.battle.model import Record
from bot.battle.odds import first_forecasts
from bot.battle.scenarios import Scenario, read_scenario, read_typed_sides, summary, typed_scenario
from bot.battle_runner import StartOptions
from bot.campaign.seating import company_for
from bot.games.game import HouseRules
from bot.games.registry import game_of
from bot.games.tnt.combat import combat_rule
from bot.jobs import Requester
from bot.text.markup import DISCORD
from bot.text.odds import winners_chance
from bot.text.rolls import rolls_of
from cogs.delivery.channel import needed_in
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here
from cogs.kit.pasting import PastedForm, has_remarks
from cogs.ui import at_once
from rules.errors import Ambiguous, Illegal, Refusal
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company, able_members
from rules.party import Kind, waiting_side, with_waiting_side_filled


async def house_rules_here(ctx: Ctx, carried_on: HouseRules | None = None) -> HouseRules:
    """The server's, then any that are carried on from the last battle, and then the party's kind of combat."""
    server = await ctx.read(server_settings)
    party = await party_here(ctx)
    return {**server.house_rules, **(carried_on or {}), **combat_rule(party.settings.combat if party else None)}


def check_fight_or_file(fight: str | None, file: discord.Attachment | None) -> None:
    if fight is not None and file is not None:
        raise Ambiguous("Give a fight or a file, not both. Like fight: 12 orcs vs 6 kobolds home")


async def read_sides(
    ctx: Ctx,
    reading: Reading,
    sides: tuple[str, str],
    company: Company,
    system: Kind | None = None,
    carried_on: HouseRules | None = None,
) -> Scenario:
    """They may bring those of `company` by name."""
    battle = await ctx.read_out(read_typed_sides, sides, system, company, reading=reading)
    return typed_scenario(battle, await house_rules_here(ctx, carried_on))


async def read_file(ctx: Ctx, reading: Reading, text: str, company: Company | None = None) -> Scenario:
    reader = partial(read_scenario, company=company)
    return await ctx.read_out(reader, text.encode(), await house_rules_here(ctx), reading=reading)


async def with_party_seated(ctx: Ctx, scenario: Scenario, reading: Reading) -> Scenario:
    """A side that a file leaves empty is for the party, if this user runs one here."""
    if waiting_side(scenario.battle) is None:
        return scenario
    company = await ctx.read(company_for, "")
    if company.party_barred or not (company.party and company.party_name):
        return scenario
    members = able_members(company.party, scenario.battle.kind, reading)
    return replace(scenario, battle=with_waiting_side_filled(scenario.battle, members))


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
    start = battles.settle if auto else battles.start
    committed = await start(ctx.actor, scenario.battle, replace(options, remarks=tuple(remarks), hidden=hidden))
    record = committed.record
    await ctx.outbox.publish_battles([options.replaces] if options.replaces else [])
    await ctx.publish(committed)
    if committed.entry and record.setup.at_once and not record.setup.hidden:
        with suppress(Refusal):  # the result stands without it
            await _add_chance(ctx, record)
    return record


async def _add_chance(ctx: Ctx, record: Record) -> None:
    """The post is out first, since the odds take longer than the fight did."""
    jobs, requester = ctx.bot.jobs, Requester(record.guild_id)
    opening, fight = await ctx.bot.battles.history(record, last=2)
    for odds in await jobs.run_brief(requester, first_forecasts, [opening.state], DISCORD):
        chance = winners_chance(odds.data, fight.state.winner)
        post = await jobs.run(requester, at_once.draw, opening, fight, record, chance)
        await ctx.outbox.revise(record, post)


async def begin_as_read(
    ctx: Ctx, form: PastedForm, reading: Reading, scenario: Scenario, options: StartOptions, *, auto: bool = False
) -> None:
    """Begin the battle that was just read from a form, and read it back."""
    record = await begin(ctx, scenario, replace(options, rolls=rolls_of(reading), replaces=form.replaces), auto=auto)
    read = await ctx.work_out(summary, scenario.battle) if has_remarks(reading) else []
    await form.read_back(ctx, reading, read, made=record.id, rolls_shown=not record.setup.hidden)


def _missing_permissions(ctx: Ctx) -> list[str]:
    if ctx.interaction.guild_id is None:
        return []
    missing = [
        {"read_messages": "View Channel"}.get(name, name.replace("_", " ").title())
        for name, wanted in needed_in(ctx.interaction.channel)
        if wanted and not getattr(ctx.interaction.app_permissions, name)
    ]
    return [f"I lack these permissions here: {', '.join(missing)}. A server manager can grant them."] if missing else []
