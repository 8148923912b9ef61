"""`/encounter`: fights saved by name, to start later."""

from dataclasses import replace
from typing import Annotated

import discord
from discord import app_commands

from bot.battle.deadlines import write_deadline
from bot.battle.events import AmountsRolled
from bot.battle.scenarios import Scenario, summary, write_fight, write_scenario
from bot.battle_runner import ChannelBusy, StartOptions
from bot.campaign.characters import as_seen_by
from bot.campaign.library import encounter_titles, find_encounter, remove_encounter, save_encounter
from bot.campaign.seating import company_for
from bot.text.markup import DISCORD, Passage
from bot.text.rolls import amount_lines, rolls_of
from cogs.fight.opening import begin, check_fight_or_file, read_file, read_sides, start_options, with_party_seated
from cogs.fight.threads import move_to_new_thread, offer_thread
from cogs.kit import autocomplete
from cogs.kit.attachments import text_of
from cogs.kit.commands import ENCOUNTER, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box
from cogs.kit.pasting import FightForm, FileText, PastedForm, has_remarks, reading_for, what_was_read
from cogs.kit.taps import tap
from cogs.ui.components import Components, marked_name, menu, name_mark
from cogs.ui.posts import Post, post_of
from rules import limits, names
from rules.notation.fights import split_sides
from rules.notation.reading import Reading
from rules.notation.saved_characters import Company, brings_to_d6

_ROLLED_AFRESH = "Its dice are rolled afresh at each start."
_NAMED_AFRESH = "Those whom it names come as they are at each start."
_COPIES = (
    "It holds copies of the saved characters who began this battle. "
    "To leave their side open, give a fight, like fight: party vs 3 goblins MR 6."
)
_ROLLED_ONCE = "Its dice were rolled once, so it always starts with the same numbers."

_INTRO = Box("Intro", "The torches gutter.", limits.NARRATION, required=False)
_LOOT = Box("Loot", "3d6*10 gold, broadsword", 1000, required=False)


