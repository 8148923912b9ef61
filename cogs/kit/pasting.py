"""Forms whose text goes through a reader: the draft of what is no notation, and saying what was read.

A command that takes such text fills in the same form and sends it, so its text can be drafted and fixed too.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

import discord

from bot.battle.events import AmountsRolled
from bot.battle.library import own_library
from bot.battle.model import BattleRef
from bot.text.markup import DISCORD, Passage, paragraphs
from bot.text.rolls import amount_lines, remark_lines, rolls_of
from cogs.kit import questions
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, kept_form
from cogs.kit.taps import tap
from cogs.ui.components import Components, Style, button, links_on
from cogs.ui.posts import DESCRIPTION, Post, clip, embeds_of, kept_embed, room_beside, size
from rules.characters import Character
from rules.drafts.layout import LONGEST_NOTES, fitted
from rules.errors import Illegal, OverLimit, Refusal
from rules.notation.pasted import read_pasted_character
from rules.notation.reading import Draft, Noted, Question, Reading, Rolled, Unanswered, Unconfirmed, with_notes

_NOTES = "Kept as a note"
_SHORT_NOTES = 400  # characters. Longer ones go first, so that the lines stay beside the buttons
_LONGEST_DOUBTS = 1_600  # characters
_LONGEST_LINE = 600  # characters, of what was read
_MOST_READ = 20  # lines, so that the remarks under them are not pushed out

FightText = Annotated[str, Box("The fight", "12 orcs vs 6 kobolds home", 4000, is_drafted=True)]
FileText = Annotated[str, Box("The file", most=4000, is_verbatim=True)]


class PastedForm(Form):
    """A subclass reads its text in `use`. Text that is no notation stops at the reader, and is shown as a draft."""

    accept: ClassVar[str] = "Save"  # the label of a draft's first button
    preamble: ClassVar[str] = ""  # of a draft
    drafts: ClassVar[bool] = True  # a file goes ahead, with its draft as a remark

    replaces: int | None = None  # what an earlier reading of this text made

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        raise NotImplementedError

    async def submit(self, ctx: Ctx) -> None:
        is_from_draft = is_open(ctx)
        if is_from_draft:
            assert ctx.message
            ctx.counts_as = ctx.message.id  # so taps that are already on their way count as this one
            await _set_buttons(ctx, [])
        try:
            reading = await reading_for(ctx)
            reading.asks = self.drafts
            if self.replaces is not None:
                reading.earlier = await _rolls_in(ctx, *self.replaced_entry(ctx, self.replaces))
            await self._with_kept_notes(ctx).use(ctx, reading)
        except Unconfirmed as unconfirmed:
            await self._show_draft(ctx, unconfirmed.draft)
        except Unanswered as unanswered:
            await self._show_draft(ctx, Draft((), questions=unanswered.questions))
        except Refusal:
            if is_from_draft and not ctx.is_from_form:
                await _set_buttons(ctx, self._draft_buttons(ctx))
            raise

    async def read_back(
        self, ctx: Ctx, reading: Reading, read: Sequence[str], *, made: int | None = None, rolls_shown: bool = False
    ) -> None:
        """Say what was read, if there is anything to check. Fixing it will replace what was `made`."""
        if not has_remarks(reading) and (rolls_shown or not reading.rolled):
            return
        kept = (self.kept_with(questions.embeds(ctx)) or []) if has_remarks(reading) else []
        controls = [replace(self, replaces=made).fix_button(ctx, Style.secondary)] if kept else []
        await ctx.reply.private(Post([what_was_read(reading, read, kept), *kept], controls=controls))

    def replaced_entry(self, ctx: Ctx, replaces: int) -> tuple[BattleRef, int]:
        """The battle and the entry whose dice the mended text keeps."""
        return BattleRef(replaces), 0

    def drafted(self, texts: Sequence[str]) -> Self:
        """With the texts of a draft in the boxes that the reader's came from."""
        return self._with_texts(texts[-len(self._drafted_boxes) :])

    def beside(self, ctx: Ctx) -> list[discord.Embed]:
        return [*questions.embeds(ctx), *_note_embeds(_kept_notes(ctx))]

    @property
    def _drafted_boxes(self) -> list[str]:
        return [name for name, box in self.boxes.items() if box.is_drafted]

    def _with_kept_notes(self, ctx: Ctx) -> Self:
        """With the notes of the message that it came from, each under its group."""
        names = self._drafted_boxes
        if not (names and (notes := _kept_notes(ctx))):
            return self
        return self._with_texts(with_notes([getattr(self, name) for name in names], notes))

    def _with_texts(self, texts: Sequence[str]) -> Self:
        changes: dict[str, Any] = dict(zip(self._drafted_boxes, texts, strict=True))
        return replace(self, **changes)

    async def _show_draft(self, ctx: Ctx, draft: Draft) -> None:
        """One with no texts only asks its questions."""
        form = self.drafted(draft.texts) if draft.texts else self
        draft = draft if draft.texts else replace(draft, notes=tuple(_kept_notes(ctx)))
        questions.keep(ctx, draft.questions)
        embeds = [*form.embeds, *questions.embeds(ctx)]
        if draft.doubts:
            doubts = clip("\n".join(map(DISCORD.text, draft.doubts)), _LONGEST_DOUBTS)
            embeds += embeds_of(Passage("Check", doubts.split("\n"), "warning"))
        room = min(LONGEST_NOTES, room_beside(embeds) - 100) - sum(len(note.about) + 5 for note in draft.notes)
        if not form.fits or room < 20 * len(draft.notes):
            raise OverLimit("That is too much to check at once. Paste it in parts, or attach it as a file.")
        notes = fitted(draft.notes, room)
        if sum(len(note.text) for note in notes) > _SHORT_NOTES:
            embeds, words = [*_note_embeds(notes), *embeds], "I read this as the lines under the note:"
        else:
            embeds, words = [*embeds, *_note_embeds(notes)], "I read this as:"
        if draft.questions:
            words = f"{_guessed(draft.questions)} {words if draft.texts else ''}"
        post = Post(embeds, f"{self.preamble} {words}".strip(), controls=self._draft_buttons(ctx))
        await (ctx.reply.panel if is_open(ctx) else ctx.reply.private)(post)

    def _draft_buttons(self, ctx: Ctx) -> Components:
        buttons = [button(self.accept, ctx.link(accept_draft.link(*self.address)), Style.primary)]
        if questions.strengths(ctx):
            buttons.append(button(f"{self.accept} and remember", ctx.link(accept_and_remember.link(*self.address))))
        return [*questions.menus(ctx), *buttons, self.fix_button(ctx, Style.secondary)]


