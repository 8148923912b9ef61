"""Joining a battle: with a saved character, a new one, or one claimed from the GM's file."""

from discord import app_commands

from bot.battle.model import BattleRef, Record
from bot.battle.resolving import Move, check_possible, check_running
from bot.campaign import access
from bot.campaign.access import pick
from bot.campaign.characters import add_character, add_characters
from bot.campaign.rights import Saved
from bot.campaign.seating import saved_twin
from bot.games.answers import Group
from bot.games.common import LEAD, find_group, join_arguments, join_label
from bot.games.game import Game
from bot.text.markup import DISCORD, shorten
from cogs.characters import rolling_up
from cogs.characters.sheets import sheet_panel, sheet_post, with_read_back
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import character_from
from cogs.kit.pasting import Paste, pasted
from cogs.ui.components import ComponentId, Style, any_round, button, choices, marked_name, name_mark, on_component
from cogs.ui.posts import Post
from cogs.ui.read_back import has_remarks
from rules import names
from rules.campaign.editing import joined_with
from rules.characters import Character
from rules.errors import Illegal, Invalid
from rules.notation.sheet_fields import read_class
from rules.notation.sheets import read_character
from rules.rolling_up import SAMPLE


class Joining(BaseCog):
    @command()
    @app_commands.autocomplete(character=autocomplete.joinable, side=autocomplete.sides)
    async def join(self, ctx: Ctx, character: str | None = None, side: str | None = None, lead: bool = False) -> None:
        """Join this channel's battle.

        Args:
            character: One of yours, or one from the GM's file
            side: The side or group to join
            lead: d6: join only if you would lead the group
        """
        record = await ctx.look()
        groups = _groups(record, side or None)
        if character is None:
            await self._offer(ctx, record, groups, lead=lead)
            return
        owned = await ctx.read(access.played_by)
        own = [saved.character.name for saved in owned]
        free = [seat.name for seat in record.seats if seat.claimable]
        taken = [seat.name for seat in record.seats if not seat.claimable]
        known = list({names.key(name): name for name in (*taken, *own, *free)}.values())
        name = known[names.find(character, known, "character")]
        on_loan = [seat.name for seat in record.seats if seat.player == ctx.user.id and not seat.sheet_id]
        if name in (*free, *on_loan) or name not in own:
            await self._claim(ctx, record, name, lead=lead)
        elif len(groups) == 1:
            await self._enlist(ctx, BattleRef(record.id), groups[0].number, pick(owned, name), lead=lead)
        else:
            options = _side_options(groups)
            controls = choices(
                "Pick a side", any_round(record, "enlist", pick(owned, name).id, *_flags(lead)), options, 0
            )
            await ctx.reply.private(Post(content="For which side?", controls=controls))

    @on_component("join")
    async def press_join(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look(component.ref)
        plain = component.without_flag(LEAD)
        groups = _groups(record, plain.numbers(1)[0] if plain.argument else None)
        await self._offer(ctx, record, groups, lead=component.has_flag(LEAD))

    @on_component("claim")
    async def press_claim(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look(component.ref)
        await self._claim(ctx, record, marked_name(record, component.word), lead=component.has_flag(LEAD))

    @on_component("enlist", "enlist-in")
    async def press_enlist(self, ctx: Ctx, component: ComponentId) -> None:
        """The number that was picked comes last: the group for `enlist`, and the sheet for `enlist-in`."""
        lead = component.has_flag(LEAD)
        first, last = component.without_flag(LEAD).numbers(2)
        sheet, group = (first, last) if component.verb == "enlist" else (last, first)
        saved = pick(await ctx.read(access.played_by), sheet)
        await self._enlist(ctx, component.ref, group, saved, lead=lead)

    @on_component("newcomer")
    async def press_newcomer(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look(component.ref)
        await _show_form(ctx, record, *component.numbers(1), lead=component.has_flag(LEAD))

    @on_component("roll-up")
    async def press_roll_up(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look(component.ref)
        check_running(record)
        keep = any_round(record, "keep-rolled", *component.numbers(1))
        taken = await self._names_taken(ctx, record)
        await ctx.reply.panel(rolling_up.preview(ctx, taken, component, keep))

    @on_component("keep-rolled")
    async def press_keep_rolled(self, ctx: Ctx, component: ComponentId) -> None:
        [group] = component.numbers(1)
        record = await ctx.look(component.ref)
        rolled, actor = rolling_up.kept(ctx, component, await self._names_taken(ctx, record))
        check_possible(record, actor, Move(Game.join, group, rolled.character, None))  # so a refusal saves nothing
        saved = await ctx.bot.runner.write(actor, add_character, rolled.character)
        await ctx.reply.panel(sheet_panel(saved, "Saved. Tap Edit to change the name."))
        headline = f"{DISCORD.bold(DISCORD.name(saved.name))} is rolled up."
        await ctx.reply.announce(rolling_up.rolled_post(rolled, headline))
        await self._enlist(ctx, component.ref, group, saved, lead=False)

    @on_component("link")
    async def press_link(self, ctx: Ctx, component: ComponentId) -> None:
        """The player says that a character on loan is their saved one of the same name."""
        record = await ctx.look(component.ref)
        saved = pick(await ctx.read(access.played_by), component.numbers(1)[0])
        if saved.id in record.sheet_ids or any(s.name == saved.name and s.sheet_id for s in record.seats):
            raise Illegal(f"{saved.name} is linked to a saved sheet already. See /battle status.")
        await ctx.play(Game.assign, saved.name, ctx.user.id, saved.id)

    @on_component("hero-form", "join-form")
    async def join_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        """The character is saved too, so that next time is one tap."""
        lead = component.has_flag(LEAD)
        [group] = component.without_flag(LEAD).numbers(1)
        this_tap = ctx.actor  # and not its draft, which may be tapped again if the battle refuses the character
        async with pasted(ctx, component, asks=False) as paste:
            record = await ctx.look(component.ref)
            reading = paste.reading
            character = await _read_form(paste)
            join = Move(Game.join, group, character, None, lead)
            check_possible(record, ctx.actor, join)  # so a refusal saves nothing
            owned = {names.key(saved.character.name): saved.character for saved in await ctx.read(access.played_by)}
            old = owned.get(names.key(character.name))
            merges = old is not None and not record.game.fits(old)
            if old and merges:
                character = joined_with(old, character)
            [entry] = await ctx.bot.runner.write(this_tap, add_characters, [character], overwrite=merges)
            saved = Saved(entry.sheets[0].id, character, ctx.user.id)
            await self._enlist(ctx, component.ref, group, saved, lead=lead)
            await ctx.outbox.publish(entry)
            if has_remarks(reading):
                await ctx.reply.private(with_read_back(sheet_post(character, "Saved."), reading, saved.id))

    async def _claim(self, ctx: Ctx, record: Record, name: str, *, lead: bool) -> None:
        """A character that is linked to no sheet can be kept."""
        seat = next(seat for seat in record.seats if seat.name == name)
        if lead and not seat.leads:
            raise Illegal(
                f"{name} does not lead a group. Join without lead, "
                f"and in a d6 battle the GM can promote you: /battle edit who: {name} stat: leader value: yes"
            )
        claim = Move(Game.assign, name, ctx.user.id, await ctx.read(saved_twin, record, name, ctx.user.id))
        committed = await ctx.bot.battles.act(ctx.actor, claim, BattleRef(record.id))
        await ctx.publish(committed)
        if any(seat.name == name and seat.sheet_id is None for seat in committed.record.seats):
            keep = button(f"Keep {shorten(name, 24)}", any_round(record, "keep", name_mark(name)), Style.primary)
            words = f"{DISCORD.name(name)} is on loan. Keep a copy as your own, and its wounds and AP are saved."
            for saved in await ctx.read(access.played_by):
                if saved.name == name and record.game.fits(saved.character) and not saved.character.dead:
                    keep = button(f"Use my saved {shorten(name, 24)}", any_round(record, "link", saved.id))
                    words = (
                        f"{DISCORD.name(name)} is on loan, and is not the same as your saved {DISCORD.name(name)}, "
                        "so this battle leaves that sheet alone. "
                        "If you use it here, its figures count, and it takes the wounds."
                    )
            await ctx.reply.panel(Post(content=words, controls=[keep]))

    async def _names_taken(self, ctx: Ctx, record: Record) -> list[str]:
        owned = await ctx.read(access.played_by)
        return [*(saved.name for saved in owned), *(seat.name for seat in record.seats)]

    async def _offer(self, ctx: Ctx, record: Record, groups: list[Group], *, lead: bool) -> None:
        """Join at once where there is nothing to ask, and otherwise show the choices."""
        check_running(record)
        free = [seat.name for seat in record.seats if seat.claimable]
        inside = {seat.sheet_id for seat in record.seats}
        owned = [
            saved
            for saved in await ctx.read(access.played_by)
            if record.game.fits(saved.character) and saved.id not in inside and not saved.character.dead
        ]
        can_roll_up = record.game.fits(SAMPLE)
        if len(groups) == 1 and not free and not any(seat.player == ctx.user.id for seat in record.seats):
            if owned:
                await self._enlist(ctx, BattleRef(record.id), groups[0].number, owned[0], lead=lead)
                return
            if not can_roll_up:
                await _show_form(ctx, record, groups[0].number, lead=lead)
                return
        claims = [(f"Play {shorten(name, 24)}", name_mark(name)) for name in free]
        controls = choices("Play one of the GM's", any_round(record, "claim", *_flags(lead)), claims, 0)
        if len(groups) == 1:
            sheets = [(f"Bring {shorten(saved.character.name, 24)}", str(saved.id)) for saved in owned]
            controls += choices(
                "Bring one of yours", any_round(record, "enlist-in", groups[0].number, *_flags(lead)), sheets, 1
            )
            if can_roll_up:
                controls += rolling_up.roll_up_button(any_round(record, "roll-up", groups[0].number), 2)
            controls.append(
                button(
                    "Type or paste a sheet" if can_roll_up else "Make a hero",
                    any_round(record, "newcomer", groups[0].number, *_flags(lead)),
                    row=3,
                )
            )
        else:
            controls += choices("Pick a side", any_round(record, "join", *_flags(lead)), _side_options(groups), 1)
        await ctx.reply.panel(Post(content="How will you join?", controls=controls))

    async def _enlist(self, ctx: Ctx, ref: BattleRef, number: int, saved: Saved, *, lead: bool) -> None:
        await ctx.act(Move(Game.join, number, saved.character, saved.id, lead), ref)


def _groups(record: Record, named: str | int | None) -> list[Group]:
    """The group that was named, or else all that are open to players."""
    groups = record.roster.groups
    return [group for group in groups if group.is_open] if named is None else [find_group(groups, named)]


def _side_options(groups: list[Group]) -> list[tuple[str, str]]:
    return [(join_label(group), ".".join(map(str, join_arguments(group)))) for group in groups]


def _flags(lead: bool) -> tuple[str, ...]:
    """The wish to lead goes with every button and form on the way."""
    return (LEAD,) if lead else ()


async def _show_form(ctx: Ctx, record: Record, group: int, *, lead: bool) -> None:
    await forms.show(ctx, any_round(record, record.game.join_form, group, *_flags(lead)))


async def _read_form(paste: Paste) -> Character:
    component = paste.form
    if component.verb == "join-form":
        return await character_from(paste)
    level, hp = (component.typed(key).casefold().removeprefix(key).removesuffix(key).strip() for key in ("level", "hp"))
    if not (level[:1].isdecimal() and hp[:1].isdecimal()):
        raise Invalid("The level and the hit points are numbers, like 3 and 14.")
    line = f"{read_class(component.typed('class'))}, level {level.rstrip('stndrh')}, hp {hp}"
    return read_character(line, component.typed("name"), paste.reading)
