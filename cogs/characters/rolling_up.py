"""A new character's dice, shown in private before anything is saved. Its buttons carry the faces."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.runner import Actor
from bot.text.controls import unknown_control
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.kit.ctx import Ctx
from cogs.ui.components import ComponentId, Components, Style, button
from cogs.ui.posts import Post, post_of
from rules.dice import Dice, ScriptedDice
from rules.names import counted
from rules.rolling_up import GEAR, RolledUp, Throw, free_name, roll_up, suited

ANY_TYPE = "any"
_MOST_FACES = 45  # that fit a button's id: six triples, which turn up less than once in a million characters


def roll_up_button(component: ComponentId, row: int) -> Components:
    return [button("Roll up a character", _continued(component, ANY_TYPE), Style.success, row)]


def preview(ctx: Ctx, taken: Sequence[str], again: ComponentId, keep: ComponentId) -> Post:
    """`again` is the button that was tapped. `keep` is continued by the faces and the type that is picked."""
    dice: Dice = ctx.bot.runner.dice
    name = free_name(ctx.user.display_name, taken)
    while len(faces := _faces(rolled := roll_up(name, None, "human", dice))) > _MOST_FACES:
        pass
    best = suited(rolled.throws)
    callings = sorted(GEAR, key=lambda calling: calling != best)
    options = [roll_up(name, calling, "human", ScriptedDice(map(int, faces))) for calling in callings]
    lines = paragraphs(
        [*map(throw_line, rolled.throws)],
        [f"These dice suit a {DISCORD.bold(best)}."],
        [f"{option.calling.capitalize()}: {counted(option.adds, 'add')}" for option in options],
    )
    controls = [
        button(
            f"Keep as {calling}",
            _continued(keep, faces, calling),
            Style.success if calling == best else Style.secondary,
            0,
        )
        for calling in callings
    ]
    controls.append(button("Roll again", again, row=1))
    return post_of(Passage(DISCORD.name(name), lines, "status"), controls=controls)


def kept(ctx: Ctx, component: ComponentId, taken: Sequence[str]) -> tuple[RolledUp, Actor]:
    """The character of a Keep button, and the actor that is to save it.

    That actor's interaction is the panel with those dice, so a second tap is a repeat and saves no second character.
    """
    faces = component.parts[-2] if len(component.parts) > 2 else ""
    if not faces or set(faces) - set("123456") or component.word not in GEAR:
        raise unknown_control()
    name = free_name(ctx.user.display_name, taken)
    once = -((component.message or ctx.interaction.id) ^ crc32(faces.encode()))
    rolled = roll_up(name, component.word, "human", ScriptedDice(map(int, faces)))
    return rolled, replace(ctx.actor, interaction_id=once)


def rolled_lines(rolled: RolledUp) -> tuple[str, ...]:
    """As plain text, with every die that made it."""
    return (
        f"Level 1 {rolled.kindred} {rolled.calling}",
        *map(throw_line, rolled.throws),
        *f"Gear: {GEAR[rolled.calling]}".replace(", spells:", "\nSpells:").splitlines(),
    )


def rolled_post(rolled: RolledUp, headline: str) -> Post:
    return post_of(Passage(lines=paragraphs([headline], [*map(DISCORD.text, rolled_lines(rolled))]), tone="status"))


def throw_line(throw: Throw) -> str:
    times = "" if throw.times == 1 else f" × {throw.times}"
    faces = "+".join(map(str, throw.faces))
    return f"{throw.label} {throw.value} · {f'({faces})' if times else faces}{times}"


def _faces(rolled: RolledUp) -> str:
    return "".join(str(face) for throw in rolled.throws for face in throw.faces)


def _continued(component: ComponentId, *parts: str) -> ComponentId:
    return replace(component, argument=".".join(filter(None, [component.argument, *parts])))
