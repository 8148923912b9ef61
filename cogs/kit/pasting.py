"""Typed or pasted text on its way through a reader, whether it came in a command's options or in a form.

A command's options are put into the form that could have sent them, so that one handler serves both, and the text can
be opened again in that form.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

import discord

from bot.battle.events import AmountsRolled
from bot.battle.library import own_library
from bot.battle.model import BattleRef
from bot.text.markup import DISCORD, Passage
from cogs.kit import forms, questions
from cogs.kit.ctx import Ctx
from cogs.ui.components import ComponentId, Components, Style, button, ids_on
from cogs.ui.posts import Post, clip, embeds_of
from cogs.ui.read_back import has_remarks, read_back, room_beside
from cogs.ui.refusals import refusal_post
from rules.drafts.layout import LONGEST_NOTES, fitted
from rules.errors import Illegal, OverLimit, Refusal
from rules.library import Library
from rules.notation.library_entries import read_entry
from rules.notation.reading import Draft, Noted, Reading, Rolled, Unconfirmed, with_notes

_REPLACES = "~"  # in a form's argument, before the number of what it replaces
_ARRIVALS = ("add-form", "front-form")  # what these replace is an entry, and not a battle
_LEAST_ROOM = 600  # characters that kept text must leave in its message


@dataclass(frozen=True, slots=True)
class Paste:
    ctx: Ctx
    form: ComponentId  # with the text in its fields
    reading: Reading
    replaces: int | None = None  # the battle or entry that an earlier reading of this text made

    async def read_back(self, read: Sequence[str], *, made: int | None = None, rolls_shown: bool = False) -> None:
        """Say what was read, if there is anything to check. Fixing it will replace what was `made`."""
        if not has_remarks(self.reading) and (rolls_shown or not self.reading.rolled):
            return
        kept = _kept(self.ctx, self.form) if has_remarks(self.reading) else []
        form = replace(self.form, argument=f"{self.form.argument}{_REPLACES}{made or ''}")
        controls = [forms.fix_button(form, Style.secondary)] if kept else []
        await self.ctx.reply.private(Post([read_back(self.reading, read, kept), *kept], controls=controls))


async def reading_for(ctx: Ctx) -> Reading:
    """With live dice, and the user's library."""
    library = await ctx.read(own_library)
    if answers := questions.given(ctx):
        library = Library((*library.entries, *map(read_entry, answers)))
    return Reading(ctx.bot.runner.dice, library)


@asynccontextmanager
async def pasted(ctx: Ctx, form: ComponentId, *, asks: bool = True, is_file: bool = False) -> AsyncIterator[Paste]:
    """Text that is no notation stops the block at its reader, and is shown as a draft. A file goes ahead.

    A refusal from inside keeps the text, if it came from a form or if it `asks` and an answer would mend it.
    """
    argument, _, number = form.argument.partition(_REPLACES)
    replaces = replace(form, argument=number).numbers(1)[0] if number else None
    is_from_draft = is_open(ctx)
    if is_from_draft:
        await close(ctx)
    try:
        reading = await reading_for(ctx)
        reading.asks = not is_file and "file" not in form.fields
        if replaces is not None:
            reading.earlier = await _earlier_rolls(ctx, form, replaces)
        yield Paste(ctx, with_kept_notes(ctx, replace(form, argument=argument)), reading, replaces)
    except Unconfirmed as unconfirmed:
        await show(ctx, form, unconfirmed.draft)
    except Refusal as refusal:
        kept = _kept(ctx, form, kept_note_embeds(ctx))
        asked = questions.question_for(refusal, ctx) if asks else None
        if not kept or not (asked or ctx.interaction.type == discord.InteractionType.modal_submit):
            if is_from_draft and ctx.interaction.type == discord.InteractionType.component:
                await reopen(ctx, form)
            raise
        controls = [forms.fix_button(form, Style.secondary if asked else Style.primary)]
        if asked:
            question, name = asked
            kept.insert(0, forms.kept_embed(question.heading, name))
            controls.insert(0, button(question.button, forms.wrapped(form, "ask"), Style.primary))
        told = refusal_post(refusal)
        await ctx.reply.private(Post(kept, told.content, controls=[*controls, *told.controls]))


async def _earlier_rolls(ctx: Ctx, form: ComponentId, replaces: int) -> tuple[Rolled, ...]:
    """The dice of the battle, or of the arrival, that this text replaces."""
    battle, seq = (form.battle, replaces) if form.verb in _ARRIVALS else (replaces, 0)
    record = await ctx.look(BattleRef(battle))
    events = (event for entry in await ctx.bot.battles.history(record, seq, seq) for event in entry.events)
    return tuple(roll.as_rolled() for event in events if isinstance(event, AmountsRolled) for roll in event.rolls)


def _kept(ctx: Ctx, form: ComponentId, notes: Sequence[discord.Embed] = ()) -> list[discord.Embed]:
    """The text as embeds, or none if it is too long to open again."""
    if not forms.fits(form):
        return []
    embeds = [*forms.typed_embeds(form), *questions.given_embeds(ctx), *notes]
    return embeds if room_beside(embeds) >= _LEAST_ROOM else []


