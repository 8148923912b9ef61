"""Buttons, menus, and the links that they carry.

A link's id is `f1:<verb>:<battle>:<prompt>:<arguments>`, with a full stop between the arguments. The verb names the
handler, so a button still works after a restart. In a menu or a form the prompt is followed by `~` and a mark, which
only makes the id unlike any other.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote
from zlib import crc32

import discord

from bot.battle.model import Record
from bot.text.controls import Button, Control, item_at, unknown_control
from cogs.ui.posts import Post, clip

MOST_OPTIONS = 25  # in a menu
ROW_WIDTH = 5  # buttons
ROWS = 5

_ID = re.compile(r"f1:([a-z-]+):([0-9]{1,18}):([0-9]{1,9})(?:~[0-9a-f]+)?:(.*)")

Style = discord.ButtonStyle
Components = list[discord.ui.Item[Any]]


@dataclass(frozen=True, slots=True)
class Link:
    """Where a button, a menu's option or a form leads."""

    verb: str
    arguments: tuple[str, ...] = ()
    battle: int = 0  # 0: it belongs to no battle
    prompt: int = 0  # 0: it answers no one round, and never goes out of date

    def id(self, mark: str = "") -> str:
        prompt = f"{self.prompt}~{mark}" if mark else self.prompt
        return f"f1:{self.verb}:{self.battle}:{prompt}:{_joined(self.arguments)}"


Options = Sequence[tuple[str, Link]]  # each with its label


def link(verb: str, *values: object) -> Link:
    """By its verb, for what is drawn below the handlers and cannot import them. A handler has its own `link`."""
    arguments = ["" if value is None else str(int(value) if isinstance(value, bool) else value) for value in values]
    while arguments and not arguments[-1]:
        arguments.pop()
    return Link(verb, tuple(arguments))


def any_round(record: Record, verb: str, *values: object) -> Link:
    return replace(link(verb, *values), battle=record.id)


def this_round(record: Record, verb: str, *values: object) -> Link:
    """It answers the battle's present prompt only."""
    return replace(link(verb, *values), battle=record.id, prompt=record.prompt)


def read_link(custom_id: str, picked: Iterable[str] = ()) -> Link:
    """What is picked in a menu continues its id's arguments."""
    found = _ID.fullmatch(custom_id)
    if not found:
        raise unknown_control()
    arguments = [unquote(part) for text in (found[4], *picked) if text for part in text.split(".")]
    return Link(found[1], tuple(arguments), battle=int(found[2]), prompt=int(found[3]))


def _joined(arguments: Iterable[str]) -> str:
    return ".".join(argument.replace("%", "%25").replace(".", "%2E") for argument in arguments)


def name_mark(name: str) -> str:
    """Stands for a name in a link, where the name might not fit and a place in a list might shift."""
    return f"{crc32(name.encode()):x}"


def marked_name(names: Iterable[str], mark: str) -> str:
    return item_at([name for name in names if name_mark(name) == mark], 0)


def button(label: str, to: Link, style: Style = Style.secondary, row: int | None = None) -> discord.ui.Button[Any]:
    return discord.ui.Button(label=clip(label, 80), custom_id=to.id(), style=style, row=row)


def menu(hint: str, options: Options, row: int | None = None, *, most: int = 1) -> Components:
    """Of the first 25 options, or nothing if there are none. They lead to one handler.

    The menu's id has the arguments that they share, and each option's value the rest. So where several can be picked,
    they must differ only in their last argument, and the handler gets all of those.
    """
    if not options:
        return []
    options = options[:MOST_OPTIONS]
    first = options[0][1]
    shared = min(len(to.arguments) for _, to in options) - 1
    while len({to.arguments[:shared] for _, to in options}) > 1 or first.arguments[:shared] == ("",):
        shared -= 1
    select: discord.ui.Select[Any] = discord.ui.Select(
        custom_id=replace(first, arguments=first.arguments[:shared]).id(mark=name_mark(first.id())),
        placeholder=clip(hint, 150),
        options=[
            discord.SelectOption(label=clip(label, 100), value=_joined(to.arguments[shared:])) for label, to in options
        ],
        row=row,
        max_values=min(most, len(options)),
    )
    return [select]


def menus(hint: str, options: Options, rows: range) -> Components:
    """As many as the options need, one in each of those rows."""
    return [one for page, row in enumerate(rows) for one in menu(hint, options[page * MOST_OPTIONS :], row)]


def choices(hint: str, options: Options, row: int = 0) -> Components:
    """One row: buttons while they fit, and a menu past that."""
    if len(options) > ROW_WIDTH:
        return menu(hint, options, row)
    return [button(label, to, Style.primary, row) for label, to in options]


def components_of(controls: Sequence[Control], record: Record) -> Components:
    """Discord's form of the controls that a game describes."""
    made: Components = []
    for control in controls:
        to = any_round if control.lasting else this_round
        if isinstance(control, Button):
            style = getattr(Style, control.style)
            made.append(button(control.label, to(record, control.verb, *control.arguments), style, control.row))
        else:
            options = [(label, to(record, control.verb, *control.arguments, value)) for label, value in control.options]
            made += menu(control.hint, options, control.row)
    return made


def links_on(message: discord.Message | None) -> set[Link]:
    """Those of its buttons."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
    ids = (control.custom_id or "" for row in rows for control in row.children if isinstance(control, discord.Button))
    return {read_link(custom_id) for custom_id in ids if _ID.fullmatch(custom_id)}


# No post between fights, and no page of the home panel, is a dead end.

HOME = link("home")
HELP_FROM_HOME = link("help", "start", True)  # only the home panel has this button


def home_button(label: str = "What next?") -> discord.ui.Button[Any]:
    return button(label, HOME)


def with_home_button(page: Post, tapped: discord.Message) -> Post:
    """For a page that takes the place of the home panel, or of another such page."""
    marks = {HOME, HELP_FROM_HOME}
    has_one = any(getattr(control, "custom_id", None) == mark.id() for control in page.controls for mark in marks)
    in_last_row = sum(control.width for control in page.controls if control.row == ROWS - 1)
    is_full = in_last_row == ROW_WIDTH or len(page.controls) > 15
    if not links_on(tapped) & marks or has_one or is_full:
        return page
    return replace(page, controls=[*page.controls, button("Home", HOME, row=ROWS - 1)])
