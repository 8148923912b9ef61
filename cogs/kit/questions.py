"""The part of a private panel that asks how strong, or how many, some creatures are.

Each question has a guess for its answer from the start. The message holds the answers, so they outlast a restart.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.campaign.library import add_entries, row_of
from bot.text.controls import item_at, unknown_control
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.components import ROWS, Components, menu
from cogs.ui.posts import Post, kept_embed
from rules import names
from rules.d6.model import hit_dice
from rules.notation.hit_dice import read_hit_dice
from rules.notation.library_entries import read_entry
from rules.notation.reading import Question
from rules.notation.text import in_quotes
from rules.plurals import is_plural

MOST_MENUS = ROWS - 1
_ANSWERS = "Taken as"
# Each choice, with the creature that it is like. Hit dice are in halves.
_CHOICES: dict[str, dict[int, str]] = {
    "count": dict.fromkeys((1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100, 200, 500, 1000), ""),
    "HD": {
        1: "a rat", 2: "a person", 4: "a veteran", 6: "a knight", 9: "an ogre", 13: "a troll", 20: "a dragon",
        40: "a T. rex", 80: "a god", 200: "Godzilla",
    },
    "MR": {
        5: "a rat", 10: "a person", 20: "a veteran", 30: "a knight", 45: "an ogre", 65: "a troll",
        100: "a dragon", 200: "a T. rex",
    },
}  # fmt: skip
_LINE = re.compile(
    r"(?P<name>.+): (?:like (?P<like>.+) \()?(?:(?P<count>\d+) of them|(?P<HD>\S+) HD|MR (?P<MR>\d+))\)?"
)


def answers(ctx: Ctx) -> tuple[Question, ...]:
    """As the tapped message has them."""
    found = map(_LINE.fullmatch, ctx.kept.get(_ANSWERS, "").splitlines())
    return tuple(_question(line) for line in found if line)


def keep(ctx: Ctx, questions: Sequence[Question]) -> None:
    """Have these go on with the text, before any that were answered earlier."""
    new = {question.key for question in questions}
    if kept := [*questions, *(one for one in answers(ctx) if one.key not in new)]:
        ctx.kept[_ANSWERS] = "\n".join(f"{one.name}: {_in_words(one)}" for one in kept)


def embeds(ctx: Ctx) -> list[discord.Embed]:
    return [kept_embed(_ANSWERS, ctx.kept[_ANSWERS])] if _ANSWERS in ctx.kept else []


def menus(ctx: Ctx) -> Components:
    made: Components = []
    for place, question in enumerate(answers(ctx)[:MOST_MENUS]):
        name = question.name[:50]
        options = [
            (f"{name}: {_in_words(replace(question, answer=answer, like=''))}", choose.link(place, answer))
            for answer in _CHOICES[question.figure]
        ]
        how_strong = f"How strong {'are' if is_plural(name) else 'is'} {name}?"
        made += menu(f"How many {name}?" if question.figure == "count" else how_strong, options, place)
    return made


@tap("strength")
async def choose(ctx: Ctx, place: int, answer: int) -> None:
    """The panel stays as it is, but for that answer."""
    asked = list(answers(ctx))
    if ctx.message is None or answer not in _CHOICES[item_at(asked, place).figure]:
        raise unknown_control()
    asked[place] = replace(asked[place], answer=answer, like="")
    keep(ctx, asked)
    shown = [embeds(ctx)[0] if embed.title == _ANSWERS else embed for embed in ctx.message.embeds]
    view = discord.ui.View.from_message(ctx.message, timeout=None)
    view.stop()
    await ctx.reply.panel(Post(shown, ctx.message.content, controls=view.children))


def strengths(ctx: Ctx) -> list[Question]:
    return [one for one in answers(ctx) if one.figure != "count"]


async def remember(ctx: Ctx) -> str:
    """Save the strengths in the user's library. Gives the words that say so."""
    entries = (f"{1 + is_plural(one.name)}x {in_quotes(one.name)} {_figure(one)}" for one in strengths(ctx))
    rows = [row_of(read_entry(entry)) for entry in entries]
    await ctx.commit(add_entries, rows)
    return f"Remembered in your /library: {names.listed([row.text for row in rows])}"


def _figure(question: Question) -> str:
    return f"MR {question.answer}" if question.figure == "MR" else f"{hit_dice(question.answer)} HD"


def _in_words(question: Question) -> str:
    if question.figure == "count":
        return f"{question.answer} of them"
    like = question.like or _CHOICES[question.figure].get(question.answer)
    return f"like {like} ({_figure(question)})" if like else _figure(question)


def _question(line: re.Match[str]) -> Question:
    if line["count"]:
        return Question(line["name"], "count", int(line["count"]))
    if line["MR"]:
        return Question(line["name"], "MR", int(line["MR"]), like=line["like"] or "")
    return Question(line["name"], "HD", read_hit_dice(line["HD"]), like=line["like"] or "")
