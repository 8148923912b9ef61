"""Files that come with a command or a form."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

import discord

from bot.files.yaml_tree import check_size, decode
from cogs.kit.ctx import Ctx
from cogs.ui.discord_errors import UNREACHABLE
from rules.errors import Invalid


async def download(file: discord.Attachment) -> bytes:
    return await _fetched(file.size, file.read)


async def text_of(ctx: Ctx, file: discord.Attachment) -> str:
    return await ctx.work_out(decode, await download(file))


async def uploaded(ctx: Ctx) -> bytes:
    """The one file of a form."""
    resolved = cast("dict[str, Any]", ctx.interaction.data).get("resolved", {}).get("attachments", {})
    if len(resolved) != 1:
        raise Invalid("Attach one file, like fight.yaml.")
    [file] = resolved.values()
    return await _fetched(file["size"], partial(ctx.bot.http.get_from_cdn, file["url"]))


async def _fetched(size: int, read: Callable[[], Awaitable[bytes]]) -> bytes:
    check_size(size)
    try:
        return await read()
    except UNREACHABLE:
        raise Invalid("Discord would not give me that file. Attach it again.") from None
