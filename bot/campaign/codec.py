"""What a campaign stores as JSON."""

from bot.battle.events import AmountRolled
from bot.campaign.events import Event, PlainEvent, Played, RollsMade
from bot.campaign.rights import PartySettings
from bot.codec import Codec, by_kind
from bot.games.registry import SYSTEMS
from rules.campaign.bands import Band
from rules.campaign.goods import Goods
from rules.characters import Character


def _event_shape() -> object:
    game_event = by_kind(AmountRolled, *(system.types.event for system in SYSTEMS.values()))
    return by_kind(PlainEvent, Played[game_event], RollsMade[game_event])  # type: ignore[valid-type]


EVENT = Codec[Event]("campaign entry", _event_shape)
CHARACTER = Codec[Character]("character", lambda: Character)
BAND = Codec[Band]("band", lambda: Band)
PURSE = Codec[Goods]("purse", lambda: Goods)
SETTINGS = Codec[PartySettings]("party's settings", lambda: PartySettings)
