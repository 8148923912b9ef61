"""Asking for a monster's hit dice or MR, and then carrying on with the text as it was typed."""

import re
from typing import Annotated, ClassVar

import discord

from bot.campaign.library import add_entries, row_of
from bot.text.controls import unknown_control
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, kept_form
from cogs.kit.refusals import refusal_post
from cogs.kit.taps import tap
from cogs.ui.components import Style, button
from cogs.ui.posts import Post, kept_embed
from rules import limits
from rules.errors import Refusal
from rules.library import Entry
from rules.notation.hit_dice import read_hit_dice
from rules.notation.library_entries import read_entry
from rules.notation.options import read_switch
from rules.notation.reading import MissingRating, UnknownHitDice
from rules.notation.text import in_quotes
from rules.plurals import is_plural

_GIVEN = "For this fight only"
_ANSWERED = "Just answered"


class Answer(Form, title="A new monster"):
    label: ClassVar[str]  # of the figure, as it is typed
    button: ClassVar[str]
    heading: ClassVar[str]  # of the embed that holds the monster's name

    waiting: str  # the address of the form that was refused, with slashes
    figure: str = ""
    remember: Annotated[str, Box("Remember it in your library?", "yes or no", required=False)] = ""

    async def submit(self, ctx: Ctx) -> None:
        if self.heading not in ctx.kept:
            raise unknown_control()
        name = ctx.kept[self.heading]
        form = kept_form(ctx, *self.waiting.split("/"))
        row = row_of(self.entry(name, self.figure))
        remember = read_switch(self.remember or "no")
        if remember:
            await ctx.commit(add_entries, [row])
        else:
            ctx.kept[_GIVEN] = "\n".join([*given(ctx), row.text])
        ctx.kept[_ANSWERED] = name
        await form.send(ctx)
        if remember:
            await ctx.tell(f"Remembered in your /library: {row.text}")

    def beside(self, ctx: Ctx) -> list[discord.Embed]:
        own = {box.label for box in self.boxes.values()}
        return [kept_embed(label, text) for label, text in ctx.kept.items() if label not in own]

    @classmethod
    def entry(cls, name: str, typed: str) -> Entry:
        figure = typed.casefold().removeprefix(cls.label.casefold()).removesuffix(cls.label.casefold())
        if cls is HitDice:
            read_hit_dice(figure)  # so that nothing else in the answer becomes a note
        count = 2 if is_plural(name) else 1
        return read_entry(f"{count}x {in_quotes(name)} {cls.label} {figure}")


class HitDice(Answer, verb="hd-form"):
    label = "HD"
    button = "Give hit dice"
    heading = "Needs hit dice"

    figure: Annotated[str, Box("Hit dice of each", "3, 1+1 or ½", 20)] = ""


class Rating(Answer, verb="mr-form"):
    label = "MR"
    button = "Give MR"
    heading = "Needs an MR"

    figure: Annotated[str, Box("Monster Rating of each", "30, or 3d6", 20)] = ""


async def ask(ctx: Ctx, form: Form, refusal: Refusal) -> bool:
    """False if no answer would mend the refusal."""
    cause = refusal.__cause__ or refusal  # a file's refusal names the line, and has the reader's as its cause
    if not isinstance(cause, UnknownHitDice | MissingRating) or len(cause.creature) > limits.NAME:
        return False
    answer = HitDice if isinstance(cause, UnknownHitDice) else Rating
    name = cause.creature
    try:
        answer.entry(name, "1")
    except Refusal:
        return False
    kept = form.kept_with(form.beside(ctx))
    if not kept or re.search(r"[\d,;:(\n]", name) or ctx.kept.get(_ANSWERED) == name:
        return False
    told = await refusal_post(ctx, refusal)
    give = button(answer.button, ctx.link(open_answer.link(*form.address)), Style.primary)
    controls = [give, form.fix_button(ctx, Style.secondary), *told.controls]
    await ctx.reply.private(Post([kept_embed(answer.heading, name), *kept], told.content, controls=controls))
    return True


@tap("ask")
async def open_answer(ctx: Ctx, *waiting: str) -> None:
    answer = HitDice if HitDice.heading in ctx.kept else Rating
    await answer(waiting="/".join(waiting), remember="yes").open(ctx, ctx.kept.get(answer.heading, ""))


def given(ctx: Ctx) -> list[str]:
    """The answers that were not to be remembered, as entries. They travel with the text from message to message."""
    return ctx.kept.get(_GIVEN, "").splitlines()


def given_embeds(ctx: Ctx) -> list[discord.Embed]:
    return [kept_embed(_GIVEN, ctx.kept[_GIVEN])] if _GIVEN in ctx.kept else []
