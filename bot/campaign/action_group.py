"""Playing several of a game's actions as one: in a running battle, or in a camp that lasts one command."""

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
from rules.dice import Dice


class ActionGroup:
    """They make one transition, so that in a battle one undo takes them all back."""

    def __init__(self, transition: Transition, user_id: int, dice: Dice) -> None:
        self.transition = transition
        self._user_id = user_id
        self._dice = dice

    @property
    def record(self) -> Record:
        return self.transition.record

    def play(self, asked: Asked) -> Sequence[Tagged]:
        """Do it on the GM's authority, and give its events."""
        gm = Caller(self.record.setup.gm, is_gm=True, hidden=False)
        action = resolve(self.record, gm, asked, self._dice)
        earlier = len(self.transition.events)
        self.transition.act(action, self._user_id)
        return self.happened(earlier)

    def happened(self, start: int = 0) -> tuple[Tagged, ...]:
        """The game's own events and the dice of any amount, without the pings and notices of a battle."""
        events = self.transition.events[start:]
        return tuple(event for event in events if isinstance(event, AmountRolled) or not isinstance(event, TableEvent))


async def pitch_camp(tx: Transaction, state: GameState, gms: Sequence[int]) -> ActionGroup:
    """A camp is a battle with no enemy that is never stored, so that the rules between fights are a fight's."""
    server = await journal.server_settings(tx)
    record = Record(
        id=0,
        guild_id=tx.actor.guild_id,
        channel_id=tx.actor.channel_id,
        state=state,
        setup=Setup(gm=NOBODY, auto_close=False),
        server=replace(server, gm_role=None),  # that role gives no right to a party's sheets
    ).run_by(gms)
    transition = Transition(record, tx.actor.now, tx.dice)
    await look_up_arrivals(tx, transition)
    return ActionGroup(transition, tx.actor.user_id, tx.dice)


def sheets_after(camps: Sequence[ActionGroup], members: Sequence[Saved], *, earn_ap: bool) -> list[SheetChange]:
    """The members as these camps have left them."""
    changes = []
    for member in members:
        character = member.character
        for group in camps:
            done = group.record.sheet_changes.get(member.id, SheetChanges())
            character = apply_changes(character, done if earn_ap else replace(done, ap=0))
        changes.append(SheetChange(member.id, member.character, character))
    return changes
