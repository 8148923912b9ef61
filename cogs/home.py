"""`/fracas`: one private panel with what waits for you, and the few things that make sense here and now.

Nearly every button is another panel's own, so nothing is decided here.
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile

from bot.battle.model import Record
from bot.campaign import access, chronicle, membership
from bot.campaign.encounters import encounter_titles
from bot.campaign.rights import Party, Saved
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, facts, paragraphs, shorten
from cogs.battle.gm import amount_or_dice, change_health
from cogs.characters import rolling_up
from cogs.kit import forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import members_run_here, party_here
from cogs.party.chronicle import news_lines
from cogs.ui.cards import next_controls, public_controls, waiting_lines
from cogs.ui.components import (
    HELP,
    ComponentId,
    Components,
    Style,
    button,
    components_of,
    lasting_id,
    menu,
    on_component,
)
from cogs.ui.posts import Post, post_of, size
from cogs.waiting import waiting_for
from rules.errors import Invalid
from rules.party import glance

_WAITING_SHOWN = 6
_NEWS_SHOWN = 20  # lines
_FORMS = {"sheet": "sheet-form", "import": "import-form", "upload": "upload-form"}


@dataclass(frozen=True, slots=True)
class _Here:
    """Where the panel is opened, and by whom."""

    actor: Actor
    battle: Record | None  # the channel's running or latest
    party: Party | None
    own: list[Saved]  # the user's members of that party, or else their character in use
    is_alone: bool

    @property
    def running(self) -> Record | None:
        return None if self.battle is None or self.battle.state.over else self.battle

    @property
    def fallen(self) -> list[Saved]:
        """Of the user's own, between fights."""
        return [] if self.running else [saved for saved in self.own if glance(saved.character).gauges[0].now <= 0]

    @property
    def runs_the_party(self) -> bool:
        return self.is_alone or bool(self.party and self.party.is_gm(self.actor))


class Home(BaseCog):
    @command()
    async def fracas(self, ctx: Ctx) -> None:
        """Your own panel: what waits for you, your sheet, the party, a new fight."""
        await ctx.reply.private(await self._panel(ctx))

    @on_component("home")
    async def press_home(self, ctx: Ctx, component: ComponentId) -> None:
        await ctx.reply.panel(await self._panel(ctx))

    @on_component("home-character")
    async def offer_characters(self, ctx: Ctx, component: ComponentId) -> None:
        controls = [
            *rolling_up.roll_up_button(lasting_id("me-roll", None), row=0),
            button("Type or paste a sheet", lasting_id("home-form", "sheet"), row=1),
            button("From a file", lasting_id("home-form", "import"), row=1),
        ]
        words = "Roll up a T&T character, or give your own. A d6 hero is like: level 3 cleric, 14 hp."
        await ctx.reply.panel(Post(content=words, controls=controls))

    @on_component("home-form")
    async def open_form(self, ctx: Ctx, component: ComponentId) -> None:
        await forms.show(ctx, ComponentId(_FORMS.get(component.word, "")))

    @on_component("camp-health")
    async def ask_for_harm(self, ctx: Ctx, component: ComponentId) -> None:
        members = await members_run_here(ctx, "harm or heal its members")
        await forms.show(ctx, ComponentId("camp-health-form"), {"way": "Harm"}, choices={"who": members})

    @on_component("camp-health-form")
    async def harm_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            typed = component.typed("amount")
            amount, dice = (int(typed), None) if typed.isdecimal() else (None, typed)
            harm = component.typed("way") == "Harm"
            who = component.typed("who") or "party"
            await change_health(ctx, who, amount_or_dice(amount, dice, harm=harm), harm=harm)

    async def _panel(self, ctx: Ctx) -> Post:
        here = await self._here(ctx)
        waiting, rolls = await waiting_for(ctx)
        lines = paragraphs(
            [DISCORD.bold("Waiting for you"), *waiting[:_WAITING_SHOWN]] if waiting else [],
            _battle_lines(here),
            [f"Down: {DISCORD.names([saved.name for saved in here.fallen])}"] if here.fallen else [],
            await self._news(ctx, here),
        )
        rows = [
            [*rolls, *_battle_controls(here)][:5],
            _party_actions(here),
            _own_controls(here),
            _party_pages(here),
            await self._encounters(ctx, here),
        ]
        title = facts(DISCORD.name(here.party.name), _part_in(here.party, here.actor)) if here.party else ""
        return post_of(Passage(title or "Fracas", lines or [_advice(here)], "status"), controls=_in_rows(rows))

    async def _here(self, ctx: Ctx) -> _Here:
        battle = None
        with suppress(Invalid):  # there has been none
            battle = await ctx.look()
        party = await party_here(ctx)
        owned = [saved for saved in await ctx.read(access.played_by) if saved.owner and not saved.character.dead]
        members = [saved for saved in owned if party and saved.party_id == party.id and saved.at_a_table]
        return _Here(ctx.actor, battle, party, members or owned[:1], await ctx.read(membership.is_alone))

    async def _news(self, ctx: Ctx, here: _Here) -> list[str]:
        if not (here.party and here.party.includes(here.actor)):
            return []
        lines = news_lines(await ctx.read(chronicle.news, here.party.id), here.actor)
        if len(lines) > _NEWS_SHOWN:  # a blank line comes before each entry
            lines = ["Earlier things are in the chronicle.", *dropwhile(bool, lines[-_NEWS_SHOWN:])]
        return [DISCORD.bold("Since you last acted"), *lines] if lines else []

    async def _encounters(self, ctx: Ctx, here: _Here) -> Components:
        if here.running:
            return []
        titles = [title for title in await ctx.read(encounter_titles) if size(title) <= 100]
        if titles and (here.runs_the_party or not here.party):
            return [menu("Start a saved encounter…", ComponentId("encounter"), [(title, title) for title in titles])]
        return []


