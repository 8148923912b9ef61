"""`/library`: a user's own monsters and gear."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

import discord
from discord import app_commands

from bot.campaign.library import (
    EMPTY,
    add_entries,
    library_rows,
    read_library,
    read_typed_line,
    remove_entry,
    titles,
    write_library,
)
from bot.storage.library import LibraryRow
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.kit import autocomplete
from cogs.kit.attachments import text_of
from cogs.kit.commands import LIBRARY, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box
from cogs.kit.pasting import PastedForm
from cogs.ui.posts import Post, clip, kept_embed, one_embed, text_file
from rules.errors import Ambiguous, Invalid
from rules.names import counted
from rules.notation.reading import Reading

_SHOWN = 200  # characters of an entry in a list
_ENTRIES = Box(
    "One a line, or a pasted stat block",
    "snark HD 3\ncave troll MR 60, club 4D, armor 6\nzweihander 6D+2\ndragon scale 14 hits",
    4000,
    is_verbatim=True,
    is_drafted=True,
)


@autocomplete.completer
async def _entries(ctx: Ctx) -> list[str]:
    return titles(await ctx.read(library_rows))


@command(LIBRARY)
async def add(ctx: Ctx, entry: str | None = None, file: discord.Attachment | None = None) -> None:
    """Teach me a monster, weapon, armour, spell or item. With no entry or file, opens a form.

    Args:
        entry: Like: snark HD 3, or cave troll MR 60, or zweihander 6D+2, or dragon scale 14 hits
        file: One entry a line, or as /library export gives it
    """
    if entry is not None and file is not None:
        raise Ambiguous("Give an entry or a file, not both. Like entry: snark HD 3")
    if entry is not None:
        await _OneEntry(entries=entry).send(ctx)
    elif file is not None:
        await _File(entries=await text_of(ctx, file)).send(ctx)
    else:
        await NewEntries().open(ctx)


class NewEntries(PastedForm, verb="library-form", title="Add to your library"):
    accept = "Add"

    entries: Annotated[str, _ENTRIES] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        rows = await self.rows(ctx, reading)
        replaced = await ctx.commit(add_entries, rows)
        before = [DISCORD.bold("In place of"), *map(_line, replaced)] if replaced else []
        title = f"Saved {counted(len(rows), 'entry', 'entries')}"
        await ctx.reply.private(_post(title, paragraphs(_lines(rows), before)))
        await self.read_back(ctx, reading, ())

    async def rows(self, ctx: Ctx, reading: Reading) -> list[LibraryRow]:
        return await ctx.read_out(read_library, self.entries.encode(), reading=reading)


class _OneEntry(NewEntries):
    async def rows(self, ctx: Ctx, reading: Reading) -> list[LibraryRow]:
        return [await ctx.read_out(read_typed_line, self.entries, reading=reading)]


class _File(NewEntries):
    drafts = False


@command(LIBRARY, "list")
async def list_all(ctx: Ctx) -> None:
    """List your own monsters and gear on this server."""
    lines = _lines(await ctx.read(library_rows)) or [EMPTY]
    await ctx.reply.private(_post("Your library", lines))


@command(LIBRARY)
@app_commands.autocomplete(entry=_entries)
async def remove(ctx: Ctx, entry: str) -> None:
    """Take an entry out of your library. Battles that have used it keep their copy.

    Args:
        entry: Its name
    """
    row = await ctx.commit(remove_entry, entry)
    words = "Removed. /library add brings it back from this text."
    await ctx.reply.private(Post([kept_embed(row.kind, row.text)], words))


@command(LIBRARY)
async def export(ctx: Ctx) -> None:
    """Get your library as a file, which /library add takes."""
    rows = await ctx.read(library_rows)
    if not rows:
        raise Invalid(EMPTY)
    text = await ctx.work_long(write_library, rows)
    await ctx.reply.private(Post(files=[text_file("library.yaml", text)]))


def _post(title: str, lines: list[str]) -> Post:
    embed, _ = one_embed(Passage(title, lines, "status"), more="/library export has them all.")
    return Post([embed])


def _lines(rows: Sequence[LibraryRow]) -> list[str]:
    by_kind = groupby(sorted(rows), key=lambda row: row.kind)
    return paragraphs(*([DISCORD.bold(kind), *map(_line, group)] for kind, group in by_kind))


def _line(row: LibraryRow) -> str:
    return clip(DISCORD.text(row.text.replace("\n", "; ")), _SHOWN)
