"""Joining a battle: with a saved character, a new one, or one claimed from the GM's file."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord import app_commands

from bot.battle.model import Record
from bot.battle.resolving import MoveCall, check_possible, check_running
from bot.campaign import access
from bot.campaign.characters import add_character, add_characters, keep_character
from bot.campaign.seating import saved_twin
from bot.games.answers import FightingGroup
from bot.games.common import find_group, join_label
from bot.games.game import Game
from bot.text.markup import DISCORD, shorten
from cogs.characters import rolling_up
from cogs.characters.rolling_up import PickedRoll
from cogs.characters.sheets import sheet_panel, sheet_post, with_read_back
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, CHARACTER, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.pasting import SheetForm, has_remarks, reading_for
from cogs.kit.taps import tap
from cogs.party.membership import bring
from cogs.ui.components import Style, button, choices, marked_name, name_mark
from cogs.ui.posts import Post
from rules import names
from rules.campaign.editing import joined_with
from rules.characters import Character
from rules.errors import Illegal, Invalid, Offer
from rules.notation.reading import Reading
from rules.notation.sheet_fields import read_class
from rules.notation.sheets import read_character
from rules.party import why_left_out
from rules.rolling_up import SAMPLE


@command(BATTLE)
@app_commands.autocomplete(character=autocomplete.joinable, side=autocomplete.sides)
async def join(ctx: Ctx, character: str | None = None, side: str | None = None, lead: bool = False) -> None:
    """Join this channel's battle.

    Args:
        character: One of yours, or one from the GM's file
        side: The side or group to join
        lead: d6: join only if you would lead the group
    """
    record = await ctx.look()
    ctx.keep_to(record)
    groups = _groups(record, side or None)
    if character is None:
        await _offer(ctx, record, groups, lead=lead)
        return
    owned = await ctx.read(access.played_by)
    own = [saved.name for saved in owned]
    free = [seat.name for seat in record.seats if seat.claimable]
    taken = [seat.name for seat in record.seats if not seat.claimable]
    known = list({names.key(name): name for name in (*taken, *own, *free)}.values())
    name = known[names.find(character, known, "character")]
    on_loan = [seat.name for seat in record.seats if seat.player == ctx.user.id and not seat.sheet_id]
    if name in (*free, *on_loan) or name not in own:
        await claim(ctx, name_mark(name), lead)
        return
    saved = access.pick(owned, name)
    if len(groups) == 1:
        await enlist(ctx, saved.id, groups[0].number, lead)
    else:
        sides = [(join_label(g), enlist.any_round(record, saved.id, g.number, lead or g.leaderless)) for g in groups]
        await ctx.reply.private(Post(content="For which side?", controls=choices("Pick a side", sides)))


@tap("join")
async def offer_ways_in(ctx: Ctx, group: int | None = None, lead: bool = False) -> None:
    record = await ctx.look()
    await _offer(ctx, record, _groups(record, group), lead=lead)


async def _offer(ctx: Ctx, record: Record, groups: list[FightingGroup], *, lead: bool) -> None:
    """Join at once where there is nothing to ask, and otherwise show the choices."""
    check_running(record)
    free = [seat.name for seat in record.seats if seat.claimable]
    claims = [(f"Play {shorten(name, 24)}", claim.any_round(record, name_mark(name), lead)) for name in free]
    controls = choices("Play one of the GM's", claims)
    if len(groups) != 1:
        sides = [(join_label(g), offer_ways_in.any_round(record, g.number, lead or g.leaderless)) for g in groups]
        await ctx.reply.panel(Post(content="How will you join?", controls=controls + choices("Pick a side", sides, 1)))
        return
    group = groups[0].number
    inside = {seat.sheet_id for seat in record.seats}
    owned = [
        saved
        for saved in await ctx.read(access.played_by)
        if record.game.fits(saved.character) and saved.id not in inside and not saved.character.dead
    ]
    can_roll_up = record.game.fits(SAMPLE)
    is_new_here = not free and not any(seat.player == ctx.user.id for seat in record.seats)
    down = [saved.name for saved in owned if why_left_out(saved.character, record.state.kind)]
    if is_new_here and owned and owned[0].name not in down:
        await enlist(ctx, owned[0].id, group, lead)
    elif is_new_here and not (owned or can_roll_up):
        await ask_for_sheet(ctx, group, lead)
    else:
        sheets = [(f"Bring {shorten(one.name, 24)}", enlist.any_round(record, one.id, group, lead)) for one in owned]
        controls += choices("Bring one of yours", sheets, 1)
        if can_roll_up:
            controls.append(rolling_up.roll_up_button(roll_up.any_round(record, group), row=2))
        label = "Type or paste a sheet" if can_roll_up else "Make a hero"
        controls.append(button(label, ask_for_sheet.any_round(record, group, lead), row=3))
        standing = {seat.name for seat in record.lineup.on_their_feet}
        down += [seat.name for seat in record.seats if seat.player == ctx.user.id and seat.name not in standing]
        way_up = f"Down: {DISCORD.names(down)}. In the battle, a friend's healing or the GM can raise the fallen.\n"
        await ctx.reply.panel(Post(content=f"{way_up if down else ''}How will you join?", controls=controls))


def _groups(record: Record, named: str | int | None) -> list[FightingGroup]:
    """The group that was named, or else all that are open to players."""
    groups = record.lineup.groups
    return [group for group in groups if group.is_open] if named is None else [find_group(groups, named)]


@tap("enlist")
async def enlist(ctx: Ctx, sheet_id: int, group: int, lead: bool = False) -> None:
    saved = access.pick(await ctx.read(access.played_by), sheet_id)
    committed = await ctx.commit_move(MoveCall(Game.join, group, saved.character, saved.id, lead))
    await ctx.publish(committed)
    record = committed.record
    if record.party and record.has_partys_gms and saved.is_free and saved.party_id != record.party:
        words = f"{DISCORD.name(saved.name)} fights as a guest. Join the party too, to share its loot and stay on."
        offer = button("Join the party", bring.link(record.party, saved.id), Style.success)
        await ctx.reply.private(Post(content=words, controls=[offer]))


# A new character. It is saved too, so that next time is one tap.


@tap("roll-up")
async def roll_up(ctx: Ctx, group: int) -> None:
    record = await ctx.look()
    check_running(record)
    again = roll_up.any_round(record, group)
    keep = partial(keep_rolled.any_round, record, group)
    await ctx.reply.panel(await rolling_up.preview(ctx, again, keep, [seat.name for seat in record.seats]))


@tap("keep-rolled")
async def keep_rolled(ctx: Ctx, group: int, pick: PickedRoll) -> None:
    record = await ctx.look()
    rolled, actor = await rolling_up.picked(ctx, pick, [seat.name for seat in record.seats])
    check_possible(record, actor, MoveCall(Game.join, group, rolled.character, None))  # so a refusal saves nothing
    saved = await ctx.bot.runner.write(actor, add_character, rolled.character)
    await ctx.reply.panel(sheet_panel(saved, rolling_up.SAVED))
    await ctx.reply.announce(rolling_up.rolled_post(rolled, f"{DISCORD.bold(DISCORD.name(saved.name))} is rolled up."))
    await enlist(ctx, saved.id, group)


@tap("newcomer")
async def ask_for_sheet(ctx: Ctx, group: int, lead: bool = False) -> None:
    is_d6 = (await ctx.look()).state.kind == "d6"
    await (NewHero if is_d6 else NewCharacter)(group=group, lead=lead).open(ctx)


class NewCharacter(SheetForm, verb="join-form"):
    group: int
    lead: bool = False

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _save_and_enlist(ctx, await self.character(ctx, reading), reading, self.group, lead=self.lead)


class NewHero(Form, verb="hero-form", title="Your hero"):
    group: int
    lead: bool = False
    name: Annotated[str, Box("Name", "Anselm")] = ""
    class_: Annotated[str, Box("Class", "cleric, druid, fighter, ranger, thief, wizard, paladin, bard…")] = ""
    level: Annotated[str, Box("Level", "3")] = ""
    hp: Annotated[str, Box("Hit points", "14")] = ""

    async def submit(self, ctx: Ctx) -> None:
        level = self.level.casefold().removeprefix("level").removesuffix("level").strip()
        hp = self.hp.casefold().removeprefix("hp").removesuffix("hp").strip()
        if not (level[:1].isdecimal() and hp[:1].isdecimal()):
            raise Invalid("The level and the hit points are numbers, like 3 and 14.")
        reading = await reading_for(ctx)
        hero = read_character(f"{read_class(self.class_)}, level {level.rstrip('stndrh')}, hp {hp}", self.name, reading)
        await _save_and_enlist(ctx, hero, reading, self.group, lead=self.lead)


async def _save_and_enlist(ctx: Ctx, character: Character, reading: Reading, group: int, *, lead: bool) -> None:
    """One of the same name that has no stats for this game gains them."""
    record = await ctx.look()
    check_possible(record, ctx.actor, MoveCall(Game.join, group, character, None, lead))  # so a refusal saves nothing
    owned = {names.key(saved.name): saved.character for saved in await ctx.read(access.played_by)}
    old = owned.get(names.key(character.name))
    merges = old is not None and not record.game.fits(old)
    if old and merges:
        character = joined_with(old, character)
    this_tap = replace(ctx.actor, interaction_id=ctx.interaction.id)  # a draft is tapped again if the battle refuses
    [entry] = await ctx.bot.runner.write(this_tap, add_characters, [character], overwrite=merges)
    await enlist(ctx, entry.sheets[0].id, group, lead)
    await ctx.outbox.publish(entry)
    if has_remarks(reading):
        await ctx.reply.private(with_read_back(sheet_post(character, "Saved."), reading, entry.sheets[0].id))


# A character from the GM's file. It is on loan until its player keeps it.


@tap("claim")
async def claim(ctx: Ctx, mark: str, lead: bool = False) -> None:
    record = await ctx.look()
    name = marked_name((seat.name for seat in record.seats), mark)
    if lead and not any(seat.name == name and seat.leads for seat in record.seats):
        raise Illegal(
            f"{name} does not lead a group. Join without lead, "
            f"and in a d6 battle the GM can promote you: /battle edit who: {name} stat: leader value: yes"
        )
    sheet_id = await ctx.read(saved_twin, record, name, ctx.user.id)
    committed = await ctx.commit_move(MoveCall(Game.assign, name, ctx.user.id, sheet_id))
    await ctx.publish(committed)
    if not any(seat.name == name and seat.sheet_id is None for seat in committed.record.seats):
        return
    offer = button(f"Keep {shorten(name, 24)}", keep_marked.any_round(record, mark), Style.primary)
    words = f"{DISCORD.name(name)} is on loan. Keep a copy as your own, and its wounds and AP are saved."
    for saved in await ctx.read(access.played_by):
        if saved.name == name and record.game.fits(saved.character) and not saved.character.dead:
            offer = button(f"Use my saved {shorten(name, 24)}", use_saved.any_round(record, saved.id))
            words = (
                f"{DISCORD.name(name)} is on loan, and is not the same as your saved {DISCORD.name(name)}, "
                "so this battle leaves that sheet alone. "
                "If you use it here, its figures count, and it takes the wounds."
            )
    await ctx.reply.panel(Post(content=words, controls=[offer]))


@tap("link")
async def use_saved(ctx: Ctx, sheet_id: int) -> None:
    """The player says that a character on loan is their saved one of the same name."""
    record = await ctx.look()
    saved = access.pick(await ctx.read(access.played_by), sheet_id)
    if saved.id in record.sheet_ids or any(seat.name == saved.name and seat.sheet_id for seat in record.seats):
        raise Illegal(f"{saved.name} is linked to a saved sheet already. See /battle status.", offer=Offer.HOME)
    await ctx.play(Game.assign, saved.name, ctx.user.id, saved.id)


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.mine)
async def keep(ctx: Ctx, name: str) -> None:
    """Save as your own a character that you have claimed in this channel's battle.

    Args:
        name: One that you play here
    """
    await _keep(ctx, await ctx.look(), name)


@tap("keep")
async def keep_marked(ctx: Ctx, mark: str) -> None:
    record = await ctx.look()
    await _keep(ctx, record, marked_name((seat.name for seat in record.seats), mark))


async def _keep(ctx: Ctx, record: Record, name: str) -> None:
    ctx.keep_to(record)
    saved = await ctx.commit(keep_character, record, name)
    await ctx.reply.panel(sheet_post(saved.character, "Saved as your own."))
    if not record.state.over:
        await ctx.play(Game.assign, saved.name, ctx.user.id, saved.id)
