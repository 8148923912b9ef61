"""The next T&T fight: for the party, or else for the last battle's survivors."""

from dataclasses import replace

from bot.battle.model import Record
from bot.battle.scenarios import read_typed_sides, typed_scenario
from bot.battle_runner import StartOptions
from bot.campaign import aftermath
from bot.games.common import find_group
from bot.games.tnt import seats
from bot.games.tnt.combat import STANDARD_COMBAT
from cogs.fight.next_fight import Following
from cogs.fight.opening import begin_pasted
from cogs.kit import forms
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import company_here, house_rules_here
from cogs.kit.pasting import pasted
from cogs.tnt.fighter import tnt_battle
from cogs.ui.components import ComponentId, any_round, on_component
from rules.errors import Ambiguous, Illegal
from rules.notation.saved_characters import PARTY, Company
from rules.party import Entrant, fighters_of, why_left_out, with_fighters
from rules.tnt import Battle


class TntFollowing(Following):
    @on_component("next-fight")
    async def ask_for_monsters(self, ctx: Ctx, component: ComponentId) -> None:
        record = await self.ended_battle(ctx, component.ref)
        tnt_battle(record)
        await forms.show(ctx, any_round(record, "next-fight-form"))

    @on_component("next-fight-form")
    async def next_fight_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        """Its argument is the side that fights on, if the GM has named one."""
        async with pasted(ctx, component) as paste:
            record = await self.ended_battle(ctx, component.ref)
            last = tnt_battle(record)
            side = paste.form.numbers(1)[0] if paste.form.argument else None
            enemy = paste.form.typed("enemy")
            company = await company_here(ctx, enemy)
            company = await self._fighting_on(ctx, record, last, side, company)
            down = _down_on_loan(company)
            company = replace(company, party=tuple(one for one in company.party if one not in down))
            battle = await ctx.read_out(read_typed_sides, (PARTY, enemy), "tnt", company, reading=paste.reading)
            assert isinstance(battle, Battle)
            battle = with_fighters(battle, fighters_of(down, 0)) if down else battle
            house_rules = await house_rules_here(ctx, {STANDARD_COMBAT: last.house.standard_combat})
            scenario = typed_scenario(battle, house_rules)
            await begin_pasted(paste, scenario, StartOptions(follows=record))

    async def follow(self, ctx: Ctx, record: Record, enemy: str, side: str | None) -> None:
        if not isinstance(record.state, Battle):
            await super().follow(ctx, record, enemy, side)
            return
        picked = () if side is None else (find_group(seats.groups(record.state), side).number,)
        form = replace(any_round(record, "next-fight-form", *picked), fields={"enemy": enemy})
        await self.next_fight_from_form(ctx, form)

    async def _fighting_on(self, ctx: Ctx, record: Record, last: Battle, side: int | None, here: Company) -> Company:
        """The party, if it fought, with any others who stood beside it. Each comes as it is now."""
        entrants = await ctx.read(aftermath.fighting_on, record)
        members = {entrant.sheet_id for entrant in here.party}
        if side is None and here.party_name and not here.party_barred and members & record.sheet_ids:
            sides = {fighter.side for fighter in last.fighters if fighter.sheet_id in members}
            beside = {f.name for f in last.fighters if f.side in sides and f.sheet_id not in members}
            return replace(here, party=(*here.party, *(one for one in entrants if one.fought_as in beside)))
        characters = [fighter for fighter in last.fighters if not fighter.secret and not fighter.gone]
        sides = {fighter.side for fighter in characters} if side is None else {side}
        if len(sides) > 1:
            raise Ambiguous(
                f"Who fights on? Name the side, like /battle next enemy: goblin MR 9 side: {last.sides[0]}."
            )
        ours = [fighter for fighter in characters if fighter.side in sides]
        entrants = [one for one in entrants if one.fought_as in {f.name for f in ours}]
        if not entrants:
            raise Illegal(
                "No character is left to fight on. Start afresh, like /battle start fight: party vs 3 goblins MR 6"
            )
        return Company(party_name=last.sides[ours[0].side], party=tuple(entrants))


def _down_on_loan(company: Company) -> list[Entrant]:
    """They come along as they are, since only a battle keeps them. If nobody stands, the fight is refused instead."""
    down = [one for one in company.party if why_left_out(one.character, "tnt")]
    return [one for one in down if one.sheet_id is None] if len(down) < len(company.party) else []
