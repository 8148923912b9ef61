"""A party's posts and buttons, and finding the party that an interaction is for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.battles.model import Record
from bot.services.party.model import Party, no_party
from bot.services.party.steps import Step
from bot.services.party.text import change_lines, invitation, party_passage
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.ui.components import ComponentId, Components, Style, button, lasting_id
from cogs.ui.posts import Post, pack, post_of
from cogs.ui.replies import Interaction, actor_of, reply_to
from rules.errors import Invalid
from rules.rolling_up import GEAR


def channels_of(interaction: Interaction) -> list[int]:
    """A party serves its channel's threads too."""
    parent = getattr(interaction.channel, "parent_id", None)
    return [actor_of(interaction).channel_id, *([parent] if parent else [])]


async def party_here(interaction: Interaction) -> Party | None:
    return await interaction.client.parties.find(actor_of(interaction), channels_of(interaction))


async def needed_party(interaction: Interaction, component: ComponentId | None = None) -> Party:
    """The party whose number opens a button's argument, or else the channel's."""
    if component:
        return await interaction.client.parties.by_id(actor_of(interaction), component.numbers(1)[0])
    if (party := await party_here(interaction)) is None:
        raise no_party()
    return party


async def running_battle(interaction: Interaction) -> Record | None:
    try:
        record = await interaction.client.battles.look(actor_of(interaction))
    except Invalid:
        return None
    return None if record.state.over else record


async def announce_all(interaction: Interaction, passage: Passage, controls: Sequence[discord.ui.Item[Any]]) -> None:
    """In as many posts as it needs, with the buttons on the last."""
    posts = pack([(passage, None)])
    posts[-1].controls = controls
    for post in posts:
        await reply_to(interaction).announce(post)


def invitation_post(party: Party) -> Post:
    controls = [_join(party), button("Show party", lasting_id("party-show", party.id))]
    return _with_gm(post_of(invitation(party, DISCORD), controls=controls), party)


def party_post(party: Party) -> Post:
    controls = [_join(party)]
    if party.members:
        controls.append(button("Sheet", lasting_id("party-sheets", party.id)))
    return _with_gm(post_of(party_passage(party, DISCORD), controls=controls), party)


def step_post(
    step: Step, title: str, *, before: Sequence[str] = (), after: Sequence[str] = (), controls: Components | None = None
) -> Post:
    """Each change from what to what, with a button that takes them all back."""
    lines = paragraphs(before, change_lines(step.changed, DISCORD) or ["Nothing has changed."], after)
    buttons = [*(controls or []), *([undo_button(step)] if step.changed else [])]
    return post_of(Passage(title, lines), controls=buttons)


def undo_button(step: Step) -> discord.ui.Button[Any]:
    return button("GM: undo", lasting_id("party-undo", step.party_id, step.id))


def roll_up_buttons(component: ComponentId, row: int) -> Components:
    """One for each type, whose name ends the argument."""
    return [
        button(f"Roll a {calling}", replace(component, argument=f"{component.argument}.{calling}"), Style.success, row)
        for calling in GEAR
    ]


def _join(party: Party) -> discord.ui.Button[Any]:
    return button("Join", lasting_id("party-join", party.id), Style.success)


def _with_gm(post: Post, party: Party) -> Post:
    post.content = f"GM {DISCORD.user(party.gm)}"
    return post
