"""Starting, showing, moving and ending a party, and saying who runs it and how."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.battle.actions import Role
from bot.battle.deadlines import read_deadline
from bot.campaign import access, camp
from bot.campaign.access import SavedBand
from bot.campaign.bands import visible_bands
from bot.campaign.characters import battles_of, history_of
from bot.campaign.parties import appoint, as_it_stands, configure_party, end_party, move_party, party_named, start_party
from bot.campaign.rights import Party, Saved
from bot.campaign.text import party_passage, seen_from_outside, setting_lines
from bot.games.tnt.combat import Combat
from bot.runner import Actor
from bot.text.controls import item_at
from bot.text.markup import DISCORD, Passage, shorten
from cogs.characters.sheets import change_post, history_post, sheet_panel
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, Components, Style, button, choices, lasting_id, name_mark, on_component
from cogs.ui.posts import Post, post_of
from rules.errors import Illegal, Invalid

_ROLES: dict[str, Role] = {"co-GM": "co-gm", "GM": "gm", "player": "player"}


class Running(BaseCog):
    @command()
    async def start(self, ctx: Ctx, name: str = "Party") -> None:
        """Start a party in this channel or forum and its threads, with you as its GM.

        Args:
            name: Like The Iron Rats
        """
        await ctx.write(start_party, name)

    @on_component("party-start")
    async def press_start(self, ctx: Ctx, component: ComponentId) -> None:
        await ctx.write(start_party, "Party")

    @command()
    @app_commands.autocomplete(party=party_autocomplete.parties)
    async def move(self, ctx: Ctx, party: str) -> None:
        """GM: bring a party to this channel or forum. One that was ended comes back.

        Args:
            party: The name of one that you run
        """
        await ctx.write(move_party, await ctx.read(party_named, party))

    @command()
    async def end(self, ctx: Ctx) -> None:
        """GM: put the party away, with its purse, bands and chronicle. Everyone keeps their sheets."""
        await ctx.write(end_party)

    @on_component("party-take-over")
    async def press_take_over(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        if party.gms:  # or else an old button would let a co-GM or a manager put the GM out
            raise Illegal(f"{party.name} has a GM again. See /party show.")
        await ctx.write(appoint, ctx.user.id, "gm", party.id)

    @command()
    @app_commands.autocomplete(party=party_autocomplete.parties)
    async def gm(
        self, ctx: Ctx, user: discord.User, post: Literal["co-GM", "GM", "player"] = "co-GM", party: str | None = None
    ) -> None:
        """GM or server manager: add a co-GM, or hand the party over. They can then read every sheet.

        Args:
            user: Who
            post: GM hands it over; player ends a co-GM's part
            party: Left out, the one here
        """
        if user.bot:
            raise Invalid("A bot cannot run a party. Name a person.")
        await ctx.write(appoint, user.id, _ROLES[post], await ctx.read(party_named, party))

    @command(name="set")
    async def configure(
        self,
        ctx: Ctx,
        combat: Combat | None = None,
        deadline: str | None = None,
        xp_for_gold: bool | None = None,
        players_rest: bool | None = None,
        name: str | None = None,
    ) -> None:
        """See how the party is run. Its GM can change that.

        Args:
            combat: T&T: the kind of combat in its battles
            deadline: For its traps and its battles' rounds, like 24h, daily 20:00 Europe/Berlin, or off
            xp_for_gold: d6: each gold piece awarded is also 1 XP
            players_rest: False keeps resting to the GM
            name: A new name for the party
        """
        given: dict[str, Any] = {"combat": combat, "xp_for_gold": xp_for_gold, "players_rest": players_rest}
        given["deadline"] = read_deadline(deadline) if deadline else None
        given = {setting: value for setting, value in given.items() if value is not None}
        if given or name:
            await ctx.write(configure_party, name, given)
        else:
            party = await party_of(ctx)
            lines = [DISCORD.text(line) for line in setting_lines(party.settings)]
            await ctx.reply.private(post_of(Passage(DISCORD.name(party.name), lines, "status")))


class Showing(BaseCog):
    @command()
    @app_commands.autocomplete(character=party_autocomplete.in_reach)
    async def show(self, ctx: Ctx, character: str | None = None) -> None:
        """Show everyone's health, WIZ, conditions and gold, with the purse and the bands.

        Args:
            character: Open this sheet instead: your own, or for the GM any member's
        """
        party = await party_of(ctx)
        if character is None:
            await ctx.reply.announce(await self._card(ctx, party))
        else:
            await self._open(ctx, party.member(character))

    @on_component("party-show")
    async def press_show(self, ctx: Ctx, component: ComponentId) -> None:
        await ctx.reply.private(await self._card(ctx, await party_of(ctx, component)))

    @on_component("party-sheets")
    async def press_sheets(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        members = party.in_reach(ctx.actor)
        if not members:
            raise Illegal("You have no character in this party. Tap Join, or use /party join.")
        if len(members) == 1:
            await self._open(ctx, members[0])
            return
        options = [(shorten(member.name, 24), str(member.id)) for member in members]
        controls = choices("Pick a member", lasting_id("sheet"), options, 0)
        await ctx.reply.private(Post(content="Whose sheet?", controls=controls))

    @on_component("sheet", "sheet-history")
    async def press_sheet(self, ctx: Ctx, component: ComponentId) -> None:
        saved = await ctx.read(access.find, component.numbers(1)[0])
        if component.verb == "sheet":
            await self._open(ctx, saved)
        else:
            history = await ctx.read(history_of, saved)
            await ctx.reply.private(history_post(saved, history, ctx.user.id))

    @on_component("put-on")
    async def press_put_on(self, ctx: Ctx, component: ComponentId) -> None:
        saved = await ctx.read(access.find, component.numbers(1)[0])
        armor = await ctx.read(camp.armor_of, saved.character)
        name = item_at([name for name in armor if name_mark(name) == component.word], 0)
        entry = await ctx.commit(camp.put_on_armor, saved.id, name)
        await ctx.publish(entry, change_post(await ctx.read(access.find, saved.id), entry, "Put on."))

    async def _card(self, ctx: Ctx, party: Party) -> Post:
        """It may be posted for everyone, so it has no hostile band."""
        bands = await ctx.read(visible_bands, party)
        friendly = [one for one in bands if not one.band.hostile]
        return party_post(await ctx.read(as_it_stands, party), friendly, ctx.actor)

    async def _open(self, ctx: Ctx, saved: Saved) -> None:
        saved.check_open(ctx.actor)
        battles = await ctx.read(battles_of, saved)
        armor = await ctx.read(camp.armor_of, saved.character)
        await ctx.reply.private(sheet_panel(saved, battles=battles, armor=armor))


def party_post(party: Party, bands: Sequence[SavedBand], viewer: Actor) -> Post:
    """Someone outside the party sees only what a card shows."""
    controls: Components = (
        [] if party.is_own else [button("Join", lasting_id("party-join", party.id), Style.success, row=0)]
    )
    if not party.gms:
        controls.append(button("Take over as GM", lasting_id("party-take-over", party.id), row=0))
    gms = f"GM {' '.join(map(DISCORD.user, party.gms))}" if party.gms else "No GM"
    if not party.includes(viewer):
        return replace(post_of(seen_from_outside(party, DISCORD), controls=controls), content=gms)
    if party.members:
        controls.append(button("Sheet", lasting_id("party-sheets", party.id), row=0))
        controls.append(button("Purse", lasting_id("party-purse", party.id), row=0))
    controls.append(button("Bands", lasting_id("party-bands"), row=1))
    controls.append(button("What's new", lasting_id("party-news", party.id), row=1))
    controls.append(button("Chronicle", lasting_id("party-log", party.id), row=1))
    return replace(post_of(party_passage(party, bands, DISCORD), controls=controls), content=gms)