ACCEPT = "accept"
_NOTES = "Kept as a note"
_SHORT_NOTES = 400  # characters. Longer ones go first, so that the lines stay beside the buttons
_LONGEST_DOUBTS = 1_600  # characters
_TEXT_FIELDS = ("first", "second", "fight", "enemy", "who", "sheet", "entries", "troops")
# By the verb of the form. Any other saves.
_BUTTONS = {
    **dict.fromkeys(("start-form", "fight-form", "odds-form", "fight-on-form", "next-fight-form"), "Start"),
    **dict.fromkeys(("add-form", "front-form", "library-form", "band-form", "band-troops-form"), "Add"),
}


async def show(ctx: Ctx, form: ComponentId, draft: Draft) -> None:
    form = replace(form, fields=form.fields | _fields(form, draft.texts))
    embeds = [*forms.typed_embeds(form), *questions.given_embeds(ctx)]
    if draft.doubts:
        doubts = clip("\n".join(map(DISCORD.text, draft.doubts)), _LONGEST_DOUBTS)
        embeds += embeds_of(Passage("Check", doubts.split("\n"), "warning"))
    room = min(LONGEST_NOTES, room_beside(embeds) - 100) - sum(len(note.about) + 5 for note in draft.notes)
    if not forms.fits(form) or room < 20 * len(draft.notes):
        raise OverLimit("That is too much to check at once. Paste it in parts, or attach it as a file.")
    notes = fitted(draft.notes, room)
    kept = _note_embeds(notes)
    if sum(len(note.text) for note in notes) > _SHORT_NOTES:
        post = Post([*kept, *embeds], "I read this as the lines under the note:", controls=_controls(form))
    else:
        post = Post([*embeds, *kept], "I read this as:", controls=_controls(form))
    if form.verb == "odds-form":
        post.content = f"Start works out the odds, and begins no battle. {post.content}"
    reply = ctx.reply
    await (reply.panel if is_open(ctx) else reply.private)(post)


async def accept(handlers: questions.Handlers, ctx: Ctx, component: ComponentId) -> None:
    """Send the draft's lines to their form's handler, as if they had been typed."""
    if not is_open(ctx):
        raise Illegal("That draft has been used already.")
    form = forms.unwrapped(ctx, component)
    await handlers[form.verb](ctx, form)


def is_open(ctx: Ctx) -> bool:
    """Whether the interaction came from a draft that still has its buttons."""
    if ctx.draft_is_spent:
        return False
    return any(one.split(":")[1] == ACCEPT for one in ids_on(ctx.message))


async def close(ctx: Ctx) -> None:
    """Take the buttons off. Taps that were already on their way count as this one, so the draft acts once."""
    message = ctx.message
    assert message is not None
    ctx.counts_as = message.id
    await ctx.reply.panel(Post(message.embeds, message.content))


async def reopen(ctx: Ctx, form: ComponentId) -> None:
    message = ctx.message
    assert message is not None
    await ctx.reply.panel(Post(message.embeds, message.content, controls=_controls(form)))


def with_kept_notes(ctx: Ctx, form: ComponentId) -> ComponentId:
    """The form with the notes of the message that it came from, each under its group."""
    keys = [key for key in _TEXT_FIELDS if key in form.fields]
    notes = _kept_notes(ctx)
    if not (keys and notes) or ctx.draft_is_spent:
        return form
    texts = with_notes([form.typed(key) for key in keys], notes)
    return replace(form, fields=form.fields | dict(zip(keys, texts, strict=True)))


def kept_note_embeds(ctx: Ctx) -> list[discord.Embed]:
    """The notes travel with the lines from message to message."""
    return _note_embeds(_kept_notes(ctx))


def _kept_notes(ctx: Ctx) -> list[Noted]:
    lines = forms.kept_texts(ctx).get(_NOTES, "").splitlines()
    return [Noted(about.removesuffix(": "), text[:-1]) for about, _, text in (line.partition("“") for line in lines)]


def _note_embeds(notes: Sequence[Noted]) -> list[discord.Embed]:
    lines = [f"{note.about.partition('“')[0]}: “{note.text}”".removeprefix(": ") for note in notes]
    return [forms.kept_embed(_NOTES, "\n".join(lines))] if lines else []


def _controls(form: ComponentId) -> Components:
    label = _BUTTONS.get(form.verb, "Save")
    return [button(label, forms.wrapped(form, ACCEPT), Style.primary), forms.fix_button(form, Style.secondary)]


def _fields(form: ComponentId, texts: Sequence[str]) -> dict[str, str]:
    """The draft's texts, in the fields that the reader's came from."""
    if "fight" in form.fields:
        first, second = texts
        gap = "\n" if "\n" in first else " "
        return {"fight": f"{first}{gap}vs\n{second}"}
    if "sheet" in form.fields:
        return dict(zip(("name", "sheet"), texts, strict=True))
    keys = [key for key in _TEXT_FIELDS if key in form.fields]
    return dict(zip(keys, texts[-len(keys) :], strict=True))
