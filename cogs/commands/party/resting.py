"""`/party rest`, and the Rest button at a battle's end."""

from collections.abc import Sequence

from discord import app_commands

from bot.battles.model import HERE, BattleRef
from bot.services.party.model import Party, no_party
from bot.services.party.rest import fallen_names, rest_party, rested
from bot.services.party.text import change_lines
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.base import BaseCog
from cogs.errors import answered
from cogs.ui.components import ComponentId, button, lasting_id, on_component
from cogs.ui.party import needed_party, party_here, step_post
from cogs.ui.posts import post_of
from cogs.ui.replies import Interaction, actor_of, reply_to
from rules.errors import Illegal, Invalid


class Resting(BaseCog):
    @app_commands.command()
    @answered
    async def rest(self, interaction: Interaction, repair: bool = False, revive: bool = False) -> None:
        """Restore CON, WIZ and hit points: everyone's if you are the GM, and otherwise your own.

        Args:
            repair: Mend the armour too
            revive: GM: the fallen get up too
        """
        if party := await party_here(interaction):
            await self._rest_party(interaction, party, repair=repair, revive=revive)
        else:
            await self._rest_own(interaction, HERE, repair=repair, revive=revive)

    @on_component("party-rest")
    async def press_rest(self, interaction: Interaction, component: ComponentId) -> None:
        record = await self.context.look(interaction, component.ref)
        party = await party_here(interaction)
        if party and record.state.over and party.in_reach(actor_of(interaction)):
            await self._rest_party(interaction, party, repair=False, revive=False)
        else:
            await self._rest_own(interaction, component.ref, repair=False, revive=False)

    @on_component("party-revive")
    async def press_revive(self, interaction: Interaction, component: ComponentId) -> None:
        await self._rest_party(interaction, await needed_party(interaction, component), repair=False, revive=True)

    async def _rest_party(self, interaction: Interaction, party: Party, *, repair: bool, revive: bool) -> None:
        actor = actor_of(interaction)
        await self.bot.characters.check_out_of_battle(party.in_reach(actor), "rest")
        step = await self.bot.party_steps.take(
            actor, party.id, "rest", lambda locked: rest_party(locked, actor, repair=repair, revive=revive)
        )
        fallen = [] if revive else fallen_names(member.character for member in party.in_reach(actor))
        controls = [button("GM: revive", lasting_id("party-revive", party.id))] if fallen else []
        await reply_to(interaction).announce(step_post(step, "Rest", after=_still_down(fallen), controls=[*controls]))

    async def _rest_own(self, interaction: Interaction, ref: BattleRef, *, repair: bool, revive: bool) -> None:
        """With no party, the user's own characters who fought in the battle rest."""
        actor = actor_of(interaction)
        try:
            record = await self.context.look(interaction, ref)
        except Invalid:
            raise no_party() from None
        own = [saved for saved in await self.bot.characters.all(actor) if saved.id in record.sheet_changes]
        if not own:
            raise Illegal("None of your saved characters fought here. Each player rests their own, unless in a party.")
        if revive and not record.is_gm(actor):
            raise Illegal("Only the GM can revive the fallen.")
        await self.bot.characters.check_out_of_battle(own, "rest")
        changed = await self.bot.characters.change_own(
            actor, [saved.id for saved in own], "rest", lambda one: rested(one, repair=repair, revive=revive)
        )
        fallen = _still_down(fallen_names(one.character for one in changed))
        if fallen and record.is_gm(actor):
            fallen.append("If they live: /party rest revive: True")
        lines = change_lines([one for one in changed if one.changes], DISCORD) or ["Nothing has changed."]
        await reply_to(interaction).announce(post_of(Passage("Rest", paragraphs(lines, fallen))))


def _still_down(fallen: Sequence[str]) -> list[str]:
    return [f"Still down: {DISCORD.names(fallen)}"] if fallen else []
