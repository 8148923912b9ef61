"""What a campaign stores as JSON."""

from bot.battle.events import AmountRolled
from bot.campaign.events import Event, PlainEvent, Played, RollsMade
from bot.campaign.rights import PartySettings
from bot.codec import Codec, by_kind
from bot.games.registry import GAMES
from rules.campaign.bands import Band
from rules.campaign.goods import Goods
from rules.characters import Character

_GAME_EVENT = by_kind(AmountRolled, *(game.event_type for game in GAMES.values()))
_EVENT = by_kind(PlainEvent, Played[_GAME_EVENT], RollsMade[_GAME_EVENT])  # type: ignore[valid-type]


EVENT = Codec[Event]("campaign entry", _EVENT)
CHARACTER = Codec[Character]("character", Character)
BAND = Codec[Band]("band", Band)
PURSE = Codec[Goods]("purse", Goods)
SETTINGS = Codec[PartySettings]("party's settings", PartySettings)
