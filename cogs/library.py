"""`/library`: a user's own monsters and gear."""

from collections.abc import Sequence
from itertools import groupby

import discord
from discord import app_commands
from discord.ext import commands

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
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import text_of
from cogs.kit.pasting import Paste, pasted
from cogs.ui.components import ComponentId, on_component
from cogs.ui.posts import Post, clip, one_embed, text_file
from rules.errors import Ambiguous, Invalid
from rules.names import counted

_SHOWN = 200  # characters of an entry in a list


@autocomplete.completer
async def _entries(ctx: Ctx) -> list[str]:
    return titles(await ctx.read(library_rows))


class LibraryCommands(BaseCog, commands.GroupCog, group_name="library"):
    """Your own monsters and gear"""

    @command()
    async def add(self, ctx: Ctx, entry: str | None = None, file: discord.Attachment | None = None) -> None:
        """Teach me a monster, weapon, armour, spell or item. With no entry or file, opens a form.

        Args:
            entry: Like: snark HD 3, or cave troll MR 60, or zweihander 6D+2, or dragon scale 14 hits
            file: One entry a line, or as /library export gives it
        """
        if entry is not None and file is not None:
            raise Ambiguous("Give an entry or a file, not both. Like entry: snark HD 3")
        if entry is not None:
            async with pasted(ctx, ComponentId("library-form", fields={"entries": entry}), asks=False) as paste:
                await self._add(paste, [await ctx.read_out(read_typed_line, entry, reading=paste.reading)])
        elif file is not None:
            text = await text_of(ctx, file)
            await self.add_from_form(ctx, ComponentId("library-form", fields={"entries": text}), is_file=True)
        else:
            await forms.show(ctx, ComponentId("library-form"))

    @on_component("library-form")
    async def add_from_form(self, ctx: Ctx, component: ComponentId, *, is_file: bool = False) -> None:
        async with pasted(ctx, component, asks=False, is_file=is_file) as paste:
            data = paste.form.fields.get("entries", "").encode()
            await self._add(paste, await ctx.read_out(read_library, data, reading=paste.reading))

    @command(name="list")
    async def list_all(self, ctx: Ctx) -> None:
        """List your own monsters and gear on this server."""
        lines = _lines(await ctx.read(library_rows)) or [EMPTY]
        await ctx.reply.private(_post("Your library", lines))

    @command()
    @app_commands.autocomplete(entry=_entries)
    async def remove(self, ctx: Ctx, entry: str) -> None:
        """Take an entry out of your library. Battles that have used it keep their copy.

        Args:
            entry: Its name
        """
        row = await ctx.commit(remove_entry, entry)
        words = "Removed. /library add brings it back from this text."
        await ctx.reply.private(Post([forms.kept_embed(row.kind, row.text)], words))

    @command()
    async def export(self, ctx: Ctx) -> None:
        """Get your library as a file, which /library add takes."""
        rows = await ctx.read(library_rows)
        if not rows:
            raise Invalid(EMPTY)
        text = await ctx.work_long(write_library, rows)
        await ctx.reply.private(Post(files=[text_file("library.yaml", text)]))

    async def _add(self, paste: Paste, rows: list[LibraryRow]) -> None:
        replaced = await paste.ctx.commit(add_entries, rows)
        before = [DISCORD.bold("In place of"), *map(_line, replaced)] if replaced else []
        title = f"Saved {counted(len(rows), 'entry', 'entries')}"
        await paste.ctx.reply.private(_post(title, paragraphs(_lines(rows), before)))
        await paste.read_back(())


def _post(title: str, lines: list[str]) -> Post:
    embed, _ = one_embed(Passage(title, lines, "status"), more="/library export has them all.")
    return Post([embed])


def _lines(rows: Sequence[LibraryRow]) -> list[str]:
    by_kind = groupby(sorted(rows), key=lambda row: row.kind)
    return paragraphs(*([DISCORD.bold(kind), *map(_line, group)] for kind, group in by_kind))


def _line(row: LibraryRow) -> str:
    return clip(DISCORD.text(row.text.replace("\n", "; ")), _SHOWN)