def _part_in(party: Party, actor: Actor) -> str:
    return "your own" if party.is_own else "you are its GM" if party.is_gm(actor) else ""


def _battle_lines(here: _Here) -> list[str]:
    if (record := here.running) is None:
        return []
    sides = " v ".join(map(DISCORD.name, record.status.sides))
    return [DISCORD.bold(facts(sides, record.status.round_name)), *waiting_lines(record)]


def _advice(here: _Here) -> str:
    if here.party and not here.party.includes(here.actor):
        return "You are not in this party yet. Tap Join the party to bring a character, or to roll one up."
    if here.party and not here.party.gms:
        return "The party waits for a GM."
    if here.party:
        return "Nothing waits for you, and nothing is new."
    if here.is_alone:
        return "Alone, you are both GM and party, with nothing to set up. To play with others, tap Start a party."
    alone = "" if here.own else ", or make a character to play alone"
    return f"Start a fight{alone}. For a campaign with others, the GM taps Start a party."


def _battle_controls(here: _Here) -> Components:
    if here.running:
        return next_controls(here.running, with_gm=here.running.is_gm(here.actor))
    controls: Components = [button("New fight", lasting_id("new-fight"), Style.primary)]
    if here.battle and here.battle.is_gm(here.actor) and not here.runs_the_party:
        controls += components_of(public_controls(here.battle).end_report, here.battle)
    controls.append(button("From a file", lasting_id("home-form", "upload")))
    if here.party and here.party.is_own and here.actor.guild_id > 0:
        controls.append(button("Start a party", lasting_id("party-start")))
    return controls


def _party_actions(here: _Here) -> Components:
    """Between fights. In a battle, the GM's own panel has the like."""
    if here.running:
        return [button("Trap", lasting_id("party-trap"))] if here.running.is_gm(here.actor) and here.party else []
    rest = button("Rest", lasting_id("party-rest"))
    if here.party and not here.party.gms and here.party.includes(here.actor):
        return [button("Take over as GM", lasting_id("party-take-over", here.party.id), Style.success), rest]
    if not here.runs_the_party:
        return [rest] if here.party and here.party.in_reach(here.actor) else []
    has_members = here.party is None or bool(here.party.members)
    actions = {"Trap": "party-trap", "Award": "party-award", "Harm or heal": "camp-health"}
    revive = [button("Revive", lasting_id("party-revive"))] if here.fallen else []
    return [*(button(label, lasting_id(verb)) for label, verb in actions.items()), rest, *revive] if has_members else []


def _own_controls(here: _Here) -> Components:
    controls: Components = [
        button(f"{shorten(saved.name, 20)}'s sheet", lasting_id("sheet", saved.id)) for saved in here.own[:2]
    ]
    is_member = here.party is not None and any(
        saved.party_id == here.party.id or (here.party.is_own and saved.is_free) for saved in here.own
    )
    if (is_member or here.is_alone) and not here.running and here.own[0].character.sheet:
        controls.append(button("Cast or use…", lasting_id("camp-powers", here.own[0].id)))
    if here.party and not here.party.is_own and not is_member:
        style = Style.secondary if here.runs_the_party else Style.success
        controls.append(button("Join the party", lasting_id("party-join", here.party.id), style))
    elif here.party and here.fallen:
        controls.append(button("New character", lasting_id("party-another", here.party.id)))
    elif here.fallen or not here.own:
        controls.append(button("Make a character", lasting_id("home-character"), Style.success))
    return controls


def _party_pages(here: _Here) -> Components:
    help_button = button("Help", HELP)
    if here.party is None:
        return [button("Start a party", lasting_id("party-start")), help_button]
    pages: Components = [button("Party", lasting_id("party-show", here.party.id))]
    if here.party.includes(here.actor):
        pages += [
            button("Bands", lasting_id("party-bands")),
            button("Purse", lasting_id("party-purse", here.party.id)),
            button("Chronicle", lasting_id("party-log", here.party.id)),
        ]
    return [*pages, help_button]


def _in_rows(rows: list[Components]) -> Components:
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
    return [control for row in rows for control in row]
