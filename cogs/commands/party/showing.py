"""`/party show`, and the panel of one member's sheet."""

from discord import app_commands

from bot.services.party.model import Member, Party
from bot.text.markup import shorten
from cogs.base import BaseCog
from cogs.commands.party import autocomplete as party_autocomplete
from cogs.errors import answered
from cogs.ui.components import ComponentId, choices, lasting_id, on_component
from cogs.ui.party import needed_party, party_post
from cogs.ui.posts import Post
from cogs.ui.replies import Interaction, actor_of, reply_to
from cogs.ui.sheets import history_post, sheet_panel
from rules.errors import Illegal


class Showing(BaseCog):
    @app_commands.command()
    @app_commands.autocomplete(character=party_autocomplete.in_reach)
    @answered
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """Show everyone's health, WIZ, conditions and gold.

        Args:
            character: Open this sheet instead: your own, or for the GM any member's
        """
        party = await needed_party(interaction)
        if character is None:
            await reply_to(interaction).announce(party_post(await self.bot.parties.as_it_stands(party)))
        else:
            await self._open(interaction, party, party.member(character))

    @on_component("party-show")
    async def press_show(self, interaction: Interaction, component: ComponentId) -> None:
        party = await needed_party(interaction, component)
        await reply_to(interaction).private(party_post(await self.bot.parties.as_it_stands(party)))

    @on_component("party-sheets")
    async def press_sheets(self, interaction: Interaction, component: ComponentId) -> None:
        party = await needed_party(interaction, component)
        members = party.in_reach(actor_of(interaction))
        if not members:
            raise Illegal("You have no character in this party. Tap Join, or use /party join.")
        if len(members) == 1:
            await self._open(interaction, party, members[0])
            return
        options = [(shorten(member.name, 24), str(member.id)) for member in members]
        controls = choices("Pick a member", lasting_id("sheet"), options, 0)
        await reply_to(interaction).private(Post(content="Whose sheet?", controls=controls))

    @on_component("sheet", "sheet-history")
    async def press_sheet(self, interaction: Interaction, component: ComponentId) -> None:
        saved = await self.bot.characters.find(actor_of(interaction), component.numbers(1)[0])
        if component.verb == "sheet":
            await reply_to(interaction).private(sheet_panel(saved, battles=await self.bot.characters.battles(saved)))
        else:
            await reply_to(interaction).private(history_post(saved, await self.bot.characters.history(saved)))

    async def _open(self, interaction: Interaction, party: Party, member: Member) -> None:
        if member not in party.in_reach(actor_of(interaction)):
            raise Illegal(f"Only {member.name}'s player and the party's GM can open that sheet.")
        await reply_to(interaction).private(sheet_panel(member, battles=await self.bot.characters.battles(member)))
