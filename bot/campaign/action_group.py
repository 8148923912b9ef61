"""A camp, which lasts one command."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle import journal
from bot.battle.events import AmountRolled, TableEvent
from bot.battle.model import Record, Setup
from bot.battle.playing import look_up_arrivals
from bot.battle.resolving import Asked, resolve
from bot.battle.transition import Transition
from bot.campaign.entries import SheetChange
from bot.campaign.rights import Saved
from bot.games.game import Caller, GameState, Tagged
from bot.runner import Transaction
from bot.storage.owners import NOBODY
from rules.characters import SheetChanges, apply_changes


async def pitch_camp(tx: Transaction, state: GameState, gms: Sequence[int]) -> Transition:
    """A camp is a battle with no enemy that is never stored, so that the rules between fights are a fight's."""
    server = replace(await journal.server_settings(tx), gm_role=None)  # that role gives no right to a party's sheets
    record = Record(0, tx.actor.guild_id, tx.actor.channel_id, state, Setup(gm=NOBODY, auto_close=False), server)
    camp = Transition(record.run_by(gms), tx.actor.now, tx.dice)
    await look_up_arrivals(tx, camp)
    return camp


def act_in(tx: Transaction, camp: Transition, asked: Asked, *, as_gm: bool = True) -> tuple[Tagged, ...]:
    """Gives the game's own events and the dice of any amount, without the pings and notices of a battle."""
    caller = Caller(camp.record.setup.gm, is_gm=as_gm, hidden=False)
    camp.act(resolve(camp.record, caller, asked, tx.dice), tx.actor.user_id)
    return tuple(one for one in camp.events if isinstance(one, AmountRolled) or not isinstance(one, TableEvent))


def sheets_after(camps: Sequence[Transition], members: Sequence[Saved], *, earn_ap: bool) -> list[SheetChange]:
    """The members as these camps have left them."""
    changes = []
    for member in members:
        character = member.character
        for camp in camps:
            done = camp.record.sheet_changes.get(member.id, SheetChanges())
            character = apply_changes(character, done if earn_ap else replace(done, ap=0))
        changes.append(SheetChange(member.id, member.character, character))
    return changes
