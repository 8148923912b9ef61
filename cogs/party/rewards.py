"""What follows a fight: awards, gifts, the purse and rest."""

from contextlib import suppress

from discord import app_commands

from bot.battle.model import HERE, BattleRef, Record
from bot.battle.resolving import check_gm
from bot.campaign import resting, rewards
from bot.campaign.parties import start_party
from bot.campaign.rewards import TypedAward
from bot.campaign.text import purse_line
from bot.text.markup import DISCORD, Passage, facts
from cogs.kit import forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import members_run_here, party_here, party_id_of, party_of
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, Style, any_round, button, lasting_id, on_component
from cogs.ui.posts import Post, post_of
from rules.campaign.goods import goods_of
from rules.errors import Invalid, Refusal
from rules.notation.goods import write_goods


class Rewards(BaseCog):
    @command()
    @app_commands.autocomplete(who=party_autocomplete.paid)
    async def award(
        self,
        ctx: Ctx,
        who: str | None = None,
        ap: str | None = None,
        xp: str | None = None,
        gold: str | None = None,
        item: str | None = None,
        each: bool = False,
    ) -> None:
        """GM: share out AP, XP, gold or items. With no options, suggests the last battle's award.

        Args:
            who: A name, a list, or purse; left out, the whole party
            ap: T&T adventure points to share, like 300
            xp: Experience for d6 heroes to share
            gold: To share, like 90 or 3d6*10; -20 takes it away
            item: Like: 2 healing potions (heal 2D), broadsword
            each: Give everyone the whole amount, not a share
        """
        if who or ap or xp or gold or item or each:
            typed = TypedAward(who=who or "", ap=ap or "", xp=xp or "", gold=gold or "", goods=item or "", each=each)
            await ctx.write(rewards.award, typed)
        else:
            await self.press_award(ctx, ComponentId("party-award"))

    @on_component("party-award")
    async def press_award(self, ctx: Ctx, component: ComponentId) -> None:
        """For the battle in its id. With none, for the channel's last battle if that has had no award."""
        if component.battle:
            record = await ctx.look(component.ref)
            others = any(seat.sheet_id and seat.player != ctx.user.id for seat in record.seats)
            party = await party_here(ctx)
            if others and not record.has_partys_gms and (party is None or party.is_own):
                await self._invite(ctx, record)
            else:
                await self._suggest(ctx, record)
            return
        members = await members_run_here(ctx, "give awards")
        with suppress(Refusal):
            await self._suggest(ctx, await ctx.look())
            return
        await forms.show(ctx, ComponentId("award-form"), choices={"who": [*members, "purse"]})

    @on_component("award-form")
    async def award_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            record = await ctx.look(component.ref) if component.battle else None
            ap, xp, goods, who = map(component.typed, ("ap", "xp", "goods", "who"))
            typed = TypedAward(who=who, ap=ap, xp=xp, goods=goods)
            await ctx.write(rewards.award, typed, after=record)

    @command()
    @app_commands.autocomplete(
        to=party_autocomplete.holders, item=party_autocomplete.items_held, character=party_autocomplete.holders
    )
    async def give(
        self,
        ctx: Ctx,
        to: str | None = None,
        gold: str | None = None,
        item: str | None = None,
        character: str | None = None,
    ) -> None:
        """Give gold or items to a member or the purse, or take from it. With no options, shows the purse.

        Args:
            to: A member, or purse; left out, your own character
            gold: Like 20
            item: Like: 2 torches, dagger
            character: Who gives; left out, your own. purse takes from it
        """
        if to or gold or item or character:
            goods = ", ".join(filter(None, [f"{gold} gold" if gold else "", item]))
            await ctx.write(rewards.give, goods, giver=character or "", receiver=to or "")
        else:
            await self.press_purse(ctx, ComponentId("party-purse"))

    @on_component("party-purse")
    async def press_purse(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        party.check_includes(ctx.actor, "see its purse")
        lines = [purse_line(party.purse, DISCORD)]
        for member in party.members:
            goods = DISCORD.text(", ".join(write_goods(goods_of(member.character))))
            lines.append(facts(DISCORD.bold(DISCORD.name(member.name)), goods or "nothing"))
        controls = [button("Give", lasting_id("party-give", party.id, "give"), Style.primary)]
        if party.purse:
            controls.append(button("Take from the purse", lasting_id("party-give", party.id, "take")))
        passage = Passage(DISCORD.name(party.name), lines, "status")
        await ctx.reply.panel(post_of(passage, controls=controls if party.members else []))

    @on_component("party-give")
    async def press_give(self, ctx: Ctx, component: ComponentId) -> None:
        party = await party_of(ctx, component)
        own = next((member.name for member in party.members if member.player == ctx.user.id), "")
        giver, receiver = ("purse", own) if component.word == "take" else (own, "purse")
        holders = ["purse", *(member.name for member in party.members)]
        values = {"giver": giver, "receiver": receiver}
        await forms.show(ctx, ComponentId("give-form"), values, choices=dict.fromkeys(values, holders))

    @on_component("give-form")
    async def give_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            goods, giver, receiver = map(component.typed, ("goods", "giver", "receiver"))
            await ctx.write(rewards.give, goods, giver=giver, receiver=receiver)

    async def _suggest(self, ctx: Ctx, record: Record) -> None:
        typed, members = await ctx.read(rewards.suggest, record)
        values = {"ap": typed.ap, "xp": typed.xp, "goods": typed.goods}
        who = [*(member.name for member in members), "purse"]
        title = f"Award for battle {record.id}"
        await forms.show(ctx, any_round(record, "award-form"), values, title=title, choices={"who": who})

    async def _invite(self, ctx: Ctx, record: Record) -> None:
        """A GM may change a player's sheet only once that player has joined their party."""
        check_gm(record, ctx.actor)
        await ctx.write(start_party, "Party")
        words = "Awards go to a party, so I have started one. Once the players have tapped Join, tap Award."
        again = button("Award", any_round(record, "party-award"), Style.success)
        await ctx.reply.private(Post(content=words, controls=[again]))


class Resting(BaseCog):
    @command()
    async def rest(self, ctx: Ctx, repair: bool = False, revive: bool = False) -> None:
        """Restore CON, WIZ and hit points: everyone's if you are the GM, and otherwise your own.

        Args:
            repair: Mend the armour too
            revive: GM: the fallen get up too
        """
        await self._rest(ctx, None, repair=repair, revive=revive)

    @on_component("party-rest")
    async def press_rest(self, ctx: Ctx, component: ComponentId) -> None:
        """On a battle's end report; or, with no battle in its id, as the command."""
        record = await ctx.look(component.ref) if component.battle else None
        party = await ctx.read(resting.party_to_rest, record)
        if party and (record is None or (record.state.over and (party.is_gm(ctx.actor) or party.in_reach(ctx.actor)))):
            await ctx.write(resting.rest_party, party.id, repair=False, revive=False)
        else:
            await self._rest_after(ctx, component.ref if record else HERE, repair=False, revive=False)

    @on_component("party-revive")
    async def press_revive(self, ctx: Ctx, component: ComponentId) -> None:
        await self._rest(ctx, party_id_of(component), repair=False, revive=True)

    @on_component("fought-revive")
    async def press_revive_after(self, ctx: Ctx, component: ComponentId) -> None:
        await self._rest_after(ctx, BattleRef(component.numbers(1)[0]), repair=False, revive=True)

    async def _rest(self, ctx: Ctx, party_id: int | None, *, repair: bool, revive: bool) -> None:
        if party_id or await ctx.read(resting.party_to_rest, None) is not None:
            await ctx.write(resting.rest_party, party_id, repair=repair, revive=revive)
        else:
            await self._rest_after(ctx, HERE, repair=repair, revive=revive)

    async def _rest_after(self, ctx: Ctx, ref: BattleRef, *, repair: bool, revive: bool) -> None:
        try:
            record = await ctx.look(ref)
        except Invalid:  # there has been no battle, so it can only be for someone who plays alone
            await ctx.write(resting.rest_party, None, repair=repair, revive=revive)
            return
        await ctx.write(resting.rest_after, record, repair=repair, revive=revive)