class FightForm(PastedForm):
    """With both sides in one box."""

    fight: FightText = ""

    def drafted(self, texts: Sequence[str]) -> Self:
        first, second = texts
        gap = "\n" if "\n" in first else " "
        return replace(self, fight=f"{first}{gap}vs\n{second}")


class SheetForm(PastedForm, title="Your character"):
    name: Annotated[str, Box("Name", "Brion")] = ""
    sheet: Annotated[
        str,
        Box(
            "Sheet",
            "level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail, kite shield",
            4000,
            is_drafted=True,
        ),
    ] = ""

    def drafted(self, texts: Sequence[str]) -> Self:
        name, sheet = texts
        return replace(self, name=name, sheet=sheet)

    async def character(self, ctx: Ctx, reading: Reading) -> Character:
        """With no name, the sheet opens with it."""
        return await ctx.read_out(read_pasted_character, self.sheet, self.name or None, reading=reading)


@tap("accept")
async def accept_draft(ctx: Ctx, verb: str, *arguments: str) -> None:
    """Send the draft's lines, as if they had been typed."""
    if not is_open(ctx):
        raise Illegal("That draft has been used already.")
    await kept_form(ctx, verb, *arguments).send(ctx)


@tap("remember")
async def accept_and_remember(ctx: Ctx, verb: str, *arguments: str) -> None:
    remembered = await questions.remember(ctx) if is_open(ctx) else ""
    await accept_draft(ctx, verb, *arguments)
    await ctx.tell(remembered)


def _guessed(asked: Sequence[Question]) -> str:
    unknown = [question.name for question in asked if question.figure != "count"]
    uncounted = [question.name for question in asked if question.figure == "count"]
    gaps = [f"the strength of {DISCORD.listed(unknown)}"] if unknown else []
    gaps += [f"the number of {DISCORD.listed(uncounted)}"] if uncounted else []
    return f"I have guessed {', and '.join(gaps)}. Pick another below, or type any figure with Fix it."


def is_open(ctx: Ctx) -> bool:
    """Whether the interaction came from a draft that still has its lines and its buttons."""
    return bool(ctx.kept) and any(link.verb == accept_draft.verb for link in links_on(ctx.message))


async def reading_for(ctx: Ctx) -> Reading:
    """With live dice, the user's library, and any answers that the tapped message holds."""
    return Reading(ctx.bot.runner.dice, await ctx.read(own_library), answers=questions.answers(ctx))


def has_remarks(reading: Reading) -> bool:
    return bool(reading.noted or reading.remarks)


def what_was_read(reading: Reading, read: Sequence[str] = (), beside: Sequence[discord.Embed] = ()) -> discord.Embed:
    """`read` is the figures. It is cut to share a message with `beside`."""
    room = min(DESCRIPTION - 1200, room_beside(beside)) - 100
    figures = _cut(read[:_MOST_READ], len(read), room // 3)
    lines = paragraphs(figures, amount_lines(rolls_of(reading), DISCORD), remark_lines(reading, DISCORD))
    return embeds_of(Passage("What I read", _cut(lines, len(lines), room), "warning" if reading.remarks else "note"))[0]


def _cut(lines: Sequence[str], total: int, room: int) -> list[str]:
    kept = []
    for line in (clip(line, _LONGEST_LINE) for line in lines):
        room -= size(line) + 1
        if room < 0:
            break
        kept.append(line)
    return kept if len(kept) == total else [*kept, f"… and {total - len(kept)} more lines"]


async def _set_buttons(ctx: Ctx, controls: Components) -> None:
    assert ctx.message
    await ctx.reply.panel(Post(ctx.message.embeds, ctx.message.content, controls=controls))


async def _rolls_in(ctx: Ctx, ref: BattleRef, seq: int) -> tuple[Rolled, ...]:
    entries = await ctx.bot.battles.history(await ctx.look(ref), seq, seq)
    events = (event for entry in entries for event in entry.events)
    return tuple(roll.as_rolled() for event in events if isinstance(event, AmountsRolled) for roll in event.rolls)


def _kept_notes(ctx: Ctx) -> list[Noted]:
    lines = ctx.kept.get(_NOTES, "").splitlines()
    return [Noted(about.removesuffix(": "), text[:-1]) for about, _, text in (line.partition("“") for line in lines)]


def _note_embeds(notes: Sequence[Noted]) -> list[discord.Embed]:
    lines = [f"{note.about.partition('“')[0]}: “{note.text}”".removeprefix(": ") for note in notes]
    return [kept_embed(_NOTES, "\n".join(lines))] if lines else []
