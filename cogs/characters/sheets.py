"""One saved character's sheet: showing it, changing it, and its history."""

from collections.abc import Sequence
from dataclasses import replace

from discord import app_commands

from bot.battle.model import Record
from bot.campaign import access, camp
from bot.campaign.access import Which
from bot.campaign.changes import changes_between
from bot.campaign.characters import (
    change_character,
    history_of,
    rest_character,
    rewrite_character,
    sheet_version,
)
from bot.campaign.entries import Entry
from bot.campaign.rights import Saved
from bot.campaign.seating import running_with
from bot.campaign.steps import last_of_sheet, take_back_from_sheet
from bot.campaign.text import capitalised, character_passage, title
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.characters.advancing import changes_of, show_raises
from cogs.kit import autocomplete
from cogs.kit.commands import CHARACTER, command
from cogs.kit.ctx import Ctx
from cogs.kit.pasting import SheetForm, has_remarks, reading_for, what_was_read
from cogs.kit.taps import tap
from cogs.party.chronicle import heading, offer_undo, undo_offer
from cogs.ui.components import Components, Style, button, marked_name, name_mark
from cogs.ui.posts import CONTENT, Post, clip, post_of, set_portrait
from rules import characters, names
from rules.characters import Character, SheetChanges, apply_changes, harm_of
from rules.notation.goods import read_edit
from rules.notation.options import read_portrait
from rules.notation.reading import Reading
from rules.notation.sheets import write_character

_CHANGES_SHOWN = 6  # for each entry of a history
_ARMOR_OFFERED = 5


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.in_reach)
async def show(ctx: Ctx, name: str | None = None, public: bool = False) -> None:
    """Show a sheet, with its CA, adds and armour worked out.

    Args:
        name: Left out, the one in use
        public: Show everyone
    """
    saved = await ctx.read(access.find, name)
    post = sheet_post(saved.character, more=_pending_lines(saved, await ctx.read(running_with, [saved.id])))
    await (ctx.reply.announce if public else ctx.reply.private)(post)


@tap("sheet")
async def open_by_id(ctx: Ctx, sheet_id: int) -> None:
    await open_sheet(ctx, await ctx.read(access.find, sheet_id))


async def open_sheet(ctx: Ctx, saved: Saved) -> None:
    saved.check_open(ctx.actor)
    battles = await ctx.read(running_with, [saved.id])
    await ctx.reply.private(sheet_panel(saved, battles=battles, armor=await ctx.read(camp.armor_of, saved.character)))


def sheet_post(
    character: Character, words: str = "", more: Sequence[str] = (), controls: Components | None = None
) -> Post:
    passage = character_passage(character, DISCORD)
    passage.lines += more
    post = post_of(passage, controls=controls or ())
    set_portrait(post.embeds[0], character.portrait)
    return replace(post, content=words)


def sheet_panel(saved: Saved, words: str = "", battles: Sequence[Record] = (), armor: Sequence[str] = ()) -> Post:
    """A private panel: the sheet, and what its owner or its party's GM may do with it."""
    controls: Components = [
        button("Edit", edit_by_id.link(saved.id), row=0),
        button("History", history_by_id.link(saved.id), row=0),
    ]
    if harm_of(saved.character).ap:
        controls.append(button("Spend AP", show_raises.link(saved.id), Style.primary, row=0))
    for name in armor[:_ARMOR_OFFERED]:
        controls.append(button(f"Put on {shorten(name, 24)}", put_on.link(saved.id, name_mark(name)), row=1))
    return sheet_post(saved.character, words, _pending_lines(saved, battles), controls)


def with_read_back(post: Post, reading: Reading, sheet_id: int | None) -> Post:
    """The post, and under it anything that was only noted or remarked on. Fix it opens that sheet in its form."""
    if not has_remarks(reading) and not reading.rolled:
        return post
    controls = [button("Fix it", edit_by_id.link(sheet_id))] if sheet_id else []
    return replace(post, embeds=[*post.embeds, what_was_read(reading, beside=post.embeds)], controls=controls)


def _pending_lines(saved: Saved, battles: Sequence[Record]) -> list[str]:
    """What running battles have yet to write. AP are left out, since they could give a hidden monster away."""
    lines = []
    for record in battles:
        pending = replace(record.sheet_changes.get(saved.id, SheetChanges()), ap=0)
        changes = changes_between(saved.character, apply_changes(saved.character, pending))
        so_far = f": {DISCORD.text(', '.join(changes))}" if changes else ""
        lines += ["", f"In battle {record.id}, which writes to this sheet when it ends{so_far}"]
    return lines


