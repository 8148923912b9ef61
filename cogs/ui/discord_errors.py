"""Discord's errors, sorted by what can be done about them."""

from enum import Enum, auto

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # all that a request can raise

UNKNOWN_CHANNEL = 10003
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
DIRECT_MESSAGES_CLOSED = (50007, 50278)

# The channel is closed to the bot until someone does this.
_ADVICE = {
    UNKNOWN_CHANNEL: "The channel is gone.",
    MISSING_ACCESS: "I cannot get into the channel. Give me View Channel, and in a voice channel Connect. "
    "In a private thread, mention me.",
    MISSING_PERMISSIONS: "I may not post in the channel. Ask a server manager to let me.",
    **dict.fromkeys((50083, 160005), "The thread is archived or locked. Ask a moderator to open it."),
    **dict.fromkeys((40058, 50008, 50024), "That kind of channel takes no posts."),
    **dict.fromkeys(
        DIRECT_MESSAGES_CLOSED,
        "Discord does not let me message you. Join a server that I am on, and allow direct messages in its "
        "Privacy Settings. Unblock me if you have blocked me.",
    ),
}
# These pass by themselves, though their status may be a refusal's: limits on pace, and faults on Discord's side.
_PASSING = (20016, 20022, 20028, 20029, 30046, 40003, 40004, 40006, 40043, 40060, 40062, 40094, 40333)
_REFUSALS = (400, 403, 413)  # statuses


class Remedy(Enum):
    TRY_AGAIN = auto()
    SEND_LESS = auto()
    TELL_THE_GM = auto()


def remedy(error: Exception) -> Remedy:
    """A refusal that is not listed is taken to be of what was sent, so that a new code cannot stall a battle.

    Among those are limited uploads (400001), a file too large (40005, 50045), a malformed message (50035, or no
    code), and one that AutoMod or the filter of links has blocked (200000, 200001, 240000).
    """
    if not isinstance(error, discord.HTTPException):
        return Remedy.TRY_AGAIN
    if error.code in _ADVICE:
        return Remedy.TELL_THE_GM
    is_from_a_proxy = error.status == 403 and not error.code
    if error.status in _REFUSALS and not is_from_a_proxy and error.code not in _PASSING:
        return Remedy.SEND_LESS
    return Remedy.TRY_AGAIN


def is_channel_gone(error: Exception) -> bool:
    return isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL


def advice(error: Exception) -> str:
    """What a GM can do about it, if anything."""
    return _ADVICE.get(error.code, "") if isinstance(error, discord.HTTPException) else ""
