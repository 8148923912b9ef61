"""Joining and leaving a party."""

from discord import app_commands

from bot.campaign import access, membership
from bot.campaign.access import Which
from bot.campaign.membership import AS_A_PLAYER, Terms
from bot.campaign.rights import Party
from bot.text.markup import DISCORD, shorten
from cogs.characters import rolling_up
from cogs.characters.sheets import sheet_panel, with_read_back
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.inputs import character_from
from cogs.kit.pasting import pasted
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, Style, button, choices, lasting_id, on_component
from cogs.ui.posts import Post
from rules import names
from rules.campaign.awards import Share
from rules.characters import Character, spent_gauges
from rules.errors import Illegal, Invalid
from rules.notation.bands import looks_like_troops
from rules.notation.reading import Reading
from rules.rolling_up import roll_up

_SHARES: dict[str, Share] = {"full": "full", "half": "half", "none": "none"}


class Membership(BaseCog):
    @command()
    @app_commands.autocomplete(character=autocomplete.sheets)
    async def join(self, ctx: Ctx, character: str | None = None) -> None:
        """Join this channel's party. Its GM can then read and change that sheet.

        Args:
            character: Left out, the one in use
        """
        party = await party_of(ctx)
        if character is None:
            await self._offer(ctx, party, at_once=True)
        else:
            await self._join(ctx, party, character)

    @on_component("party-join", "party-another")
    async def press_join(self, ctx: Ctx, component: ComponentId) -> None:
        await self._offer(ctx, await party_of(ctx, component), at_once=component.verb == "party-join")

    @on_component("party-bring")
    async def press_bring(self, ctx: Ctx, component: ComponentId) -> None:
        await self._join(ctx, await party_of(ctx, component), component.numbers(2)[1])

    @on_component("party-newcomer")
    async def press_newcomer(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        await forms.show(ctx, lasting_id("party-form", party.id))

    @on_component("party-form")
    async def join_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component, asks=False) as paste:
            party = await party_of(ctx, component)
            terms = Terms(hireling=component.has_flag("hire"), share=_SHARES.get(paste.form.word, "full"))
            await self._join(ctx, party, await character_from(paste), terms, paste.reading)

    @on_component("party-roll-up")
    async def press_roll_up(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        keep = lasting_id("party-keep-rolled", party.id)
        taken = await self._names_taken(ctx, party)
        await ctx.reply.panel(rolling_up.preview(ctx, taken, component, keep))

    @on_component("party-keep-rolled")
    async def press_keep_rolled(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        rolled, actor = rolling_up.kept(ctx, component, await self._names_taken(ctx, party))
        terms = Terms(rolled=rolling_up.rolled_lines(rolled))
        member, entry = await ctx.bot.runner.write(actor, membership.join, party.id, rolled.character, terms)
        await ctx.publish(entry, sheet_panel(member, "Saved. Tap Edit to change the name."))

    @command()
    @app_commands.autocomplete(name=autocomplete.sheets)
    async def hire(self, ctx: Ctx, name: str, sheet: str | None = None, share: Share | None = None) -> None:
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
            form = ComponentId(
                "party-form", argument=f"{party.id}.hire.{terms.share}", fields={"name": name, "sheet": sheet}
            )
            await self.join_from_form(ctx, form)
        elif share and any(names.is_whole(name, member.name) for member in party.members):
            await ctx.write(membership.set_share, name, share)
        elif any(names.is_whole(name, saved.name) for saved in await ctx.read(access.played_by) if saved.owner):
            await self._join(ctx, party, name, terms)
        elif looks_like_troops(name):
            await ctx.reply.private(_band_offer(name))
        else:
            rolled = roll_up(name, "warrior", "human", ctx.bot.runner.dice)
            terms = Terms(hireling=True, share=terms.share, rolled=rolling_up.rolled_lines(rolled))
            _, entry = await ctx.commit(membership.join, party.id, rolled.character, terms)
            await ctx.publish(entry)

    @command()
    @app_commands.autocomplete(character=party_autocomplete.in_reach)
    async def leave(
        self, ctx: Ctx, character: str | None = None, dead: bool = False, goods_to_purse: bool = False
    ) -> None:
        """Leave the party, and end its GM's right to your sheet.

        Args:
            character: Who leaves; the GM can name any member
            dead: GM: that fallen character is dead
            goods_to_purse: The dead one's gold and items go to the purse
        """
        if (dead and not character) or (goods_to_purse and not dead):
            raise Invalid("To declare a death, name who and give dead, like /party leave character: Bob dead: True")
        if dead and character:
            entry = await ctx.commit(membership.declare_dead, None, character, to_purse=goods_to_purse)
        else:
            entry = await ctx.commit(membership.leave, character)
        await ctx.publish(entry)

    @on_component("party-dead")
    async def press_dead(self, ctx: Ctx, component: ComponentId) -> None:
        """Asks who, and then what becomes of their goods."""
        party = await party_of(ctx, component)
        party.check_gm(ctx.actor, "declare a character dead")
        picked = component.numbers_from(1)
        fallen = [one for one in party.members if spent_gauges(one.character) and one.id in (picked or [one.id])]
        if not fallen:
            raise Illegal("Nobody in the party is down. See /party show.")
        if len(fallen) > 1:
            options = [(shorten(member.name, 24), str(member.id)) for member in fallen]
            post = Post(
                content="Who is dead?", controls=choices("Pick one", lasting_id("party-dead", party.id), options, 0)
            )
        else:
            controls = [
                button("Dead: goods to the purse", lasting_id("party-died", party.id, fallen[0].id, 1), Style.danger),
                button("Dead: goods are lost", lasting_id("party-died", party.id, fallen[0].id, 0), Style.danger),
            ]
            post = Post(content=f"Is {DISCORD.name(fallen[0].name)} dead?", controls=controls)
        await ctx.reply.panel(post)

    @on_component("party-died")
    async def press_died(self, ctx: Ctx, component: ComponentId) -> None:
        party_id, sheet_id, to_purse = component.numbers(3)
        await ctx.write(membership.declare_dead, party_id, sheet_id, to_purse=bool(to_purse))

    async def _offer(self, ctx: Ctx, party: Party, *, at_once: bool) -> None:
        """Join `at_once` with the character in use if there is nothing to ask, and otherwise show the choices."""
        party.check_may_join(ctx.actor)
        owned = await ctx.read(access.played_by)
        free = [saved for saved in owned if saved.is_free and saved.party_id != party.id]
        inside = [member.name for member in party.members if member.owner == ctx.user.id]
        if at_once and free and free[0] is owned[0] and not inside:
            await self._join(ctx, party, free[0].id)
            return
        sheets = [(f"Bring {shorten(saved.name, 24)}", str(saved.id)) for saved in free]
        controls = [
            *choices("Bring one of yours", lasting_id("party-bring", party.id), sheets, 0),
            *rolling_up.roll_up_button(lasting_id("party-roll-up", party.id), 1),
            button("Type or paste a sheet", lasting_id("party-newcomer", party.id), row=2),
        ]
        words = f"You are in the party, as {DISCORD.names(inside)}. Bring another?" if inside else "Who will you play?"
        await ctx.reply.panel(Post(content=words, controls=controls))

    async def _join(
        self,
        ctx: Ctx,
        party: Party,
        which: Which | Character,
        terms: Terms = AS_A_PLAYER,
        reading: Reading | None = None,
    ) -> None:
        member, entry = await ctx.commit(membership.join, party.id, which, terms)
        shows_sheet = isinstance(which, Character) or ctx.reply.on_panel
        panel = with_read_back(sheet_panel(member, "Joined."), reading or Reading(), member.id)
        await ctx.publish(entry, panel if shows_sheet else None)

    async def _names_taken(self, ctx: Ctx, party: Party) -> list[str]:
        return [saved.name for saved in (*await ctx.read(access.played_by), *party.members)]


def _band_offer(troops: str) -> Post:
    form = ComponentId("band-form", fields={"troops": troops})
    words = "Those are troops, and not one hireling. Keep them as a band, which lasts between fights?"
    return Post(
        forms.typed_embeds(form), words, controls=[button("Make a band", forms.wrapped(form, "again"), Style.primary)]
    )
