"""`/fracas`: one private panel with what waits for you, and the few things that make sense here and now.

Nearly every button is another panel's own, so nothing is decided here.
"""

from dataclasses import dataclass
from itertools import dropwhile

from bot.battle.model import Record
from bot.campaign import access, chronicle, membership
from bot.campaign.library import encounter_titles
from bot.campaign.rights import Party, Saved
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, facts, paragraphs, shorten
from cogs.battle.gm import ask_for_harm
from cogs.characters import collection
from cogs.characters.rolling_up import roll_up_button
from cogs.characters.sheets import open_by_id
from cogs.fight import starting
from cogs.fight.encounters import encounter_menu
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here
from cogs.kit.taps import tap
from cogs.party import rewards, running
from cogs.party.bands import show_bands
from cogs.party.chronicle import news_lines, send_markdown
from cogs.party.membership import offer_ways_in
from cogs.tnt.powers import ask_between_fights
from cogs.tnt.saves import ask_for_trap
from cogs.ui.cards import next_controls, public_controls, waiting_lines
from cogs.ui.components import HELP_FROM_HOME, Components, Style, button, components_of
from cogs.ui.posts import Post, post_of
from cogs.waiting import waiting_for
from rules.party import gauges_of

_WAITING_SHOWN = 6
_NEWS_SHOWN = 20  # lines


@dataclass(frozen=True, slots=True)
class _Here:
    """Where the panel is opened, and by whom."""

    actor: Actor
    battle: Record | None  # the channel's running or latest
    party: Party | None
    own: list[Saved]  # the user's members of that party, or else their character in use
    is_alone: bool
    put_away: Party | None

    @property
    def running(self) -> Record | None:
        return None if self.battle is None or self.battle.state.over else self.battle

    @property
    def fallen(self) -> list[Saved]:
        """Of the user's own, between fights."""
        return [] if self.running else [saved for saved in self.own if gauges_of(saved.character)[0].now <= 0]

    @property
    def runs_the_party(self) -> bool:
        return self.is_alone or bool(self.party and self.party.is_gm(self.actor))


@command()
async def fracas(ctx: Ctx) -> None:
    """Your own panel: what waits for you, your sheet, the party, a new fight."""
    await ctx.reply.private(await _panel(ctx))


@tap("home")
async def go_home(ctx: Ctx) -> None:
    await ctx.reply.panel(await _panel(ctx))


@tap("home-character")
async def offer_characters(ctx: Ctx) -> None:
    controls = [
        roll_up_button(starting.roll_up.link(starting.Choices())),
        button("Type or paste a sheet", collection.ask_for_sheet.link(), row=1),
        button("From a file", collection.ask_for_file.link(), row=1),
    ]
    words = "Roll up a T&T character, or give your own. A d6 hero is like: level 3 cleric, 14 hp."
    await ctx.reply.panel(Post(content=words, controls=controls))


async def _panel(ctx: Ctx) -> Post:
    here = await _here(ctx)
    waiting, rolls = await waiting_for(ctx)
    lines = paragraphs(
        [DISCORD.bold("Waiting for you"), *waiting[:_WAITING_SHOWN]] if waiting else [],
        _battle_lines(here),
        [f"Down: {DISCORD.names([saved.name for saved in here.fallen])}"] if here.fallen else [],
        await _news(ctx, here),
    )
    rows = [
        [*rolls, *_battle_controls(here)][:5],
        _party_actions(here),
        _own_controls(here),
        _party_pages(here),
        await _encounters(ctx, here),
    ]
    title = facts(DISCORD.name(here.party.name), _part_in(here.party, here.actor)) if here.party else ""
    lines = paragraphs(lines or [_advice(here)], _put_away_lines(here))
    return post_of(Passage(title or "Fracas", lines, "status"), controls=_in_rows(rows))


async def _here(ctx: Ctx) -> _Here:
    battle = await ctx.last_battle()
    party = await party_here(ctx)
    owned = [saved for saved in await ctx.read(access.played_by) if saved.owner and not saved.character.dead]
    members = [saved for saved in owned if party and saved.party_id == party.id and saved.at_a_table]
    put_away = None if party else await ctx.read(access.put_away_party)
    return _Here(ctx.actor, battle, party, members or owned[:1], await ctx.read(membership.is_alone), put_away)


