"""`/fight` and `/battle start`: starting a battle from a line, two sides or a file."""

from dataclasses import dataclass, replace
from typing import Annotated

import discord

from bot.battle.journal import server_settings
from bot.battle.odds import converted
from bot.battle.scenarios import Scenario
from bot.battle_runner import ChannelBusy, StartOptions
from bot.campaign import membership
from bot.campaign.characters import add_character
from bot.campaign.seating import company_for
from bot.files.yaml_tree import decode
from bot.games.d6.flow import Pace, with_pace
from bot.games.registry import has_no_players
from bot.games.tnt.combat import COMBATS, Combat, combat_of, combat_rule, restart_remarks, with_combat
from bot.games.tnt.powers import with_powers
from bot.text.odds import conversion_lines
from cogs.characters import rolling_up
from cogs.characters.rolling_up import PickedRoll
from cogs.characters.sheets import sheet_panel, with_read_back
from cogs.fight.opening import (
    begin_as_read,
    check_fight_or_file,
    read_file,
    read_sides,
    start_options,
    with_party_seated,
)
from cogs.fight.threads import move_to_new_thread, offer_thread
from cogs.kit.attachments import text_of, uploaded
from cogs.kit.commands import BATTLE, command, on_messages
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, kept_form
from cogs.kit.here import party_here
from cogs.kit.pasting import FightForm, FileText, PastedForm, SheetForm
from cogs.kit.taps import tap
from cogs.ui.components import Style, button
from cogs.ui.posts import Post
from rules.errors import Illegal, Invalid, Offer
from rules.notation.fights import split_sides, with_an_enemy, with_names
from rules.notation.reading import Reading
from rules.notation.saved_characters import system_for_me, with_a_person_for_me
from rules.party import Kind

_DEADLINE = Box("Time for each round or turn", "24h, daily 20:00 Europe/Berlin, or empty", required=False)
_FIRST = Box("First side", "12 orcs\n(for T&T: party)", 2000, is_drafted=True)
_SECOND = Box("Second side", "6 kobolds home\n(for T&T: chief MR 10 armor 5, 5 goblins MR 7)", 2000, is_drafted=True)
_COMBAT = Box("T&T: the kind of combat", "As is usual here", required=False, choices=COMBATS)
_FIRST_SHEET = replace(
    SheetForm.boxes["sheet"],
    hint="ST 12 DEX 14 LK 16 SPD 10 CON 11, broadsword, leather\n(for d6: level 3 cleric, 14 hp)",
    most=3000,
)


@dataclass(frozen=True)
class Choices:
    """The options that go with a fight, through every draft and question on the way to its battle."""

    quick: bool = False  # as /fight: it reads "me", and with no players it is settled at once
    combat: Combat | None = None
    system: Kind | None = None
    auto: bool = False
    hidden: bool | None = None
    convert: bool = False
    pace: Pace | None = None
    last_combat: Combat | None = None  # of the fight before it, for want of any other choice but the server's


@command()
async def fight(ctx: Ctx, fight: str, combat: Combat | None = None, pace: Pace | None = None) -> None:
    """Start a fight. One with no players in it is settled at once.

    Args:
        fight: Like: 30 orcs vs 20 gnolls, or me vs goblin MR 9, or party vs 3 goblins MR 6
        combat: T&T: blow by blow with saving rolls, or standard, as printed adventures expect
        pace: d6: slow spreads the losses over several rounds
    """
    await StartFromLine(fight=fight, choices=Choices(quick=True, combat=combat, pace=pace)).send(ctx)


@on_messages("Fight this")
async def fight_this(ctx: Ctx, message: discord.Message) -> None:
    """Another bot's stat block is in an embed. One that names no enemy is for the party to fight."""
    shown = message.message_snapshots[0] if message.message_snapshots else message  # a forward has no text of its own
    parts = [shown.content]
    for embed in shown.embeds[:1] if not shown.content else ():
        parts += [embed.title or "", embed.description or "", *(f"{one.name}: {one.value}" for one in embed.fields)]
    names = {user.id: user.display_name for user in message.mentions}
    text = with_names("\n".join(filter(None, parts)), names)
    if not text:
        raise Invalid("That message has no text. Pick one like: 30 orcs vs 20 gnolls", offer=Offer.NEW_FIGHT)
    await StartFromLine(fight=with_an_enemy(text), choices=Choices(quick=True)).send(ctx)