# Changing it


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.in_reach)
async def edit(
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
        await _open_form(ctx, name)
        return
    reading = await reading_for(ctx)

    def change(character: Character) -> Character:
        character = read_edit(changes, character, reading) if changes else character
        character = character if portrait is None else replace(character, portrait=read_portrait(portrait))
        return characters.renamed(character, names.clean(rename)) if rename else character

    await _show_change(ctx, *await ctx.commit(change_character, name, "edit", change), "Changed.", reading)


@tap("edit-sheet")
async def edit_by_id(ctx: Ctx, sheet_id: int) -> None:
    await _open_form(ctx, sheet_id)


async def _open_form(ctx: Ctx, which: Which) -> None:
    saved = await ctx.read(access.find, which)
    version = await ctx.read(sheet_version, saved)
    await EditSheet(sheet_id=saved.id, version=version, name=saved.name, sheet=write_character(saved.character)).open(
        ctx
    )


class EditSheet(SheetForm, verb="edit-form"):
    sheet_id: int
    version: int

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        changed = await ctx.commit(rewrite_character, self.sheet_id, await self.character(ctx, reading), self.version)
        await _show_change(ctx, *changed, "Changed.", reading)


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.in_reach)
async def rest(ctx: Ctx, name: str | None = None, repair: bool = False) -> None:
    """Restore CON, WIZ and hit points. Armour stays worn unless you repair it.

    Args:
        name: Left out, the one in use
        repair: Mend the armour too
    """
    await _show_change(ctx, *await ctx.commit(rest_character, name, repair=repair), "Rested.")


@tap("put-on")
async def put_on(ctx: Ctx, sheet_id: int, mark: str) -> None:
    saved = await ctx.read(access.find, sheet_id)
    armor = marked_name(await ctx.read(camp.armor_of, saved.character), mark)
    entry = await ctx.commit(camp.put_on_armor, sheet_id, armor)
    await _show_change(ctx, await ctx.read(access.find, sheet_id), entry, "Put on.")


async def _show_change(ctx: Ctx, saved: Saved, entry: Entry | None, words: str, reading: Reading | None = None) -> None:
    """Each change from what to what, above the sheet as it now is."""
    changes = changes_of(entry, saved.id)
    lines = [words, *changes] if changes else ["Nothing has changed."]
    lines += [f"This has reached battle {number} too." for number in entry.reached] if entry else []
    panel = with_read_back(sheet_post(saved.character, clip("\n".join(lines), CONTENT)), reading or Reading(), saved.id)
    await (ctx.publish(entry, panel) if entry else ctx.reply.panel(panel))


# Its history


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.in_reach)
async def history(ctx: Ctx, name: str | None = None) -> None:
    """See who changed a sheet, when and why.

    Args:
        name: Left out, the one in use
    """
    await _show_history(ctx, name)


@tap("sheet-history")
async def history_by_id(ctx: Ctx, sheet_id: int) -> None:
    await _show_history(ctx, sheet_id)


async def _show_history(ctx: Ctx, which: Which) -> None:
    saved = await ctx.read(access.find, which)
    history = await ctx.read(history_of, saved)
    lines = paragraphs(*(_past_lines(saved, entry, ctx.user.id) for entry in history.entries))
    controls = []
    if step := history.last:
        changed_others = len(step.change_ids) > 1  # so the offer shows them first
        to = offer_undo.link(step.entry.id) if changed_others else take_back.link(saved.id, step.change_ids[0])
        controls.append(button(f"Take back: {title(step.entry)}", to, Style.danger))
    passage = Passage(f"{DISCORD.name(saved.name)} · history", lines or ["No change has been recorded."], "status")
    await ctx.reply.private(post_of(passage, controls=controls))


def _past_lines(saved: Saved, entry: Entry, viewer: int) -> list[str]:
    changes = changes_of(entry, saved.id)
    more = [f"and {len(changes) - _CHANGES_SHOWN} more"] if len(changes) > _CHANGES_SHOWN else []
    return [heading(entry, viewer), *changes[:_CHANGES_SHOWN], *more]


@command(CHARACTER)
@app_commands.autocomplete(name=autocomplete.in_reach)
async def undo(ctx: Ctx, name: str | None = None) -> None:
    """Take back the last change to a sheet. It asks first if that was someone else's, or reached others.

    Args:
        name: Left out, the one in use
    """
    saved, step = await ctx.read(last_of_sheet, name)
    if len(step.change_ids) == 1 and (step.entry.row.actor_id == ctx.user.id or not saved.in_party):
        await take_back(ctx, saved.id, step.change_ids[0])
    else:
        confirm = take_back.link(saved.id, step.change_ids[0])
        await ctx.reply.private(undo_offer(step.entry, ctx.user.id, confirm, secrets=False))


@tap("take-back")
async def take_back(ctx: Ctx, sheet_id: int, change_id: int) -> None:
    entry = await ctx.commit(take_back_from_sheet, sheet_id, change_id)
    saved = await ctx.read(access.find, sheet_id)
    await _show_change(ctx, saved, entry, f"{DISCORD.text(capitalised(title(entry)))}.")