async def _news(ctx: Ctx, here: _Here) -> list[str]:
    if not (here.party and here.party.includes(here.actor)):
        return []
    lines = news_lines(await ctx.read(chronicle.news, here.party.id), here.actor)
    if len(lines) > _NEWS_SHOWN:  # a blank line comes before each entry
        lines = ["Earlier things are in the chronicle.", *dropwhile(bool, lines[-_NEWS_SHOWN:])]
    return [DISCORD.bold("Since you last acted"), *lines] if lines else []


async def _encounters(ctx: Ctx, here: _Here) -> Components:
    if here.running or (here.party and not here.runs_the_party):
        return []
    return encounter_menu("Start a saved encounter…", await ctx.read(encounter_titles))


def _part_in(party: Party, actor: Actor) -> str:
    return "your own" if party.is_own else "you are its GM" if party.is_gm(actor) else ""


def _battle_lines(here: _Here) -> list[str]:
    if (record := here.running) is None:
        return []
    sides = " v ".join(map(DISCORD.name, record.status.sides))
    return [DISCORD.bold(facts(sides, record.status.round_name)), *waiting_lines(record)]


def _put_away_lines(here: _Here) -> list[str]:
    if here.put_away is None:
        return []
    return [f"{DISCORD.name(here.put_away.name)} is put away, with all that it had. Its GM can bring it back."]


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
    controls: Components = [button("New fight", starting.new_fight.link(), Style.primary)]
    if here.battle and here.battle.is_gm(here.actor) and not here.runs_the_party:
        controls += components_of(public_controls(here.battle).end_report, here.battle)
    controls.append(button("From a file", starting.ask_for_file.link()))
    if here.party and here.party.is_own and here.actor.guild_id > 0:
        controls.append(button("Start a party", running.start_unnamed.link()))
    return controls


def _party_actions(here: _Here) -> Components:
    """Between fights. In a battle, the GM's own panel has the like."""
    if here.running:
        return [button("Trap", ask_for_trap.link())] if here.running.is_gm(here.actor) and here.party else []
    rest = button("Rest", rewards.rest_now.link())
    if here.party and not here.party.gms and here.party.includes(here.actor):
        return [button("Take over as GM", running.take_over.link(here.party.id), Style.success), rest]
    if not here.runs_the_party:
        return [rest] if here.party and here.party.in_reach(here.actor) else []
    if here.party and not here.party.members:
        return []
    actions = {"Trap": ask_for_trap, "Award": rewards.ask_for_award, "Harm or heal": ask_for_harm}
    revive = [button("Revive", rewards.revive_party.link())] if here.fallen else []
    return [*(button(label, action.link()) for label, action in actions.items()), rest, *revive]


def _own_controls(here: _Here) -> Components:
    controls: Components = [
        button(f"{shorten(saved.name, 20)}'s sheet", open_by_id.link(saved.id)) for saved in here.own[:2]
    ]
    is_member = here.party is not None and any(
        saved.party_id == here.party.id or (here.party.is_own and saved.is_free) for saved in here.own
    )
    if (is_member or here.is_alone) and not here.running and here.own[0].character.sheet:
        controls.append(button("Cast or use…", ask_between_fights.link(here.own[0].id)))
    if here.party and not here.party.is_own and not is_member:
        style = Style.secondary if here.runs_the_party else Style.success
        controls.append(button("Join the party", offer_ways_in.link(here.party.id), style))
    elif here.party and here.fallen:
        controls.append(button("New character", offer_ways_in.link(here.party.id, always_asks=True)))
    elif here.fallen or not here.own:
        controls.append(button("Make a character", offer_characters.link(), Style.success))
    return controls


def _party_pages(here: _Here) -> Components:
    help_button = button("Help", HELP_FROM_HOME)
    if here.party is None:
        ours = [here.put_away] if here.put_away and here.put_away.is_gm(here.actor) else []
        back = [button(f"Bring back {shorten(party.name, 24)}", running.bring_here.link(party.id)) for party in ours]
        return [*back, button("Start a party", running.start_unnamed.link()), help_button]
    pages: Components = [button("Party", running.show_privately.link(here.party.id))]
    if here.party.includes(here.actor):
        pages += [
            button("Bands", show_bands.link()),
            button("Purse", rewards.show_purse.link(here.party.id)),
            button("Chronicle", send_markdown.link(here.party.id)),
        ]
    return [*pages, help_button]


def _in_rows(rows: list[Components]) -> Components:
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
    return [control for row in rows for control in row]
