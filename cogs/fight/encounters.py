"""`/encounter`: fights saved by name, to start later."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.events import AmountsRolled
from bot.battle.scenarios import read_scenario, summary, write_fight, write_scenario
from bot.battle_runner import StartOptions
from bot.campaign.characters import as_seen_by
from bot.campaign.encounters import encounter_titles, find_encounter, remove_encounter, save_encounter
from bot.text.markup import DISCORD, Passage
from bot.text.rolls import amount_lines, rolls_of
from cogs.fight.opening import begin, start_options
from cogs.kit import autocomplete, questions
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import company_here, fight_fields, house_rules_here, scenario_of, with_party_seated
from cogs.kit.pasting import pasted, reading_for
from cogs.ui.components import ComponentId, menu, on_component
from cogs.ui.posts import Post, post_of, size
from cogs.ui.read_back import has_remarks, read_back
from rules import names
from rules.notation.fights import split_sides
from rules.notation.reading import Reading
from rules.notation.saved_characters import brings_to_d6

_ROLLED_AFRESH = "Its dice are rolled afresh at each start."
_NAMED_AFRESH = "Those whom it names come as they are at each start."
_COPIES = (
    "It holds copies of the saved characters who began this battle. "
    "To leave their side open, give a fight, like fight: party vs 3 goblins MR 6."
)
_ROLLED_ONCE = "Its dice were rolled once, so it always starts with the same numbers."


class Encounters(BaseCog, commands.GroupCog, group_name="encounter"):
    """Your saved fights"""

    @command()
    async def save(
        self,
        ctx: Ctx,
        name: str,
        fight: str | None = None,
        file: discord.Attachment | None = None,
        intro: str = "",
        loot: str = "",
    ) -> None:
        """Save a fight for later. With no fight or file, this channel's battle as it began.

        Args:
            name: Like: Goblin ambush
            fight: As /battle start takes it
            file: A scenario file
            intro: Narration that is posted as it starts
            loot: Hidden until the party wins, like: 3d6*10 gold, 2 healing potions (heal 2D)
        """
        title = names.clean(name)
        if fight is None and file is None:
            record = await ctx.look_as_gm()
            [first] = await ctx.bot.battles.history(record, last=1)
            state = await ctx.read(as_seen_by, record, first.state)
            text = await ctx.work_long(write_scenario, state, house=False, hidden=record.setup.hidden or None)
            was_rolled = any(isinstance(event, AmountsRolled) for event in first.events)
            remarks = [_ROLLED_ONCE] if was_rolled else []
            if record.game.sheet_ids(first.state):
                remarks.append(_COPIES)
            await self._save(ctx, title, text, " ".join(remarks), intro, loot or record.setup.loot)
        else:
            fields = {"name": title, "intro": intro, "loot": loot} | await fight_fields(ctx, fight, file)
            form = ComponentId("save-file-form" if file else "save-fight-form", fields=fields)
            await self.save_from_form(ctx, form)

    @on_component("save-fight-form", "save-file-form")
    async def save_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        """A fight with dice is saved as it was typed, unless it rests on answers that were for this once."""
        async with pasted(ctx, component) as paste:
            title = names.clean(component.typed("name"))
            extras = component.typed("intro"), component.typed("loot")
            fight = paste.form.typed("fight")
            company = await company_here(ctx, fight)
            if fight and brings_to_d6(split_sides(fight), company, paste.reading):
                await scenario_of(paste, company=company)  # refuses what cannot be read
                await self._save(ctx, title, write_fight(fight), _NAMED_AFRESH, *extras)
                return
            scenario = await scenario_of(paste)
            battle = scenario.battle
            file = component.fields.get("file")
            if paste.reading.rolled and not questions.given(ctx):
                await self._save(ctx, title, file or write_fight(paste.form.typed("fight")), _ROLLED_AFRESH, *extras)
                if not has_remarks(paste.reading):
                    return
            else:
                text = await ctx.work_long(
                    write_scenario, battle, house=bool(file), combat=scenario.names_combat, hidden=scenario.hidden
                )
                await self._save(ctx, title, text, _ROLLED_ONCE if paste.reading.rolled else "", *extras)
            await paste.read_back(await ctx.work_out(summary, battle))

    async def _save(self, ctx: Ctx, title: str, text: str, remarks: str, intro: str, loot: str) -> None:
        replaced = await ctx.commit(save_encounter, title, text, intro, loot)
        words = ["Replaced." if replaced else "Saved.", remarks, f"Start it with /encounter start name: {title}"]
        await ctx.tell(" ".join(filter(None, words)))

    @command()
    @app_commands.autocomplete(name=autocomplete.encounters)
    async def start(
        self, ctx: Ctx, name: str, auto: bool = False, deadline: str | None = None, hidden: bool | None = None
    ) -> None:
        """Start one of your saved fights here.

        Args:
            name: Which
            auto: Fight to the end at once
            deadline: Time for each round or turn, like 24h or daily 20:00 Europe/Berlin
            hidden: Keep the monsters' figures from the players
        """
        await self._start(ctx, name, start_options(deadline, hidden), auto=auto)

    @on_component("encounter")
    async def press_start(self, ctx: Ctx, component: ComponentId) -> None:
        await self._start(ctx, component.argument, StartOptions(), auto=False)

    @command(name="list")
    async def list_all(self, ctx: Ctx) -> None:
        """List your saved fights on this server."""
        titles = await ctx.read(encounter_titles)
        lines = [DISCORD.name(title) for title in titles] or ["None yet. Try /encounter save."]
        options = [(title, title) for title in titles if size(title) <= 100]
        starts = [menu("Start one here", ComponentId("encounter"), options)] if options else []
        await ctx.reply.private(post_of(Passage("Your encounters", lines, "status"), controls=starts))

    @command()
    @app_commands.autocomplete(name=autocomplete.encounters)
    async def delete(self, ctx: Ctx, name: str) -> None:
        """Delete one of your saved fights.

        Args:
            name: Its whole name
        """
        await ctx.tell(f"Deleted {await ctx.commit(remove_encounter, name)}.")

    async def _start(self, ctx: Ctx, name: str, options: StartOptions, *, auto: bool) -> None:
        encounter = await ctx.read(find_encounter, name)
        text = encounter.scenario
        company = await company_here(ctx, text)
        reader = partial(read_scenario, company=None if company.party_barred else company)
        options = replace(options, intro=encounter.intro, loot=encounter.loot)
        house_rules = await house_rules_here(ctx)
        reading = await reading_for(ctx)
        scenario = await ctx.read_out(reader, text.encode(), house_rules, reading=reading)
        seating = Reading()
        scenario = await with_party_seated(ctx, scenario, seating)
        rolls = rolls_of(reading)
        record = await begin(ctx, scenario, replace(options, rolls=rolls), auto=auto)
        if seating.remarks:
            await ctx.tell(" ".join(seating.remarks))
        if reading.remarks:  # such as the draft of a fight that an earlier release took as it stood
            await ctx.reply.private(Post([read_back(reading)]))
        elif rolls and record.setup.hidden:
            await ctx.reply.private(post_of(Passage(lines=amount_lines(rolls, DISCORD))))