@command(BATTLE)
async def start(
    ctx: Ctx,
    fight: str | None = None,
    file: discord.Attachment | None = None,
    system: Kind | None = None,
    auto: bool = False,
    deadline: str = "",
    hidden: bool | None = None,
    convert: bool = False,
    combat: Combat | None = None,
    pace: Pace | None = None,
) -> None:
    """Start a battle here, with you as its GM. With no fight or file, opens a form.

    Args:
        fight: Like: 12 orcs vs 6 kobolds home, or party vs 3 goblins MR 6
        file: A scenario file
        system: Left out, MR in the fight means T&T
        auto: Fight to the end at once
        deadline: Time for each round or turn, like 24h or daily 20:00 Europe/Berlin
        hidden: Keep the monsters' figures from the players
        convert: T&T: convert the MRs of a published adventure for this party
        combat: T&T: blow by blow with saving rolls, or standard, as printed adventures expect
        pace: d6: slow spreads the losses over several rounds
    """
    start_options(deadline, hidden)  # refuses before anything is typed
    check_fight_or_file(fight, file)
    choices = Choices(combat=combat, system=system, auto=auto, hidden=hidden, convert=convert, pace=pace)
    if file:
        await StartFromFile(file=await text_of(ctx, file), deadline=deadline, choices=choices).send(ctx)
    elif fight:
        await StartFromLine(fight=fight, deadline=deadline, choices=choices).send(ctx)
    else:
        await StartFromSides(deadline=deadline, choices=choices).open(ctx)


@tap("new-fight")
async def new_fight(ctx: Ctx) -> None:
    """The first side is filled in where it can be guessed. A T&T fight is of the kind that the last one here was."""
    party = await party_here(ctx)
    first = ""
    if party and party.is_gm(ctx.actor) and len(party.members) > (1 if party.is_own else 0):
        first = "party"
    elif (party and party.is_own) or await ctx.read(membership.is_alone):
        first = "me"
    last = await ctx.last_battle()
    choices = Choices(quick=True, last_combat=combat_of(last.state) if last else None)
    await StartFromSides(first=first, choices=choices).open(ctx)


class StartForm(PastedForm, title="Start a battle"):
    accept = "Start"

    async def submit(self, ctx: Ctx) -> None:
        try:
            await super().submit(ctx)
        except ChannelBusy as busy:
            await offer_thread(ctx, busy, start_in_thread.link(*self.address), self.kept_with(self.beside(ctx)))


class StartFromLine(FightForm, StartForm, verb="fight-form"):
    choices: Choices = Choices()
    deadline: Annotated[str, _DEADLINE] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _start_typed(ctx, self, reading, split_sides(self.fight))


class StartFromSides(StartForm, verb="start-form"):
    choices: Choices = Choices()
    first: Annotated[str, _FIRST] = ""
    second: Annotated[str, _SECOND] = ""
    deadline: Annotated[str, _DEADLINE] = ""
    combat: Annotated[str, _COMBAT] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        combat = next((combat for combat in COMBATS if combat == self.combat), self.choices.combat)
        form = replace(self, choices=replace(self.choices, combat=combat))
        await _start_typed(ctx, form, reading, (self.first, self.second))


class StartFromFile(StartForm, verb="file-form"):
    drafts = False

    choices: Choices = Choices()
    file: FileText = ""
    deadline: Annotated[str, _DEADLINE] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        options = start_options(self.deadline, self.choices.hidden)
        scenario = await read_file(ctx, reading, self.file, await ctx.read(company_for, self.file))
        if self.choices.system not in (None, scenario.battle.kind):
            raise Invalid(f"That file is for {scenario.battle.kind}, not {self.choices.system}. Leave system out.")
        await _start(ctx, self, reading, await with_party_seated(ctx, scenario, reading), options)


