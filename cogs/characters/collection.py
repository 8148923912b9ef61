"""The characters that a user has on this server: making, listing, importing, exporting and deleting them."""

from typing import Annotated, Literal

import discord
from discord import app_commands

from bot.campaign import access
from bot.campaign.characters import add_character, add_characters, choose_character, remove_character
from bot.campaign.files import read_characters, write_characters
from bot.games.registry import GAMES
from bot.text.markup import DISCORD, Passage, escape, facts
from cogs.characters.rolling_up import new_name, rolled_post
from cogs.characters.sheets import open_by_id, sheet_post, with_read_back
from cogs.kit import autocomplete
from cogs.kit.attachments import download, uploaded
from cogs.kit.commands import CHARACTER, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.pasting import SheetForm, reading_for
from cogs.kit.taps import tap
from cogs.ui.components import button
from cogs.ui.posts import CONTENT, Post, clip, post_of, text_file
from rules import names
from rules.notation.reading import Reading
from rules.rolling_up import roll_up


@command(CHARACTER)
async def create(ctx: Ctx, line: str | None = None) -> None:
    """Save a T&T character or a d6 hero. With no line, opens a form.

    Args:
        line: Like: Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail
    """
    await (NewSheet(sheet=line).send(ctx) if line else NewSheet().open(ctx))


@tap("new-sheet")
async def ask_for_sheet(ctx: Ctx) -> None:
    await NewSheet().open(ctx)


class NewSheet(SheetForm, verb="sheet-form"):
    async def use(self, ctx: Ctx, reading: Reading) -> None:
        saved = await ctx.commit(add_character, await self.character(ctx, reading))
        await ctx.reply.panel(with_read_back(sheet_post(saved.character, "Saved."), reading, saved.id))


@command(CHARACTER)
@app_commands.rename(calling="type")
async def roll(
    ctx: Ctx,
    name: str | None = None,
    calling: Literal["warrior", "wizard", "rogue"] | None = None,
    kindred: Literal["human", "dwarf", "elf", "hobb", "leprechaun", "fairy"] = "human",
) -> None:
    """T&T: roll up a new character, with starting gear.

    Args:
        name: Left out, your own
        calling: Left out, the one that suits the dice
        kindred: Left out, a human
    """
    rolled = roll_up(name or await new_name(ctx), calling, kindred, ctx.bot.runner.dice)
    saved = await ctx.commit(add_character, rolled.character)
    post = rolled_post(rolled, f"{DISCORD.bold(DISCORD.name(saved.name))} is saved.")
    post.controls = [button("Sheet", open_by_id.link(saved.id))]
    await ctx.reply.announce(post)


@command(CHARACTER, "list")
async def list_all(ctx: Ctx) -> None:
    """List your characters on this server."""
    owned = await ctx.read(access.played_by)
    lines = []
    for saved in owned:
        character = saved.character
        games = [game.title for game in GAMES.values() if game.fits(character)]
        mark = "dead" if character.dead else "hireling" if saved.hireling else "in use" if saved is owned[0] else ""
        lines.append(facts(DISCORD.name(character.name), *sorted(games), mark))
    lines = lines or ["None yet. Try /character create."]
    await ctx.reply.private(post_of(Passage("Your characters", lines, "status")))


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.sheets)
async def use(ctx: Ctx, name: str) -> None:
    """Choose the character that Join brings, and that commands mean when you name none.

    Args:
        name: One of yours
    """
    saved = await ctx.commit(choose_character, name)
    await ctx.reply.private(sheet_post(saved.character, "Now in use."))


@command(CHARACTER, "import")
async def import_file(ctx: Ctx, file: discord.Attachment, replace: bool = False) -> None:
    """Save the characters in a file.

    Args:
        file: As /character export gives it
        replace: Replace any of yours with the same name
    """
    await _import(ctx, await download(file), replace=replace)


@tap("import")
async def ask_for_file(ctx: Ctx) -> None:
    await ImportFile().open(ctx)


class ImportFile(Form, verb="import-form", title="Import characters"):
    file: Annotated[str, Box("A file of sheets", is_upload=True)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await _import(ctx, await uploaded(ctx), replace=False)


async def _import(ctx: Ctx, data: bytes, *, replace: bool) -> None:
    reading = await reading_for(ctx)
    found = await ctx.read_out(read_characters, data, reading=reading)
    added = await ctx.commit(add_characters, found, overwrite=replace)
    words = clip(escape(f"Saved {names.listed([character.name for character in found])}."), CONTENT)
    only = added[0].sheets[0].id if len(found) == 1 else None
    await ctx.reply.private(with_read_back(Post(content=words), reading, only))
    for entry in added:
        await ctx.outbox.publish(entry)


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.sheets)
async def export(ctx: Ctx, name: str | None = None) -> None:
    """Get your characters as a file.

    Args:
        name: Left out, all of them
    """
    owned = await ctx.read(access.played_by)
    chosen = [access.pick(owned, name)] if name or not owned else owned[::-1]  # so that an import keeps the one in use
    text = await ctx.work_long(write_characters, [saved.character for saved in chosen])
    await ctx.reply.private(Post(files=[text_file("characters.yaml", text)]))


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.sheets)
async def delete(ctx: Ctx, name: str) -> None:
    """Delete a character. You get its file, in case you change your mind.

    Args:
        name: Its whole name
    """
    saved, entry = await ctx.commit(remove_character, name)
    words = f"Deleted {DISCORD.name(saved.name)}. /character import brings it back from this file."
    file = text_file("characters.yaml", write_characters([saved.character]))
    await ctx.reply.private(Post(content=words, files=[file]))
    if entry:
        await ctx.outbox.publish(entry)
