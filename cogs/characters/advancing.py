"""Spending a T&T character's AP."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from discord import app_commands

from bot.campaign import access
from bot.campaign.access import Which
from bot.campaign.changes import changes_between
from bot.campaign.characters import change_character
from bot.campaign.entries import Entry
from bot.campaign.rights import Saved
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
from rules.tnt.sheet import ATTRIBUTES

_MARKS = {str(place): label for place, label in enumerate(ATTRIBUTES)}  # for a button's id
_NEW_LEVEL = "L"
_MOST_PICKED = 50  # that fit there


@command(CHARACTER, "raise")
@app_commands.autocomplete(attribute=ratings, name=autocomplete.in_reach)
async def raise_attribute(ctx: Ctx, attribute: str | None = None, name: str | None = None) -> None:
    """T&T: spend AP to raise attributes, each by 1.

    Args:
        attribute: Like ST, or ST, ST, LK; left out, shows what you can afford
        name: Left out, the one in use
    """
    if attribute is None:
        await ctx.reply.private(_panel(await ctx.read(access.find, name)))
    else:
        await _change(ctx, name, "raise", lambda sheet: reduce(rewards.raised, re.findall(r"[^, ]+", attribute), sheet))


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
async def show_raises(ctx: Ctx, sheet_id: int, picked: str = "") -> None:
    """Raises are picked in private and bought together, so that the party is told once."""
    await ctx.reply.panel(_panel(await ctx.read(access.find, sheet_id), picked))


@tap("buy")
async def buy(ctx: Ctx, sheet_id: int, price: int, picked: str) -> None:
    """At the price that was shown, so a double tap buys nothing more."""

    def raised(sheet: Sheet) -> Sheet:
        after = _with_picked(sheet, picked)
        if sheet.ap - after.ap != price:
            raise Illegal("That price is out of date, so nothing was done. See /character raise.")
        return after

    await _change(ctx, sheet_id, "raise", raised)


def _with_picked(sheet: Sheet, picked: str) -> Sheet:
    """Each mark is an attribute's place among them all, or stands for a new level."""
    for mark in picked:
        if mark == _NEW_LEVEL:
            sheet = replace(sheet, level=rewards.level_due(sheet) or sheet.level)
        else:
            sheet = rewards.raised(sheet, _MARKS.get(mark, mark))
    return sheet


def changes_of(entry: Entry | None, sheet_id: int) -> list[str]:
    """What an entry did to one sheet, for someone who may open it."""
    own = [change for change in entry.sheets if change.id == sheet_id] if entry else []
    return [DISCORD.text(line) for one in own if one.old for line in changes_between(one.old, one.new)]


async def _change(ctx: Ctx, which: Which, why: str, change: Callable[[Sheet], Sheet]) -> None:
    saved, entry = await ctx.commit(
        change_character, which, why, lambda character: replace(character, sheet=change(_sheet_of(character)))
    )
    panel = _panel(saved, changes=changes_of(entry, saved.id))
    await (ctx.publish(entry, panel) if entry else ctx.reply.panel(panel))


def _sheet_of(character: Character) -> Sheet:
    if character.sheet is None:
        raise Illegal(f"{character.name} has no T&T sheet. Change a d6 level with /character edit changes: level 4")
    return character.sheet


def _panel(saved: Saved, picked: str = "", changes: Sequence[str] = ()) -> Post:
    """What is picked or has just changed, and a button for each further raise that can be paid for."""
    now = _sheet_of(saved.character)
    sheet = _with_picked(now, picked)
    costs = rewards.costs(sheet)
    has_room = len(picked) < _MOST_PICKED
    affordable = [(mark, label) for mark, label in _MARKS.items() if has_room and 0 < costs.get(label, 0) <= sheet.ap]
    controls: Components = [
        button(f"{label} +1 · {costs[label]:,} AP", show_raises.link(saved.id, picked + mark), Style.primary, n // 2)
        for n, (mark, label) in enumerate(affordable)
    ]
    cheapest = min(costs, key=lambda label: costs[label])
    advice = ["Raise which?" if affordable else f"The cheapest raise is {cheapest}, for {costs[cheapest]:,} AP."]
    if picked:
        changes = [*map(DISCORD.text, changes_between(saved.character, replace(saved.character, sheet=sheet)))]
        advice = [f"Nothing is spent until you tap Confirm{'. Raise another first?' if affordable else '.'}"]
        controls.append(button("Confirm", buy.link(saved.id, now.ap - sheet.ap, picked), Style.success, 4))
        controls.append(button("Start again", show_raises.link(saved.id), row=4))
    if level := rewards.level_due(sheet):
        advice.insert(0, f"{DISCORD.name(sheet.name)} has earned level {level}.")
        to = buy.link(saved.id, now.ap - sheet.ap, picked + _NEW_LEVEL)
        controls.append(button(f"{'Confirm, and go' if picked else 'Go'} up to level {level}", to, Style.success, 4))
    passage = Passage(f"{DISCORD.name(sheet.name)} · {sheet.ap:,} AP", paragraphs(changes, advice), "status")
    return post_of(passage, controls=controls)