class Upload(Form, verb="upload-form", title="Start a battle from a file"):
    file: Annotated[str, Box("A scenario file", is_upload=True)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await StartFromFile(file=await ctx.work_out(decode, await uploaded(ctx))).send(ctx)


@tap("upload")
async def ask_for_file(ctx: Ctx) -> None:
    await Upload().open(ctx)


async def _start_typed(
    ctx: Ctx, form: StartFromLine | StartFromSides, reading: Reading, sides: tuple[str, str]
) -> None:
    choices = form.choices
    options = start_options(form.deadline, choices.hidden)
    as_typed = form.fight if isinstance(form, StartFromLine) else " vs ".join(sides)
    company = await ctx.read(company_for, as_typed, with_me=choices.quick)
    if choices.quick and company.me is None and (system := system_for_me(sides, company, reading)):
        waiting = StartFromLine(fight=" vs ".join(sides), deadline=form.deadline, choices=choices)
        await _offer_a_character(ctx, waiting, system)
    else:
        scenario = await read_sides(ctx, reading, sides, company, choices.system, combat_rule(choices.last_combat))
        await _start(ctx, form, reading, scenario, options)


async def _start(
    ctx: Ctx,
    form: StartFromLine | StartFromSides | StartFromFile,
    reading: Reading,
    scenario: Scenario,
    options: StartOptions,
) -> None:
    """Converted MRs go in the opening post, or to the GM alone if the battle is hidden."""
    choices = form.choices
    battle = with_combat(scenario.battle, choices.combat)
    reading.remarks += restart_remarks(scenario.battle, battle)
    battle = with_pace(battle, choices.pace)
    for_the_gm: list[str] = []
    if choices.convert:
        conversion = await ctx.work_long(converted, await ctx.work_long(with_powers, battle, reading.library))
        battle = conversion.battle
        lines = conversion_lines(conversion.scale, conversion.printed, conversion.used)
        server = await ctx.read(server_settings)
        hidden = next(choice for choice in (options.hidden, scenario.hidden, server.hidden) if choice is not None)
        options = replace(options, hidden=hidden, remarks=() if hidden else tuple(lines))
        for_the_gm = lines if hidden else []
    at_once = choices.auto or (choices.quick and has_no_players(battle))
    await begin_as_read(ctx, form, reading, replace(scenario, battle=battle), options, auto=at_once)
    if for_the_gm:
        await ctx.tell("\n".join(for_the_gm))


@tap("thread")
async def start_in_thread(ctx: Ctx, verb: str, *arguments: str) -> None:
    form = kept_form(ctx, verb, *arguments)
    await move_to_new_thread(ctx)
    await form.send(ctx)


# Someone whose fight says "me" before they have a character. Their private message holds the fight meanwhile.


async def _offer_a_character(ctx: Ctx, waiting: StartFromLine, system: Kind) -> None:
    type_one = type_character.link(waiting.choices)
    if system == "tnt":
        controls = [rolling_up.roll_up_button(roll_up.link(waiting.choices)), button("Type or paste a sheet", type_one)]
    else:
        as_anyone = button("Fight as a plain person", fight_as_a_person.link(waiting.choices))
        controls = [button("Make a hero", type_one, Style.success), as_anyone]
    words = "You have no character yet. Make one, and the fight goes on."
    await ctx.reply.private(Post(waiting.embeds, words, controls=controls))


@tap("me-person")
async def fight_as_a_person(ctx: Ctx, choices: Choices) -> None:
    waiting = StartFromLine.kept(ctx)
    if ctx.message is None or not waiting.fight:
        raise Illegal("That fight has begun already.")
    ctx.counts_as = ctx.message.id
    fight = " vs ".join(map(with_a_person_for_me, split_sides(waiting.fight)))
    await replace(waiting, fight=fight, choices=choices).send(ctx)


@tap("me-roll")
async def roll_up(ctx: Ctx, choices: Choices) -> None:
    preview = await rolling_up.preview(ctx, roll_up.link(choices), lambda pick: keep_rolled.link(pick, choices))
    preview.embeds += StartFromLine.kept(ctx).embeds
    await ctx.reply.panel(preview)


@tap("me-keep")
async def keep_rolled(ctx: Ctx, pick: PickedRoll, choices: Choices) -> None:
    """With no fight waiting, as from the home panel, it only saves the character."""
    rolled, actor = await rolling_up.picked(ctx, pick)
    saved = await ctx.bot.runner.write(actor, add_character, rolled.character)
    await ctx.reply.panel(sheet_panel(saved, rolling_up.SAVED))
    waiting = replace(StartFromLine.kept(ctx), choices=choices)
    if waiting.fight:
        await waiting.send(ctx)


@tap("me-type")
async def type_character(ctx: Ctx, choices: Choices) -> None:
    waiting = StartFromLine.kept(ctx)
    await FirstCharacter(then=waiting.fight, deadline=waiting.deadline, choices=choices).open(ctx)


class FirstCharacter(SheetForm, verb="me-form"):
    choices: Choices
    sheet: Annotated[str, _FIRST_SHEET] = ""
    then: Annotated[str, Box("The fight to go on with", most=1500)] = ""
    deadline: Annotated[str, _DEADLINE] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        saved = await ctx.commit(add_character, await self.character(ctx, reading))
        await ctx.reply.panel(with_read_back(sheet_panel(saved, "Saved."), reading, saved.id))
        ctx.kept.clear()  # any draft and its notes were the sheet's
        await StartFromLine(fight=self.then, deadline=self.deadline, choices=self.choices).send(ctx)
