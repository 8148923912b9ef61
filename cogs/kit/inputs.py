"""Reading a fight, a sheet or an attached file, with the house rules and the company that apply here."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

import discord

from bot.battle.journal import server_settings
from bot.battle.scenarios import Scenario, read_scenario, read_typed_sides, typed_scenario
from bot.campaign.company import company_for
from bot.files.yaml_tree import check_size, decode
from bot.games.game import HouseRules
from bot.games.tnt.combat import COMBATS, combat_rule
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here, running_battle
from cogs.kit.pasting import Paste
from cogs.ui.components import ComponentId
from cogs.ui.discord_errors import UNREACHABLE
from rules.battle import Kind
from rules.characters import Character
from rules.errors import Ambiguous, Invalid
from rules.notation.fights import split_sides
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company, able_members
from rules.party import waiting_side, with_waiting_side_filled


async def download(file: discord.Attachment) -> bytes:
    return await _fetched(file.size, file.read)


async def uploaded(ctx: Ctx) -> bytes:
    """The one file of a form."""
    resolved = cast("dict[str, Any]", ctx.interaction.data).get("resolved", {}).get("attachments", {})
    if len(resolved) != 1:
        raise Invalid("Attach one file, like fight.yaml.")
    [file] = resolved.values()
    return await _fetched(file["size"], partial(ctx.bot.http.get_from_cdn, file["url"]))


async def _fetched(size: int, read: Callable[[], Awaitable[bytes]]) -> bytes:
    check_size(size)
    try:
        return await read()
    except UNREACHABLE:
        raise Invalid("Discord would not give me that file. Attach it again.") from None


async def text_of(ctx: Ctx, file: discord.Attachment) -> str:
    return await ctx.work_out(decode, await download(file))


async def fight_fields(ctx: Ctx, fight: str | None, file: discord.Attachment | None) -> dict[str, str]:
    """A command's line or file, as a form's field."""
    if file is None:
        return {"fight": fight or ""}
    if fight is not None:
        raise Ambiguous("Give a fight or a file, not both. Like fight: 12 orcs vs 6 kobolds home")
    return {"file": await text_of(ctx, file)}


async def scenario_of(paste: Paste, system: Kind | None = None, company: Company | None = None) -> Scenario:
    """A line, two sides or a file, under the house rules here. A fight may bring those of `company` by name."""
    ctx = paste.ctx
    form = paste.form
    reading = paste.reading
    house_rules = await house_rules_here(ctx)
    if "file" in form.fields:
        data = form.fields["file"].encode()
        reader = partial(read_scenario, company=company)
        scenario = await ctx.read_out(reader, data, house_rules, reading=reading)
        if system not in (None, scenario.battle.kind):
            raise Invalid(f"That file is for {scenario.battle.kind}, not {system}. Leave system out.")
        return scenario
    is_line = "fight" in form.fields
    sides = split_sides(form.typed("fight")) if is_line else (form.typed("first"), form.typed("second"))
    battle = await ctx.read_out(read_typed_sides, sides, system, company or Company(), reading=reading)
    return typed_scenario(battle, house_rules)


async def character_from(paste: Paste) -> Character:
    """With no name in the form, the sheet opens with it."""
    name = paste.form.typed("name") if "name" in paste.form.fields else None
    sheet = paste.form.typed("sheet")
    return await paste.ctx.read_out(read_pasted_character, sheet, name, reading=paste.reading)


def chosen_combat(form: ComponentId) -> str | None:
    """A command's `combat` travels as a flag of its form or button. A choice in the form itself wins."""
    flagged = next((combat for combat in COMBATS if form.has_flag(combat)), None)
    return form.typed("combat") if form.typed("combat") in COMBATS else flagged


async def house_rules_here(ctx: Ctx, carried_on: HouseRules | None = None) -> HouseRules:
    """The server's, then any that are carried on from the last battle, and then the party's kind of combat."""
    server = await ctx.read(server_settings)
    party = await party_here(ctx)
    return {**server.house_rules, **(carried_on or {}), **combat_rule(party.settings.combat if party else None)}


async def company_here(ctx: Ctx, fight: str, *, only_weighing: bool = False) -> Company:
    return await ctx.read(company_for, fight, only_weighing=only_weighing)


async def company_arriving(ctx: Ctx, text: str) -> Company:
    """For more who come into the channel's running battle."""
    record = await running_battle(ctx)
    return replace(await company_here(ctx, text), in_the_battle=frozenset(record.sheet_ids if record else ()))


async def with_party_seated(ctx: Ctx, scenario: Scenario, reading: Reading) -> Scenario:
    """A side that a file leaves empty is for the party, if this user runs one here."""
    if waiting_side(scenario.battle) is None:
        return scenario
    company = await company_here(ctx, "")
    if company.party_barred or not (company.party and company.party_name):
        return scenario
    members = able_members(company.party, scenario.battle.kind, reading)
    return replace(scenario, battle=with_waiting_side_filled(scenario.battle, members))
