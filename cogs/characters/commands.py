"""`/character`: a user's saved characters on this server."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.battle.model import BattleRef, Record
from bot.battle.resolving import Move
from bot.campaign import access
from bot.campaign.access import Which, pick
from bot.campaign.characters import (
    add_character,
    add_characters,
    battles_of,
    change_character,
    choose_character,
    history_of,
    keep_character,
    read_characters,
    remove_character,
    rest_character,
    rewrite_character,
    sheet_version,
    write_characters,
)
from bot.campaign.entries import Entry
from bot.campaign.rights import Saved
from bot.campaign.text import capitalised, title
from bot.campaign.undo import last_of_sheet, take_back_from_sheet
from bot.games.game import Game
from bot.games.registry import GAMES
from bot.text.markup import DISCORD, Passage, escape, facts
from cogs.characters.sheets import change_post, history_post, pending_lines, sheet_post, undo_offer, with_read_back
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import character_from, download, uploaded
from cogs.kit.pasting import pasted, reading_for
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, lasting_id, marked_name, on_component
from cogs.ui.posts import CONTENT, Post, clip, post_of, text_file
from rules import characters, names
from rules.characters import Character
from rules.notation.goods import read_edit
from rules.notation.options import read_portrait
from rules.notation.reading import Reading
from rules.notation.sheets import write_character


class Characters(BaseCog, commands.GroupCog, group_name="character"):
    """Your saved characters"""

    @command()
    async def create(self, ctx: Ctx, line: str | None = None) -> None:
        """Save a T&T character or a d6 hero. With no line, opens a form.

        Args:
            line: Like: Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail
        """
        if line is None:
            await forms.show(ctx, ComponentId("sheet-form"))
        else:
            await self.save_from_form(ctx, ComponentId("sheet-form", fields={"sheet": line}))

    @on_component("sheet-form", "edit-form")
    async def save_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component, asks=False) as paste:
            reading = paste.reading
            character = await character_from(paste)
            if component.verb == "sheet-form":
                saved = await ctx.commit(add_character, character)
                await _show(ctx, saved, "Saved.", reading)
            else:
                sheet_id, version = paste.form.numbers(2)
                changed = await ctx.commit(rewrite_character, sheet_id, character, version)
                await self._show_change(ctx, *changed, "Changed.", reading)

    @on_component("edit-sheet")
    async def press_edit(self, ctx: Ctx, component: ComponentId) -> None:
        await self._open_sheet(ctx, *component.numbers(1))

    @command()
    @app_commands.autocomplete(name=party_autocomplete.in_reach)
    async def show(self, ctx: Ctx, name: str | None = None, public: bool = False) -> None:
        """Show a sheet, with its CA, adds and armour worked out.

        Args:
            name: Left out, the one in use
            public: Show everyone
        """
        saved = await ctx.read(access.find, name)
        post = sheet_post(
            saved.character,
            more=pending_lines(saved, await ctx.read(battles_of, saved)),
        )
        await (ctx.reply.announce if public else ctx.reply.private)(post)

    @command()
    @app_commands.autocomplete(name=party_autocomplete.in_reach)
    async def edit(
        self,
        ctx: Ctx,
        name: str | None = None,
        changes: str | None = None,
        rename: str | None = None,
        portrait: str | None = None,
    ) -> None:
        """Change a sheet. With no changes, opens it in a form.

        Args:
            name: Left out, the one in use
            changes: Like: level 3, ST 23, CON 9/14, gold -20, items: -1 torch
            rename: A new name
            portrait: A picture's https address, shown beside their words; or none
        """
        if changes is None and rename is None and portrait is None:
            await self._open_sheet(ctx, name)
            return
        reading = await reading_for(ctx)

        def change(character: Character) -> Character:
            character = read_edit(changes, character, reading) if changes else character
            character = character if portrait is None else replace(character, portrait=read_portrait(portrait))
            return characters.renamed(character, names.clean(rename)) if rename else character

        changed = await ctx.commit(change_character, name, "edit", change)
        await self._show_change(ctx, *changed, "Changed.", reading)

    @command(name="list")
    async def list_all(self, ctx: Ctx) -> None:
        """List your characters on this server."""
        owned = await ctx.read(access.played_by)
        lines = []
        for saved in owned:
            character = saved.character
            systems = [game.title for game in GAMES.values() if game.fits(character)]
            mark = "dead" if character.dead else "hireling" if saved.hireling else "in use" if saved is owned[0] else ""
            lines.append(facts(DISCORD.name(character.name), *sorted(systems), mark))
        await ctx.reply.private(
            post_of(Passage("Your characters", lines or ["None yet. Try /character create."], "status"))
        )

    @command()
    @app_commands.autocomplete(name=autocomplete.sheets)
    async def use(self, ctx: Ctx, name: str) -> None:
        """Choose the character that Join brings, and that commands mean when you name none.

        Args:
            name: One of yours
        """
        await _show(ctx, await ctx.commit(choose_character, name), "Now in use.")

    @command()
    @app_commands.autocomplete(name=party_autocomplete.in_reach)
    async def rest(self, ctx: Ctx, name: str | None = None, repair: bool = False) -> None:
        """Restore CON, WIZ and hit points. Armour stays worn unless you repair it.

        Args:
            name: Left out, the one in use
            repair: Mend the armour too
        """
        changed = await ctx.commit(rest_character, name, repair=repair)
        await self._show_change(ctx, *changed, "Rested.")

    @command(name="import")
    async def import_file(self, ctx: Ctx, file: discord.Attachment, replace: bool = False) -> None:
        """Save the characters in a file.

        Args:
            file: As /character export gives it
            replace: Replace any of yours with the same name
        """
        await self._import(ctx, await download(file), replace=replace)

    @on_component("import-form")
    async def import_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        await self._import(ctx, await uploaded(ctx), replace=False)

    async def _import(self, ctx: Ctx, data: bytes, *, replace: bool) -> None:
        reading = await reading_for(ctx)
        found = await ctx.read_out(read_characters, data, reading=reading)
        added = await ctx.commit(add_characters, found, overwrite=replace)
        words = clip(escape(f"Saved {names.listed([character.name for character in found])}."), CONTENT)
        only = added[0].sheets[0].id if len(found) == 1 else None
        await ctx.reply.private(with_read_back(Post(content=words), reading, only))
        for entry in added:
            await ctx.outbox.publish(entry)

    @command()
    @app_commands.autocomplete(name=autocomplete.sheets)
    async def export(self, ctx: Ctx, name: str | None = None) -> None:
        """Get your characters as a file.

        Args:
            name: Left out, all of them
        """
        owned = await ctx.read(access.played_by)
        chosen = [pick(owned, name)] if name or not owned else owned[::-1]  # so that an import keeps the one in use
        text = await ctx.work_long(write_characters, [saved.character for saved in chosen])
        await ctx.reply.private(Post(files=[text_file("characters.yaml", text)]))

    @command()
    @app_commands.autocomplete(name=autocomplete.sheets)
    async def delete(self, ctx: Ctx, name: str) -> None:
        """Delete a character. You get its file, in case you change your mind.

        Args:
            name: Its whole name
        """
        saved, entry = await ctx.commit(remove_character, name)
        character = saved.character
        words = f"Deleted {DISCORD.name(character.name)}. /character import brings it back from this file."
        await ctx.reply.private(
            Post(content=words, files=[text_file("characters.yaml", write_characters([character]))])
        )
        if entry:
            await ctx.outbox.publish(entry)

    @command()
    @app_commands.autocomplete(name=party_autocomplete.in_reach)
    async def history(self, ctx: Ctx, name: str | None = None) -> None:
        """See who changed a sheet, when and why.

        Args:
            name: Left out, the one in use
        """
        saved = await ctx.read(access.find, name)
        history = await ctx.read(history_of, saved)
        await ctx.reply.private(history_post(saved, history, ctx.user.id))

    @command()
    @app_commands.autocomplete(name=party_autocomplete.in_reach)
    async def undo(self, ctx: Ctx, name: str | None = None) -> None:
        """Take back the last change to a sheet. It asks first if that was someone else's, or reached others.

        Args:
            name: Left out, the one in use
        """
        saved, step = await ctx.read(last_of_sheet, name)
        confirm = lasting_id("take-back", saved.id, step.change_ids[0])
        if len(step.change_ids) == 1 and (step.entry.row.actor_id == ctx.user.id or not saved.in_party):
            await self.press_take_back(ctx, confirm)
        else:
            await ctx.reply.private(undo_offer(step.entry, ctx.user.id, confirm, secrets=False))

    @on_component("take-back")
    async def press_take_back(self, ctx: Ctx, component: ComponentId) -> None:
        sheet_id, change_id = component.numbers(2)
        entry = await ctx.commit(take_back_from_sheet, sheet_id, change_id)
        saved = await ctx.read(access.find, sheet_id)
        await self._show_change(ctx, saved, entry, f"{DISCORD.text(capitalised(title(entry)))}.")

    @command()
    @app_commands.autocomplete(name=autocomplete.mine)
    async def keep(self, ctx: Ctx, name: str) -> None:
        """Save as your own a character that you have claimed in this channel's battle.

        Args:
            name: One that you play here
        """
        await self._keep(ctx, await ctx.look(), name)

    @on_component("keep")
    async def press_keep(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look(component.ref)
        await self._keep(ctx, record, marked_name(record, component.word))

    async def _keep(self, ctx: Ctx, record: Record, typed: str) -> None:
        saved = await ctx.commit(keep_character, record, typed)
        await _show(ctx, saved, "Saved as your own.")
        if not record.state.over:
            await ctx.act(Move(Game.assign, saved.name, ctx.user.id, saved.id), BattleRef(record.id))

    async def _open_sheet(self, ctx: Ctx, which: Which) -> None:
        saved = await ctx.read(access.find, which)
        values = {"name": saved.character.name, "sheet": write_character(saved.character)}
        await forms.show(ctx, lasting_id("edit-form", saved.id, await ctx.read(sheet_version, saved)), values)

    async def _show_change(
        self, ctx: Ctx, saved: Saved, entry: Entry | None, words: str, reading: Reading | None = None
    ) -> None:
        panel = with_read_back(change_post(saved, entry, words), reading or Reading(), saved.id)
        await (ctx.publish(entry, panel) if entry else ctx.reply.panel(panel))


async def _show(ctx: Ctx, saved: Saved, words: str, reading: Reading | None = None) -> None:
    await ctx.reply.panel(with_read_back(sheet_post(saved.character, words), reading or Reading(), saved.id))
