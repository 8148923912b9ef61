"""Joining and leaving a party."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.campaign import access, membership
from bot.campaign.access import Which
from bot.campaign.membership import AS_A_PLAYER, Terms
from bot.text.markup import DISCORD, shorten
from cogs.characters import rolling_up
from cogs.characters.rolling_up import PickedRoll
from cogs.characters.sheets import sheet_panel, with_read_back
from cogs.kit import autocomplete
from cogs.kit.commands import PARTY, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.pasting import SheetForm
from cogs.kit.taps import tap
from cogs.party.bands import NewBand
from cogs.ui.components import Style, button, choices
from cogs.ui.posts import Post
from rules import names
from rules.campaign.awards import Share
from rules.characters import Character, spent_gauges
from rules.errors import Illegal, Invalid, Offer
from rules.notation.bands import looks_like_troops
from rules.notation.reading import Reading
from rules.rolling_up import roll_up


@command(PARTY)
@app_commands.autocomplete(character=autocomplete.sheets)
async def join(ctx: Ctx, character: str | None = None) -> None:
    """Join this channel's party. Its GM can then read and change that sheet.

    Args:
        character: Left out, the one in use
    """
    await (offer_ways_in(ctx) if character is None else _join(ctx, None, character))


@tap("party-join")
async def offer_ways_in(ctx: Ctx, party_id: int | None = None, always_asks: bool = False) -> None:
    """Join with the character in use if there is nothing to ask, and otherwise show the choices."""
    party = await party_of(ctx, party_id)
    party.check_may_join(ctx.actor)
    owned = await ctx.read(access.played_by)
    free = [saved for saved in owned if saved.is_free and saved.party_id != party.id]
    inside = [member.name for member in party.members if member.owner == ctx.user.id]
    if not always_asks and free and free[0] is owned[0] and not inside:
        await bring(ctx, party.id, free[0].id)
        return
    sheets = [(f"Bring {shorten(saved.name, 24)}", bring.link(party.id, saved.id)) for saved in free]
    controls = [
        *choices("Bring one of yours", sheets),
        rolling_up.roll_up_button(roll_one_up.link(party.id), row=1),
        button("Type or paste a sheet", ask_for_sheet.link(party.id), row=2),
    ]
    words = f"You are in the party, as {DISCORD.names(inside)}. Bring another?" if inside else "Who will you play?"
    await ctx.reply.panel(Post(content=words, controls=controls))


@tap("party-bring")
async def bring(ctx: Ctx, party_id: int, sheet_id: int) -> None:
    await _join(ctx, party_id, sheet_id)


@tap("party-newcomer")
async def ask_for_sheet(ctx: Ctx, party_id: int) -> None:
    await NewMember(party_id=(await party_of(ctx, party_id)).id).open(ctx)


class NewMember(SheetForm, verb="party-form"):
    party_id: int
    hireling: bool = False
    share: Share = "full"

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        terms = Terms(hireling=self.hireling, share=self.share)
        await _join(ctx, self.party_id, await self.character(ctx, reading), terms, reading)


@tap("party-roll-up")
async def roll_one_up(ctx: Ctx, party_id: int) -> None:
    taken = [member.name for member in (await party_of(ctx, party_id)).members]
    again = roll_one_up.link(party_id)
    await ctx.reply.panel(await rolling_up.preview(ctx, again, partial(keep_rolled.link, party_id), taken))


@tap("party-keep-rolled")
async def keep_rolled(ctx: Ctx, party_id: int, pick: PickedRoll) -> None:
    party = await party_of(ctx, party_id)
    rolled, actor = await rolling_up.picked(ctx, pick, [member.name for member in party.members])
    terms = Terms(rolled=rolling_up.rolled_lines(rolled))
    member, entry = await ctx.bot.runner.write(actor, membership.join, party.id, rolled.character, terms)
    await ctx.publish(entry, sheet_panel(member, rolling_up.SAVED))


async def _join(
    ctx: Ctx, party_id: int | None, who: Which | Character, terms: Terms = AS_A_PLAYER, reading: Reading | None = None
) -> None:
    member, entry = await ctx.commit(membership.join, (await party_of(ctx, party_id)).id, who, terms)
    shows_sheet = isinstance(who, Character) or ctx.reply.on_panel
    panel = with_read_back(sheet_panel(member, "Joined."), reading or Reading(), member.id)
    await ctx.publish(entry, panel if shows_sheet else None)


@command(PARTY)
@app_commands.autocomplete(name=autocomplete.sheets)
async def hire(ctx: Ctx, name: str, sheet: str | None = None, share: Share | None = None) -> None:
    """GM: add a hireling, who shares in awards and whom you play.

    Args:
        name: A new name, or one of your saved characters, which becomes the party's
        sheet: A new one's, like: ST 12 DEX 9 LK 9 SPD 9 CON 11, spear. Left out, I roll a warrior
        share: Of awards; left out, a full one. It can be changed later
    """
    party = await party_of(ctx)
    party.check_gm(ctx.actor, "add hirelings")
    terms = Terms(hireling=True, share=share or "full")
    if sheet is not None:
        await NewMember(party_id=party.id, hireling=True, share=terms.share, name=name, sheet=sheet).send(ctx)
    elif share and any(names.is_whole(name, member.name) for member in party.members):
        await ctx.write(membership.set_share, name, share)
    elif any(names.is_whole(name, saved.name) for saved in await ctx.read(access.played_by) if saved.owner):
        await _join(ctx, party.id, name, terms)
    elif looks_like_troops(name):
        band = NewBand(troops=name)
        words = "Those are troops, and not one hireling. Keep them as a band, which lasts between fights?"
        await ctx.reply.private(Post(band.embeds, words, controls=[band.fix_button(ctx, label="Make a band")]))
    else:
        rolled = roll_up(name, "warrior", "human", ctx.bot.runner.dice)
        terms = replace(terms, rolled=rolling_up.rolled_lines(rolled))
        _, entry = await ctx.commit(membership.join, party.id, rolled.character, terms)
        await ctx.publish(entry)


@command(PARTY)
@app_commands.autocomplete(character=autocomplete.in_reach)
async def leave(ctx: Ctx, character: str | None = None, dead: bool = False, goods_to_purse: bool = False) -> None:
    """Leave the party, and end its GM's right to your sheet.

    Args:
        character: Who leaves; the GM can name any member
        dead: GM: that fallen character is dead
        goods_to_purse: The dead one's gold and items go to the purse
    """
    if (dead and not character) or (goods_to_purse and not dead):
        raise Invalid("To declare a death, name who and give dead, like /party leave character: Bob dead: True")
    if dead and character:
        await ctx.write(membership.declare_dead, None, character, to_purse=goods_to_purse)
    else:
        await ctx.write(membership.leave, character)


@tap("party-dead")
async def ask_who_is_dead(ctx: Ctx, party_id: int, sheet_id: int | None = None) -> None:
    """And then, what becomes of their goods."""
    party = await party_of(ctx, party_id)
    party.check_gm(ctx.actor, "declare a character dead")
    fallen = [one for one in party.members if spent_gauges(one.character) and sheet_id in (None, one.id)]
    if not fallen:
        raise Illegal("Nobody in the party is down. See /party show.", offer=Offer.SHOW_PARTY)
    if len(fallen) > 1:
        options = [(shorten(member.name, 24), ask_who_is_dead.link(party.id, member.id)) for member in fallen]
        await ctx.reply.panel(Post(content="Who is dead?", controls=choices("Pick one", options)))
        return
    controls = [
        button("Dead: goods to the purse", declare_dead.link(party.id, fallen[0].id, to_purse=True), Style.danger),
        button("Dead: goods are lost", declare_dead.link(party.id, fallen[0].id, to_purse=False), Style.danger),
    ]
    await ctx.reply.panel(Post(content=f"Is {DISCORD.name(fallen[0].name)} dead?", controls=controls))


@tap("party-died")
async def declare_dead(ctx: Ctx, party_id: int, sheet_id: int, to_purse: bool) -> None:
    await ctx.write(membership.declare_dead, party_id, sheet_id, to_purse=to_purse)
