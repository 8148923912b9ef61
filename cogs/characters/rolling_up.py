"""A new character's dice, shown in private before anything is saved. Its buttons carry the faces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from zlib import crc32

import discord

from bot.campaign import access
from bot.runner import Actor
from bot.text.controls import unknown_control
from bot.text.markup import DISCORD, Passage, facts, paragraphs
from cogs.kit.ctx import Ctx
from cogs.ui.components import Link, Style, button
from cogs.ui.posts import Post, post_of
from rules.dice import ScriptedDice
from rules.names import counted
from rules.rolling_up import GEAR, RolledUp, Throw, free_name, roll_up, suited

SAVED = "Saved. Tap Edit to change the name."
_MOST_FACES = 45  # that fit a button's id: six triples, which turn up less than once in a million characters


@dataclass(frozen=True)
class PickedRoll:
    """The dice that were shown, and the type that the player has picked for them."""

    faces: str
    calling: str
    attempt: int = 1


def roll_up_button(to: Link, row: int = 0) -> discord.ui.Button[Any]:
    return button("Roll up a character", to, Style.success, row)


async def preview(ctx: Ctx, again: Link, keep: Callable[[PickedRoll], Link], taken: Sequence[str] = ()) -> Post:
    """`taken` is the names that it must not have, besides those of the user's own."""
    attempt = await _count_roll(ctx)
    name = await new_name(ctx, taken)
    while len(faces := _faces(rolled := roll_up(name, None, "human", ctx.bot.runner.dice))) > _MOST_FACES:
        pass
    best = suited(rolled.throws)
    callings = sorted(GEAR, key=lambda calling: calling != best)
    options = [roll_up(name, calling, "human", ScriptedDice(map(int, faces))) for calling in callings]
    lines = paragraphs(
        [*map(_throw_line, rolled.throws)],
        [f"These dice suit a {DISCORD.bold(best)}."],
        [f"{option.calling.capitalize()}: {counted(option.adds, 'add')}" for option in options],
    )
    controls = [
        button(
            f"Keep as {one}",
            keep(PickedRoll(faces, one, attempt)),
            Style.success if one == best else Style.secondary,
            row=0,
        )
        for one in callings
    ]
    controls.append(button("Roll again", again, row=1))
    return post_of(
        Passage(facts(DISCORD.name(name), f"roll {attempt}" if attempt > 1 else ""), lines, "status"), controls=controls
    )


async def picked(ctx: Ctx, pick: PickedRoll, taken: Sequence[str] = ()) -> tuple[RolledUp, Actor]:
    """The character of a Keep button, and the actor that is to save it.

    That actor's interaction is the panel with those dice, so a second tap is a repeat and saves no second character.
    """
    if not ctx.message or not pick.faces or set(pick.faces) - set("123456") or pick.calling not in GEAR:
        raise unknown_control()
    once = -(ctx.message.id ^ crc32(pick.faces.encode()))
    rolled = roll_up(await new_name(ctx, taken), pick.calling, "human", ScriptedDice(map(int, pick.faces)))
    return replace(rolled, attempt=pick.attempt), replace(ctx.actor, interaction_id=once)


async def new_name(ctx: Ctx, taken: Sequence[str] = ()) -> str:
    return free_name(ctx.user.display_name, [*(saved.name for saved in await ctx.read(access.played_by)), *taken])


def rolled_lines(rolled: RolledUp) -> tuple[str, ...]:
    """As plain text, with every die that made it."""
    return (
        f"Level 1 {rolled.kindred} {rolled.calling}",
        *([f"Kept on roll {rolled.attempt}"] if rolled.attempt > 1 else []),
        *map(_throw_line, rolled.throws),
        *f"Gear: {GEAR[rolled.calling]}".replace(", spells:", "\nSpells:").splitlines(),
    )


def rolled_post(rolled: RolledUp, headline: str) -> Post:
    return post_of(Passage(lines=paragraphs([headline], [*map(DISCORD.text, rolled_lines(rolled))]), tone="status"))


async def _count_roll(ctx: Ctx) -> int:
    """The count runs on from panel to panel, until the user saves a character."""
    newest = max((saved.id for saved in await ctx.read(access.played_by)), default=0)
    since = ctx.actor.guild_id, ctx.user.id, newest
    ctx.bot.characters_rolled[since] += 1
    return ctx.bot.characters_rolled[since]


def _throw_line(throw: Throw) -> str:
    times = "" if throw.times == 1 else f" × {throw.times}"
    faces = "+".join(map(str, throw.faces))
    return f"{throw.label} {throw.value} · {f'({faces})' if times else faces}{times}"


def _faces(rolled: RolledUp) -> str:
    return "".join(str(face) for throw in rolled.throws for face in throw.faces)
