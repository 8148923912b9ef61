"""`/battle next`: the fight after the one that has ended, for the party or for the survivors."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from discord import app_commands

from bot.battle.model import Record
from bot.battle.scenarios import read_typed_sides, typed_scenario
from bot.battle_runner import StartOptions
from bot.campaign import aftermath
from bot.campaign.seating import bands_after, company_for
from bot.files.bestiary import bestiary
from bot.games.common import find_group
from bot.games.d6 import seats as d6_seats
from bot.games.d6.campaign import fighting_on
from bot.games.registry import has_no_players
from bot.games.tnt.combat import STANDARD_COMBAT
from bot.text.markup import shorten
from cogs.d6.heroes import d6_battle
from cogs.fight.opening import begin_as_read, house_rules_here
from cogs.fight.starting import new_fight
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box
from cogs.kit.pasting import PastedForm
from cogs.kit.taps import tap
from cogs.tnt.fighter import tnt_battle
from cogs.ui.components import choices
from cogs.ui.posts import Post
from rules import d6, tnt
from rules.d6.setup import fight_on
from rules.errors import Ambiguous, Illegal, Offer
from rules.notation.fights import read_side
from rules.notation.reading import Reading
from rules.notation.saved_characters import PARTY, Company
from rules.party import Entrant, fighters_of, why_left_out, with_fighters

Side = Literal[0, 1]
_SIDES: tuple[Side, Side] = (0, 1)


@command(BATTLE, "next")
@app_commands.autocomplete(side=autocomplete.sides)
async def next_battle(ctx: Ctx, enemy: str, side: str | None = None) -> None:
    """The last battle's survivors, or the party, fight on.

    Args:
        enemy: Like: 19 giant rats home, or for T&T: 2 wolves MR 8
        side: Who fights on; left out, the winners or the players
    """
    record = await _ended_battle(ctx)
    ctx.keep_to(record)
    if isinstance(record.state, d6.Battle):
        picked = None if side is None else _SIDES[d6_seats.find_group(record.state, side).number % 2]
        await FightOn(enemy=enemy, side=picked).send(ctx)
    else:
        picked = None if side is None else _SIDES[find_group(record.lineup.groups, side).number]
        await NextFight(enemy=enemy, side=picked).send(ctx)


@tap("any-next-fight")
async def ask_for_next(ctx: Ctx) -> None:
    """After the channel's last battle, whichever game's that was. With none, any new fight."""
    record = await ctx.last_battle()
    if record is None:
        await new_fight(ctx)
    else:
        ctx.keep_to(record)
        await (ask_for_enemy if isinstance(record.state, d6.Battle) else ask_for_monsters)(ctx)


async def _ended_battle(ctx: Ctx) -> Record:
    record = await ctx.look_as_gm()
    if not record.state.over:
        raise Illegal("This battle is still running. Finish it first, or bring in more foes with /battle add.")
    return record


# d6


@tap("fight-on")
async def ask_for_enemy(ctx: Ctx, side: Side | None = None, at_once: bool = False) -> None:
    record = await ctx.look_as_gm()
    last = d6_battle(record)
    try:
        await _survivors(ctx, record, side)  # refuses before anything is typed
    except Ambiguous:
        options = [(shorten(last.allies(side)), ask_for_enemy.this_round(record, side)) for side in _SIDES]
        await ctx.reply.private(Post(content="Nobody won. Who fights on?", controls=choices("Pick a side", options)))
    else:
        await FightOn(side=side, at_once=at_once).open(ctx)


class FightOn(PastedForm, verb="fight-on-form", title="Survivors fight on"):
    accept = "Start"

    side: Side | None = None
    at_once: bool = False  # as the fight before it was
    enemy: Annotated[str, Box("Against whom?", "19 giant rats home", 2000, is_drafted=True)] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        record = await _ended_battle(ctx)
        ours = await _survivors(ctx, record, self.side)
        company = await ctx.read(company_for, self.enemy)
        enemy = await ctx.read_out(partial(read_side, company=company), self.enemy, bestiary(), reading=reading)
        scenario = typed_scenario(fight_on(d6_battle(record), ours, enemy), record.server.house_rules)
        auto = self.at_once and has_no_players(scenario.battle)
        await begin_as_read(ctx, self, reading, scenario, StartOptions(follows=record), auto=auto)


async def _survivors(ctx: Ctx, record: Record, side: int | None) -> d6.Side:
    """As they are now."""
    last = d6_battle(record)
    characters = await ctx.read(aftermath.fighting_on, record)
    bands, kept = await ctx.read(bands_after, record)
    return fighting_on(last, side, characters, bands, kept)


# T&T


@tap("next-fight")
async def ask_for_monsters(ctx: Ctx) -> None:
    tnt_battle(await _ended_battle(ctx))
    await NextFight().open(ctx)


class NextFight(PastedForm, verb="next-fight-form", title="The next fight"):
    accept = "Start"

    side: Side | None = None
    enemy: Annotated[str, Box("Against whom?", "2 wolves MR 8", 2000, is_drafted=True)] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        record = await _ended_battle(ctx)
        last = tnt_battle(record)
        company = await _delvers(ctx, record, self.side, await ctx.read(company_for, self.enemy))
        down = _down_on_loan(company)
        company = replace(company, party=tuple(one for one in company.party if one not in down))
        battle = await ctx.read_out(read_typed_sides, (PARTY, self.enemy), "tnt", company, reading=reading)
        assert isinstance(battle, tnt.Battle)
        battle = with_fighters(battle, fighters_of(down, 0)) if down else battle
        house_rules = await house_rules_here(ctx, {STANDARD_COMBAT: last.house.standard_combat})
        await begin_as_read(ctx, self, reading, typed_scenario(battle, house_rules), StartOptions(follows=record))


async def _delvers(ctx: Ctx, record: Record, side: int | None, here: Company) -> Company:
    """The party, if it fought, with any others who stood beside it. Each comes as it is now."""
    last = tnt_battle(record)
    entrants = await ctx.read(aftermath.fighting_on, record)
    members = {entrant.sheet_id for entrant in here.party}
    if side is None and here.party_name and not here.party_barred and members & record.sheet_ids:
        sides = {fighter.side for fighter in last.fighters if fighter.sheet_id in members}
        beside = {f.name for f in last.fighters if f.side in sides and f.sheet_id not in members}
        return replace(here, party=(*here.party, *(one for one in entrants if one.fought_as in beside)))
    characters = [one for one in last.fighters if not one.secret and (one.fled or not one.gone)]
    sides = {fighter.side for fighter in characters} if side is None else {side}
    if len(sides) > 1:
        raise Ambiguous(f"Who fights on? Name the side, like /battle next enemy: goblin MR 9 side: {last.sides[0]}.")
    ours = [fighter for fighter in characters if fighter.side in sides]
    entrants = [one for one in entrants if one.fought_as in {f.name for f in ours}]
    if not entrants:
        raise Illegal(
            "No character is left to fight on. Start afresh, like /battle start fight: party vs 3 goblins MR 6",
            offer=Offer.NEW_FIGHT,
        )
    return Company(party_name=last.sides[ours[0].side], party=tuple(entrants))


def _down_on_loan(company: Company) -> list[Entrant]:
    """They come along as they are, since only a battle keeps them. If nobody stands, the fight is refused instead."""
    down = [one for one in company.party if why_left_out(one.character, "tnt")]
    return [one for one in down if one.sheet_id is None] if len(down) < len(company.party) else []
