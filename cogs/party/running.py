"""Starting, showing, moving and ending a party, and saying who runs it and how."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.battle.actions import Role
from bot.battle.deadlines import read_deadline
from bot.campaign.access import SavedBand
from bot.campaign.bands import Holdings, holdings_of, import_holdings, visible_bands
from bot.campaign.files import read_holdings, write_characters, write_holdings
from bot.campaign.parties import appoint, as_it_stands, configure_party, end_party, move_party, party_named, start_party
from bot.campaign.rights import Party
from bot.campaign.text import party_passage, seen_from_outside, setting_lines
from bot.games.tnt.combat import Combat
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, shorten
from cogs.characters.sheets import open_by_id, open_sheet
from cogs.kit import autocomplete
from cogs.kit.attachments import download
from cogs.kit.commands import PARTY, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.pasting import reading_for
from cogs.kit.taps import tap
from cogs.party import chronicle
from cogs.party.bands import show_bands
from cogs.party.membership import offer_ways_in
from cogs.party.rewards import show_purse
from cogs.ui.components import Components, Style, button, choices
from cogs.ui.posts import Post, post_of, text_file
from rules.errors import Illegal, Invalid, Offer

_ROLES: dict[str, Role] = {"co-GM": "co-gm", "GM": "gm", "player": "player"}


@command(PARTY)
async def start(ctx: Ctx, name: str = "Party") -> None:
    """Start a party in this channel or forum and its threads, with you as its GM.

    Args:
        name: Like The Iron Rats
    """
    await ctx.write(start_party, name)


@tap("party-start")
async def start_unnamed(ctx: Ctx) -> None:
    await ctx.write(start_party, "Party")


@command(PARTY)
@app_commands.autocomplete(party=autocomplete.parties)
async def move(ctx: Ctx, party: str) -> None:
    """GM: bring a party to this channel or forum. One that was ended comes back.

    Args:
        party: The name of one that you run
    """
    await bring_here(ctx, await ctx.read(party_named, party))


@tap("party-move")
async def bring_here(ctx: Ctx, party_id: int | None) -> None:
    await ctx.write(move_party, party_id)


@command(PARTY)
async def end(ctx: Ctx) -> None:
    """GM: put the party away, with its purse, bands and chronicle. Everyone keeps their sheets."""
    await ctx.write(end_party)


@tap("party-take-over")
async def take_over(ctx: Ctx, party_id: int) -> None:
    party = await party_of(ctx, party_id)
    if party.gms:  # or else an old button would let a co-GM or a manager put the GM out
        raise Illegal(f"{party.name} has a GM again. See /party show.", offer=Offer.SHOW_PARTY)
    await ctx.write(appoint, ctx.user.id, "gm", party.id)


@command(PARTY)
@app_commands.autocomplete(party=autocomplete.parties)
async def gm(
    ctx: Ctx, user: discord.User, post: Literal["co-GM", "GM", "player"] = "co-GM", party: str | None = None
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


@command(PARTY, "set")
async def configure(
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


@command(PARTY)
@app_commands.autocomplete(character=autocomplete.in_reach)
async def show(ctx: Ctx, character: str | None = None) -> None:
    """Show everyone's health, WIZ, conditions and gold, with the purse and the bands.

    Args:
        character: Open this sheet instead: your own, or for the GM any member's
    """
    party = await party_of(ctx)
    if character is None:
        await ctx.reply.announce(await _card(ctx, party))
    else:
        await open_sheet(ctx, party.member(character))


@tap("party-show")
async def show_privately(ctx: Ctx, party_id: int | None = None) -> None:
    await ctx.reply.private(await _card(ctx, await party_of(ctx, party_id)))


@tap("party-sheets")
async def ask_whose_sheet(ctx: Ctx, party_id: int) -> None:
    members = (await party_of(ctx, party_id)).in_reach(ctx.actor)
    if not members:
        raise Illegal("You have no character in this party. Tap Join, or use /party join.")
    if len(members) == 1:
        await open_sheet(ctx, members[0])
        return
    options = [(shorten(member.name, 24), open_by_id.link(member.id)) for member in members]
    await ctx.reply.private(Post(content="Whose sheet?", controls=choices("Pick a member", options)))


async def _card(ctx: Ctx, party: Party) -> Post:
    """It may be posted for everyone, so it has no hostile band."""
    bands = await ctx.read(visible_bands, party)
    friendly = [one for one in bands if not one.band.hostile]
    return _party_post(await ctx.read(as_it_stands, party), friendly, ctx.actor)


def _party_post(party: Party, bands: Sequence[SavedBand], viewer: Actor) -> Post:
    """Someone outside the party sees only what a card shows."""
    controls: Components = [] if party.is_own else [button("Join", offer_ways_in.link(party.id), Style.success, row=0)]
    if not party.gms:
        controls.append(button("Take over as GM", take_over.link(party.id), row=0))
    gms = f"GM {' '.join(map(DISCORD.user, party.gms))}" if party.gms else "No GM"
    if not party.includes(viewer):
        return replace(post_of(seen_from_outside(party, DISCORD), controls=controls), content=gms)
    if party.members:
        controls.append(button("Sheet", ask_whose_sheet.link(party.id), row=0))
        controls.append(button("Purse", show_purse.link(party.id), row=0))
    controls.append(button("Bands", show_bands.link(), row=1))
    controls.append(button("What's new", chronicle.show_news.link(party.id), row=1))
    controls.append(button("Chronicle", chronicle.send_markdown.link(party.id), row=1))
    return replace(post_of(party_passage(party, bands, DISCORD), controls=controls), content=gms)


@command(PARTY)
@app_commands.autocomplete(party=autocomplete.parties)
async def export(ctx: Ctx, party: str | None = None) -> None:
    """Get the party's bands and purse as a file.

    Args:
        party: Left out, the one here. It may be put away
    """
    holdings = await ctx.read(holdings_of, await ctx.read(party_named, party))
    files = [text_file("party.yaml", await ctx.work_long(write_holdings, holdings.bands, holdings.purse))]
    if holdings.hirelings:
        sheets = await ctx.work_long(write_characters, list(holdings.hirelings))
        files.append(text_file("hirelings.yaml", sheets))
    words = "The party's bands and purse. /party import adds them to any party."
    await ctx.reply.private(Post(content=words, files=files))


@command(PARTY, "import")
async def import_file(ctx: Ctx, file: discord.Attachment, replace: bool = False) -> None:
    """GM: add the bands and the purse in a file.

    Args:
        file: As /party export gives it
        replace: Replace the purse, and any band of the same name
    """
    (await party_of(ctx)).check_gm(ctx.actor, "change its bands")
    reading = await reading_for(ctx)
    bands, purse = await ctx.read_out(read_holdings, await download(file), reading=reading)
    ctx.reply.secret = True  # a public answer would show the file
    await ctx.write(import_holdings, Holdings(bands, purse), reading, overwrite=replace)
