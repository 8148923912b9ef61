"""Asking for a monster's hit dice or MR, and then carrying on with the text as it was typed."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

import discord

from bot.campaign.library import add_entries, row_of
from bot.text.controls import unknown_control
from cogs.kit import forms
from cogs.kit.ctx import Ctx
from cogs.ui.components import ComponentId
from rules import limits
from rules.errors import Refusal
from rules.library import Entry
from rules.notation.hit_dice import read_hit_dice
from rules.notation.library_entries import read_entry
from rules.notation.options import read_switch
from rules.notation.reading import MissingRating, UnknownHitDice
from rules.notation.text import in_quotes
from rules.plurals import is_plural

Handlers = Mapping[str, Callable[[Ctx, ComponentId], Awaitable[None]]]

_GIVEN = "For this fight only"


@dataclass(frozen=True, slots=True)
class Question:
    form: str
    label: str  # of the figure, as it is typed
    button: str
    heading: str  # of the embed that holds the monster's name


_HIT_DICE = Question(form="hd-form", label="HD", button="Give hit dice", heading="Needs hit dice")
_RATING = Question(form="mr-form", label="MR", button="Give MR", heading="Needs an MR")


def question_for(refusal: Refusal, ctx: Ctx) -> tuple[Question, str] | None:
    """The question that would mend a refusal, and the monster that it is about."""
    cause = refusal.__cause__ or refusal  # a file's refusal names the line, and has the reader's as its cause
    if not isinstance(cause, UnknownHitDice | MissingRating) or len(cause.creature) > limits.NAME:
        return None
    question = _HIT_DICE if isinstance(cause, UnknownHitDice) else _RATING
    name = cause.creature
    try:
        _entry(question, name, "1")
    except Refusal:
        return None
    just_answered = ctx.just_answered == name
    is_only_a_name = not re.search(r"[\d,;:(\n]", name)
    return (question, name) if is_only_a_name and not just_answered else None


def given(ctx: Ctx) -> list[str]:
    """The answers that were not to be remembered, as entries. They travel with the text from message to message."""
    return [*forms.kept_texts(ctx).get(_GIVEN, "").splitlines(), *ctx.given]


def given_embeds(ctx: Ctx) -> list[discord.Embed]:
    return [forms.kept_embed(_GIVEN, "\n".join(lines))] if (lines := given(ctx)) else []


async def ask(ctx: Ctx, component: ComponentId) -> None:
    question, name = _asked(ctx)
    await forms.show(ctx, replace(component, verb=question.form), {"remember": "yes"}, title=name)


async def carry_on(handlers: Handlers, ctx: Ctx, component: ComponentId) -> None:
    """Take the answer, and send the text that was refused to its form's handler again."""
    question, name = _asked(ctx)
    form = forms.unwrapped(ctx, component)
    row = row_of(_entry(question, name, component.typed("figure")))
    remember = read_switch(component.typed("remember") or "no")
    if remember:
        await ctx.commit(add_entries, [row])
    else:
        ctx.given = [row.text]
    ctx.just_answered = name
    await handlers[form.verb](ctx, form)
    if remember:
        await ctx.tell(f"Remembered in your /library: {row.text}")


def _asked(ctx: Ctx) -> tuple[Question, str]:
    kept = forms.kept_texts(ctx)
    for question in (_HIT_DICE, _RATING):
        if question.heading in kept:
            return question, kept[question.heading]
    raise unknown_control()


def _entry(question: Question, name: str, typed: str) -> Entry:
    figure = typed.casefold().removeprefix(question.label.casefold()).removesuffix(question.label.casefold())
    if question is _HIT_DICE:
        read_hit_dice(figure)  # so that nothing else in the answer becomes a note
    count = 2 if is_plural(name) else 1
    return read_entry(f"{count}x {in_quotes(name)} {question.label} {figure}")
