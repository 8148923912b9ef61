"""What follows a fight: awards, gifts, the purse and rest."""

from contextlib import suppress
from typing import Annotated

from discord import app_commands

from bot.battle.model import BattleRef, Record
from bot.battle.resolving import check_gm
from bot.campaign import camp, rewards
from bot.campaign.parties import start_party
from bot.campaign.rewards import TypedAward
from bot.campaign.rights import Party
from bot.campaign.text import purse_line
from bot.text.markup import DISCORD, Passage, facts
from cogs.kit import autocomplete
from cogs.kit.commands import PARTY, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.here import members_run_here, party_here, party_of
from cogs.kit.taps import tap
from cogs.ui.components import Style, button
from cogs.ui.posts import Post, post_of
from rules.campaign.goods import goods_of
from rules.errors import Refusal
from rules.notation.goods import write_goods


@command(PARTY)
@app_commands.autocomplete(who=autocomplete.paid)
async def award(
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
        await ask_for_award(ctx)


@tap("party-award")
async def ask_for_award(ctx: Ctx) -> None:
    """For the battle that it is tapped on. With none, for the channel's last battle if that has had no award."""
    if ctx.ref.battle:
        record = await ctx.look()
        others = any(seat.sheet_id and seat.player != ctx.user.id for seat in record.seats)
        party = await party_here(ctx)
        needs_a_party = others and not record.has_partys_gms and (party is None or party.is_own)
        await (_invite if needs_a_party else _suggest)(ctx, record)
        return
    members = await members_run_here(ctx, "give awards")
    with suppress(Refusal):
        await _suggest(ctx, await ctx.look())
        return
    await AwardForm().open(ctx, who=[*members, "purse"])


async def _suggest(ctx: Ctx, record: Record) -> None:
    typed, members = await ctx.read(rewards.suggest, record)
    ctx.keep_to(record)
    form = AwardForm(goods=typed.goods, xp=typed.xp, ap=typed.ap)
    await form.open(ctx, f"Award for battle {record.id}", who=[*(member.name for member in members), "purse"])


async def _invite(ctx: Ctx, record: Record) -> None:
    """A GM may change a player's sheet only once that player has joined their party."""
    check_gm(record, ctx.actor)
    await ctx.write(start_party, "Party")
    words = "Awards go to a party, so I have started one. Once the players have tapped Join, tap Award."
    again = button("Award", ask_for_award.any_round(record), Style.success)
    await ctx.reply.private(Post(content=words, controls=[again]))


class AwardForm(Form, verb="award-form", title="Award"):
    goods: Annotated[
        str, Box("Gold and items", "3d6*10 gold, 2 healing potions (heal 2D), broadsword", 1000, required=False)
    ] = ""
    xp: Annotated[str, Box("XP, for d6 heroes", "120", required=False)] = ""
    ap: Annotated[str, Box("AP, for T&T", "300", required=False)] = ""
    who: Annotated[str, Box("For whom?", "Empty is the whole party", 500, required=False, several=True)] = ""

    async def submit(self, ctx: Ctx) -> None:
        typed = TypedAward(who=self.who, ap=self.ap, xp=self.xp, goods=self.goods)
        await ctx.write(rewards.award, typed, after=await ctx.look() if ctx.ref.battle else None)


@command(PARTY)
@app_commands.autocomplete(to=autocomplete.receivers, item=autocomplete.items_held, character=autocomplete.holders)
async def give(
    ctx: Ctx,
    to: str | None = None,
    gold: str | None = None,
    item: str | None = None,
    character: str | None = None,
) -> None:
    """Give gold or items to a member or the purse, or take from it. With no options, shows the purse.

    Args:
        to: A member, or purse; party or a list shares it out. Left out, your own character
        gold: Like 20
        item: Like: 2 torches, dagger
        character: Who gives; left out, your own. purse takes from it
    """
    if to or gold or item or character:
        goods = ", ".join(filter(None, [f"{gold} gold" if gold else "", item]))
        await ctx.write(rewards.give, goods, giver=character or "", receiver=to or "")
    else:
        await show_purse(ctx)


@tap("party-purse")
async def show_purse(ctx: Ctx, party_id: int | None = None) -> None:
    party = await party_of(ctx, party_id)
    party.check_includes(ctx.actor, "see its purse")
    lines = [purse_line(party.purse, DISCORD)]
    for member in party.members:
        goods = DISCORD.text(", ".join(write_goods(goods_of(member.character))))
        lines.append(facts(DISCORD.bold(DISCORD.name(member.name)), goods or "nothing"))
    controls = [button("Give", ask_for_gift.link(party.id), Style.primary)]
    if party.purse:
        controls.append(button("Take from the purse", ask_for_gift.link(party.id, from_purse=True)))
        controls.append(button("Share the purse", ask_to_share.link(party.id)))
    passage = Passage(DISCORD.name(party.name), lines, "status")
    await ctx.reply.panel(post_of(passage, controls=controls if party.members else []))


@tap("party-give")
async def ask_for_gift(ctx: Ctx, party_id: int, from_purse: bool = False) -> None:
    party = await party_of(ctx, party_id)
    own = next((member.name for member in party.members if member.player == ctx.user.id), "")
    form = Gift(giver="purse", receiver=own) if from_purse else Gift(giver=own, receiver="purse")
    await form.open_for(ctx, party)


@tap("party-share")
async def ask_to_share(ctx: Ctx, party_id: int) -> None:
    party = await party_of(ctx, party_id)
    party.check_includes(ctx.actor, "share its purse")
    await Gift(goods=rewards.for_a_form(write_goods(party.purse)), giver="purse", receiver="party").open_for(ctx, party)


class Gift(Form, verb="give-form", title="Give"):
    goods: Annotated[str, Box("Gold and items", "20 gold, 2 torches", 1000)] = ""
    giver: Annotated[str, Box("From", "A member, or purse")] = ""
    receiver: Annotated[str, Box("To", "A member, several, party or purse", 500, several=True)] = ""

    async def open_for(self, ctx: Ctx, party: Party) -> None:
        holders = ["purse", *(member.name for member in party.members)]
        await self.open(ctx, giver=holders, receiver=[*holders, "party"])

    async def submit(self, ctx: Ctx) -> None:
        await ctx.write(rewards.give, self.goods, giver=self.giver, receiver=self.receiver)


@command(PARTY)
async def rest(ctx: Ctx, repair: bool = False, revive: bool = False) -> None:
    """Restore CON, WIZ and hit points: everyone's if you are the GM, and otherwise your own.

    Args:
        repair: Mend the armour too
        revive: GM: the fallen get up too
    """
    await _rest(ctx, None, repair=repair, revive=revive)


@tap("party-rest")
async def rest_now(ctx: Ctx, repair: bool = False) -> None:
    """On a battle's end report; or, with no battle, as the command."""
    record = await ctx.look() if ctx.ref.battle else None
    party = await ctx.read(camp.party_to_rest, record)
    if party and (record is None or (record.state.over and (party.is_gm(ctx.actor) or party.in_reach(ctx.actor)))):
        await ctx.write(camp.rest_party, party.id, repair=repair, revive=False)
    else:
        await _rest_after(ctx, record or await ctx.last_battle(), repair=repair, revive=False)


@tap("party-revive")
async def revive_party(ctx: Ctx, party_id: int | None = None) -> None:
    await _rest(ctx, party_id, repair=False, revive=True)


@tap("fought-revive")
async def revive_after(ctx: Ctx, battle_id: int) -> None:
    await _rest_after(ctx, await ctx.look(BattleRef(battle_id)), repair=False, revive=True)


async def _rest(ctx: Ctx, party_id: int | None, *, repair: bool, revive: bool) -> None:
    if party_id or await ctx.read(camp.party_to_rest, None) is not None:
        await ctx.write(camp.rest_party, party_id, repair=repair, revive=revive)
    else:
        await _rest_after(ctx, await ctx.last_battle(), repair=repair, revive=revive)


async def _rest_after(ctx: Ctx, record: Record | None, *, repair: bool, revive: bool) -> None:
    """Where there has been no battle, it can only be for someone who plays alone."""
    if record:
        await ctx.write(camp.rest_after, record, repair=repair, revive=revive)
    else:
        await ctx.write(camp.rest_party, None, repair=repair, revive=revive)
