"""What only a GM is shown: the panel, with a page for each of those in the battle, and a hidden battle's numbers."""

import discord

from bot.battle.model import Committed, Record
from bot.battle.narrator import Narrator, view_of
from bot.jobs import is_heavy
from bot.runner import Actor
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.ui.components import (
    MOST_OPTIONS,
    Components,
    Style,
    any_round,
    button,
    components_of,
    links_on,
    menu,
    name_mark,
    this_round,
)
from cogs.ui.posts import Post, post_of


def battle_panel(record: Record, start: int = 0) -> Post:
    """`start` is the first name in its menu, where there are too many for one."""
    position = Narrator(DISCORD).position(record.state)
    if record.state.over:
        return post_of(position, controls=[button("Undo", any_round(record, "gm-undo"))])
    controls = components_of(record.game.controls(view_of(record.state, hidden=False)).gm, record)
    options = [(shorten(name), any_round(record, "gm-pick", name_mark(name))) for name in _names(record)[start:]]
    if len(options) > MOST_OPTIONS:
        options[MOST_OPTIONS - 1] = ("More names…", any_round(record, "gm-pick", None, start + MOST_OPTIONS - 1))
    controls += menu("Pick someone…", options, row=3)
    clock_label, clock_verb = ("Resume", "resume") if record.setup.paused else ("Deadline…", "gm-deadline")
    controls += [
        button("Narrate…", any_round(record, "gm-say"), row=4),
        button("Add…", any_round(record, "gm-add"), row=4),
        button(clock_label, any_round(record, clock_verb), row=4),
        button("Undo", any_round(record, "gm-undo"), row=4),
        button("End battle", this_round(record, "gm-end"), Style.danger, row=4),
    ]
    return post_of(position, controls=controls)


def fighter_panel(record: Record, name: str) -> Post:
    mark = name_mark(name)
    figures = record.game.figures(record.state, name, DISCORD)
    controls = [
        button("Harm…", any_round(record, "gm-health", mark, True), Style.primary, row=0),
        button("Heal…", any_round(record, "gm-health", mark, False), Style.primary, row=0),
        button("Mark…", any_round(record, "gm-mark", mark), Style.primary, row=0),
        button("Change sides", this_round(record, "gm-side", mark), row=1),
        button("Remove", this_round(record, "gm-remove", mark), Style.danger, row=1),
        *components_of(figures.controls, record),
        button("Back", any_round(record, "gm"), row=3),
    ]
    return post_of(Passage(DISCORD.name(name), list(figures.lines), "status"), controls=controls)


def ending_question(record: Record) -> Post:
    lines = ["The battle stops as it stands. Wounds so far go to the sheets, and Undo can open it again."]
    controls: Components = [
        button("End it", this_round(record, "gm-end-now"), Style.danger),
        button("Play on", any_round(record, "gm")),
    ]
    return post_of(Passage("End this battle?", lines, "warning"), controls=controls)


def redrawn(tapped: discord.Message | None, record: Record) -> Post | None:
    """The panel with the new figures, if the tapped message is one of its pages. Each has Undo, or a way back."""
    if tapped is None or not tapped.flags.ephemeral:
        return None
    links = links_on(tapped)
    if not links & {any_round(record, verb) for verb in ("gm", "gm-undo")}:
        return None
    shown = [name for name in _names(record) if any_round(record, "gm-mark", name_mark(name)) in links]
    return fighter_panel(record, shown[0]) if shown and not record.state.over else battle_panel(record)


def _names(record: Record) -> list[str]:
    return list(dict.fromkeys(record.lineup.names))


_MOST_EVENTS = 600  # more than any correction has, and fewer than a long fight


def gm_secrets(committed: Committed, actor: Actor) -> Post | None:
    """The GM's correction with its numbers, and every stat as it now is. Rolls have their own Details."""
    record = committed.record
    entry = committed.entry
    if entry is None or not (record.setup.hidden and record.is_gm(actor)):
        return None
    if is_heavy(entry) or len(entry.events) > _MOST_EVENTS:
        return None
    whole = Narrator(DISCORD).tell(entry.events, entry.state)
    if any(passage.tone != "note" for passage in whole):
        return None
    if whole == Narrator(DISCORD, hidden=True).tell(entry.events, entry.state):
        return None
    stats = record.game.secrets(record.state, DISCORD)
    change = [line for passage in whole for line in passage.lines]
    return post_of(Passage(stats.title, paragraphs(change, stats.lines), "status"))
