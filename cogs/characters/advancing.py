"""Spending a T&T character's AP."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from discord import app_commands

from bot.campaign import access
from bot.campaign.access import Which
from bot.campaign.characters import change_character
from bot.campaign.entries import Entry
from bot.campaign.rights import Saved
from bot.campaign.text import changes_between
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.kit import autocomplete
from cogs.kit.commands import CHARACTER, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.taps import tap
from cogs.tnt.autocomplete import ratings
from cogs.ui.components import Components, Style, button, choices
from cogs.ui.posts import Post, post_of
from rules.characters import Character
from rules.errors import Illegal, Offer
from rules.tnt import Sheet, rewards


@command(CHARACTER, "raise")
@app_commands.autocomplete(attribute=ratings, name=autocomplete.in_reach)
async def raise_attribute(ctx: Ctx, attribute: str | None = None, name: str | None = None) -> None:
    """T&T: spend AP to raise an attribute by 1.

    Args:
        attribute: Like ST; left out, shows what you can afford
        name: Left out, the one in use
    """
    if attribute is None:
        await ctx.reply.private(_panel(await ctx.read(access.find, name)))
    else:
        await _change(ctx, name, "raise", lambda sheet: rewards.raised(sheet, attribute))


@tap("spend")
async def ask_whose(ctx: Ctx, party_id: int) -> None:
    """On a public post, so it is for whoever taps."""
    party = await party_of(ctx, party_id)
    own = [member for member in party.members if member.player == ctx.user.id and member.character.sheet]
    if not own:
        raise Illegal("You have no T&T character in this party. See /party show.", offer=Offer.SHOW_PARTY)
    options = [(shorten(member.name, 24), show_raises.link(member.id)) for member in own]
    question = Post(content="Whose AP?", controls=choices("Pick one", options))
    await ctx.reply.private(_panel(own[0]) if len(own) == 1 else question)


@tap("raises")
async def show_raises(ctx: Ctx, sheet_id: int) -> None:
    await ctx.reply.panel(_panel(await ctx.read(access.find, sheet_id)))


@tap("raise")
async def buy(ctx: Ctx, sheet_id: int, price: int, attribute: str) -> None:
    """At the price that was shown, so a double tap buys nothing more."""

    def raised(sheet: Sheet) -> Sheet:
        if rewards.costs(sheet).get(attribute) != price:
            raise Illegal("That price is out of date, so nothing was done. See /character raise.")
        return rewards.raised(sheet, attribute)

    await _change(ctx, sheet_id, "raise", raised)


@tap("level-up")
async def level_up(ctx: Ctx, sheet_id: int) -> None:
    await _change(ctx, sheet_id, "new level", lambda old: replace(old, level=rewards.level_due(old) or old.level))


def changes_of(entry: Entry | None, sheet_id: int) -> list[str]:
    """What an entry did to one sheet, for someone who may open it."""
    own = [change for change in entry.sheets if change.id == sheet_id] if entry else []
    return [DISCORD.text(line) for one in own if one.old for line in changes_between(one.old, one.new)]


async def _change(ctx: Ctx, which: Which, why: str, change: Callable[[Sheet], Sheet]) -> None:
    saved, entry = await ctx.commit(
        change_character, which, why, lambda character: replace(character, sheet=change(_sheet_of(character)))
    )
    panel = _panel(saved, changes_of(entry, saved.id))
    await (ctx.publish(entry, panel) if entry else ctx.reply.panel(panel))


def _sheet_of(character: Character) -> Sheet:
    if character.sheet is None:
        raise Illegal(f"{character.name} has no T&T sheet. Change a d6 level with /character edit changes: level 4")
    return character.sheet


def _panel(saved: Saved, changes: Sequence[str] = ()) -> Post:
    """What has just changed, and a button for each raise that can be paid for."""
    sheet = _sheet_of(saved.character)
    costs = rewards.costs(sheet)
    affordable = {label: cost for label, cost in costs.items() if cost <= sheet.ap}
    controls: Components = [
        button(f"{label} +1 · {cost:,} AP", buy.link(saved.id, cost, label), Style.primary, place // 2)
        for place, (label, cost) in enumerate(affordable.items())
    ]
    cheapest = min(costs, key=lambda label: costs[label])
    advice = ["Raise which?" if affordable else f"The cheapest raise is {cheapest}, for {costs[cheapest]:,} AP."]
    if level := rewards.level_due(sheet):
        advice.insert(0, f"{DISCORD.name(sheet.name)} has earned level {level}.")
        controls.append(button(f"Go up to level {level}", level_up.link(saved.id), Style.success, 4))
    passage = Passage(f"{DISCORD.name(sheet.name)} · {sheet.ap:,} AP", paragraphs(changes, advice), "status")
    return post_of(passage, controls=controls)