@command(ENCOUNTER)
async def save(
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
    name = names.clean(name)
    check_fight_or_file(fight, file)
    if file:
        await SaveFile(name=name, file=await text_of(ctx, file), intro=intro, loot=loot).send(ctx)
        return
    if fight:
        await SaveFight(name=name, fight=fight, intro=intro, loot=loot).send(ctx)
        return
    record = await ctx.look_as_gm()
    [first] = await ctx.bot.battles.history(record, last=1)
    state = await ctx.read(as_seen_by, record, first.state)
    text = await ctx.work_long(write_scenario, state, house=False, hidden=record.setup.hidden or None)
    remarks = [_ROLLED_ONCE] if any(isinstance(event, AmountsRolled) for event in first.events) else []
    if record.game.sheet_ids(first.state):
        remarks.append(_COPIES)
    await _save(ctx, name, text, " ".join(remarks), intro, loot or record.setup.loot)


class _Named(PastedForm, title="Save an encounter"):
    name: Annotated[str, Box("Name", "Goblin ambush")] = ""


class SaveFight(FightForm, _Named, verb="save-fight-form"):
    intro: Annotated[str, _INTRO] = ""
    loot: Annotated[str, _LOOT] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        sides = split_sides(self.fight)
        company = await ctx.read(company_for, self.fight)
        if brings_to_d6(sides, company, reading):
            await read_sides(ctx, reading, sides, company)  # refuses what cannot be read
            await _save(ctx, self.name, write_fight(self.fight), _NAMED_AFRESH, self.intro, self.loot)
        else:
            scenario = await read_sides(ctx, reading, sides, Company())
            await _save_as_read(ctx, self, reading, scenario, write_fight(self.fight))


class SaveFile(_Named, verb="save-file-form"):
    drafts = False

    file: FileText = ""
    intro: Annotated[str, _INTRO] = ""
    loot: Annotated[str, _LOOT] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _save_as_read(ctx, self, reading, await read_file(ctx, reading, self.file), self.file)


async def _save_as_read(ctx: Ctx, form: SaveFight | SaveFile, reading: Reading, scenario: Scenario, typed: str) -> None:
    """A fight with dice is saved as it was typed, unless it rests on answers that were for this once."""
    battle = scenario.battle
    if reading.rolled and not reading.answers:
        await _save(ctx, form.name, typed, _ROLLED_AFRESH, form.intro, form.loot)
        if not has_remarks(reading):
            return
    else:
        text = await ctx.work_long(
            write_scenario,
            battle,
            house=isinstance(form, SaveFile),
            combat=scenario.names_combat,
            hidden=scenario.hidden,
        )
        await _save(ctx, form.name, text, _ROLLED_ONCE if reading.rolled else "", form.intro, form.loot)
    await form.read_back(ctx, reading, await ctx.work_out(summary, battle))


async def _save(ctx: Ctx, name: str, text: str, remarks: str, intro: str, loot: str) -> None:
    title = names.clean(name)
    replaced = await ctx.commit(save_encounter, title, text, intro, loot)
    words = ["Replaced." if replaced else "Saved.", remarks, f"Start it with /encounter start name: {title}"]
    await ctx.tell(" ".join(filter(None, words)))


@command(ENCOUNTER)
@app_commands.autocomplete(name=autocomplete.encounters)
async def start(
    ctx: Ctx, name: str, auto: bool = False, deadline: str | None = None, hidden: bool | None = None
) -> None:
    """Start one of your saved fights here.

    Args:
        name: Which
        auto: Fight to the end at once
        deadline: Time for each round or turn, like 24h or daily 20:00 Europe/Berlin
        hidden: Keep the monsters' figures from the players
    """
    await _start(ctx, name, start_options(deadline, hidden), auto=auto)


@tap("encounter")
async def start_marked(ctx: Ctx, mark: str) -> None:
    await _start(ctx, marked_name(await ctx.read(encounter_titles), mark), StartOptions(), auto=False)


@tap("encounter-thread")
async def start_in_thread(ctx: Ctx, mark: str, deadline: str = "", hidden: bool | None = None) -> None:
    name = marked_name(await ctx.read(encounter_titles), mark)
    await move_to_new_thread(ctx)
    await _start(ctx, name, start_options(deadline, hidden), auto=False)


def encounter_menu(hint: str, titles: list[str]) -> Components:
    return menu(hint, [(title, start_marked.link(name_mark(title))) for title in titles])


async def _start(ctx: Ctx, name: str, options: StartOptions, *, auto: bool) -> None:
    encounter = await ctx.read(find_encounter, name)
    company = await ctx.read(company_for, encounter.scenario)
    reading = await reading_for(ctx)
    scenario = await read_file(ctx, reading, encounter.scenario, None if company.party_barred else company)
    seating = Reading()
    scenario = await with_party_seated(ctx, scenario, seating)
    rolls = rolls_of(reading)
    options = replace(options, intro=encounter.intro, loot=encounter.loot, rolls=rolls)
    try:
        record = await begin(ctx, scenario, options, auto=auto)
    except ChannelBusy as busy:
        deadline = write_deadline(options.deadline) if options.deadline is not None else ""
        titles = await ctx.read(encounter_titles)
        title = titles[names.find(name, titles, "encounter")]
        await offer_thread(ctx, busy, start_in_thread.link(name_mark(title), deadline, options.hidden))
        return
    if seating.remarks:
        await ctx.tell(" ".join(seating.remarks))
    if reading.remarks:  # such as the draft of a fight that an earlier release took as it stood
        await ctx.reply.private(Post([what_was_read(reading)]))
    elif rolls and record.setup.hidden:
        await ctx.reply.private(post_of(Passage(lines=amount_lines(rolls, DISCORD))))


@command(ENCOUNTER, "list")
async def list_all(ctx: Ctx) -> None:
    """List your saved fights on this server."""
    titles = await ctx.read(encounter_titles)
    lines = [DISCORD.name(title) for title in titles] or ["None yet. Try /encounter save."]
    controls = encounter_menu("Start one here", titles)
    await ctx.reply.private(post_of(Passage("Your encounters", lines, "status"), controls=controls))


@command(ENCOUNTER)
@app_commands.autocomplete(name=autocomplete.encounters)
async def delete(ctx: Ctx, name: str) -> None:
    """Delete one of your saved fights.

    Args:
        name: Its whole name
    """
    await ctx.tell(f"Deleted {await ctx.commit(remove_encounter, name)}.")
