"""Buttons, menus and the ids that they carry.

An id is `f1:<verb>:<battle>:<prompt>:<argument>`. One that the bot does not know is answered as out of date.
In a form's id, the prompt is followed by `~` and a mark that is ignored.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from zlib import crc32

import discord

from bot.battle.model import BattleRef, Record
from bot.text.controls import Button, Control, item_at, unknown_control
from cogs.ui.posts import Post, clip

PREFIX = "f1:"
_ID = re.compile(rf"{PREFIX}([a-z-]+):([0-9]{{1,18}}):([0-9]{{1,9}})(?:~[0-9a-f]+)?:(.*)")

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
Style = discord.ButtonStyle
Components = list[discord.ui.Item[Any]]


@dataclass(frozen=True, slots=True)
class ComponentId:
    """What the id of a button, menu or form says, with whatever was picked or typed in it."""

    verb: str
    battle: int = 0
    prompt: int = 0  # 0: it answers no one round, and never goes out of date
    argument: str = ""
    fields: dict[str, str] = field(default_factory=dict)  # a form's
    message: int | None = None  # the id of the post that it was on

    @property
    def id(self) -> str:
        return f"{PREFIX}{self.verb}:{self.battle}:{self.prompt}:{self.argument}"

    def form_id(self, interaction_id: int) -> str:
        """A new one each time: in a form whose id it has seen, a phone shows what was typed then, and not our text."""
        return f"{PREFIX}{self.verb}:{self.battle}:{self.prompt}~{name_mark(str(interaction_id))}:{self.argument}"

    @property
    def ref(self) -> BattleRef:
        return BattleRef(self.battle, self.prompt or None, self.message)

    def numbers(self, count: int) -> list[int]:
        parts = self.argument.split(".")[:count]
        if len(parts) < count or not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
            raise unknown_control()
        return [int(part) for part in parts]

    @property
    def parts(self) -> list[str]:
        return self.argument.split(".")

    def numbers_from(self, place: int) -> list[int]:
        """All that follow the first few parts."""
        rest = replace(self, argument=".".join(self.parts[place:]))
        return rest.numbers(len(self.parts) - place) if len(self.parts) > place else []

    def has_flag(self, flag: str) -> bool:
        return flag in self.argument.split(".")

    def without_flag(self, flag: str) -> "ComponentId":
        return replace(self, argument=".".join(part for part in self.argument.split(".") if part != flag))

    def typed(self, key: str) -> str:
        return self.fields.get(key, "").strip()

    @property
    def word(self) -> str:
        return self.argument.rpartition(".")[2]


def read_component(data: dict[str, Any], message: int | None) -> ComponentId:
    """A menu's choice continues its id's argument, so a menu and a row of buttons share a handler."""
    found = _ID.fullmatch(data["custom_id"])
    if not found:
        raise unknown_control()
    argument = ".".join(filter(None, [found[4], *data.get("values", [])]))
    parts = [part for row in data.get("components", []) for part in row.get("components") or [row.get("component", {})]]
    fields = {
        part["custom_id"]: part.get("value") or ", ".join(part.get("values", ()))
        for part in parts
        if "custom_id" in part
    }
    return ComponentId(
        verb=found[1], battle=int(found[2]), prompt=int(found[3]), argument=argument, fields=fields, message=message
    )


def on_component(*verbs: str) -> Callable[[Handler], Handler]:
    """Mark a cog's method, which takes a `Ctx` and a `ComponentId`, as the answer to these verbs."""

    def mark(handler: Handler) -> Handler:
        handler.__dict__["verbs"] = verbs
        return handler

    return mark


def this_round(record: Record, verb: str, *argument: object) -> ComponentId:
    """An id that answers the battle's present prompt only."""
    return ComponentId(verb, record.id, record.prompt, ".".join(map(str, argument)))


def any_round(record: Record, verb: str, *argument: object) -> ComponentId:
    return ComponentId(verb, record.id, 0, ".".join(map(str, argument)))


def lasting_id(verb: str, *argument: object) -> ComponentId:
    """An id that belongs to no battle."""
    return ComponentId(verb, argument=".".join(map(str, argument)))


def name_mark(name: str) -> str:
    """Stands for a name in an id, where the name might not fit and a place in a list might shift."""
    return f"{crc32(name.encode()):x}"


def marked_name(record: Record, mark: str) -> str:
    return item_at([seat.name for seat in record.seats if name_mark(seat.name) == mark], 0)


def button(
    label: str, component: ComponentId, style: Style = Style.secondary, row: int | None = None
) -> discord.ui.Button[Any]:
    return discord.ui.Button(label=clip(label, 80), custom_id=component.id, style=style, row=row)


def components_of(controls: Sequence[Control], record: Record) -> Components:
    """Discord's form of the controls that a game system describes."""
    made: Components = []
    for control in controls:
        component = (any_round if control.lasting else this_round)(record, control.verb, *control.arguments)
        if isinstance(control, Button):
            made.append(button(control.label, component, getattr(Style, control.style), control.row))
        else:
            made.append(menu(control.hint, component, control.options, control.row))
    return made


def choices(hint: str, component: ComponentId, options: Sequence[tuple[str, str]], row: int) -> Components:
    """One row: buttons while they fit, and a menu past that."""
    if len(options) > 5:
        return [menu(hint, component, options, row)]
    stem = f"{component.argument}." if component.argument else ""
    return [button(label, replace(component, argument=stem + value), Style.primary, row) for label, value in options]


def menu(
    hint: str, component: ComponentId, options: Sequence[tuple[str, str]], row: int | None = None, *, most: int = 1
) -> discord.ui.Select[Any]:
    """The first 25 of the options, each a label and a value."""
    choices = [discord.SelectOption(label=clip(label, 100), value=value) for label, value in options[:25]]
    return discord.ui.Select(
        custom_id=component.id,
        placeholder=clip(hint, 150),
        options=choices,
        row=row,
        max_values=min(most, len(choices)),
    )


def ids_on(message: discord.Message | None) -> set[str]:
    """Those of its buttons and menus."""
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)] if message else []
    return {control.custom_id for row in rows for control in row.children if control.custom_id}


_LAST_ROW = 4
_ROW_WIDTH = 5
_HOME = lasting_id("home")
HELP = lasting_id("help", "home")  # only the home panel has this button


def home_button(label: str = "What next?") -> discord.ui.Button[discord.ui.View]:
    return button(label, _HOME)


def with_way_home(page: Post, tapped: discord.Message) -> Post:
    """For a page that takes the place of the home panel, or of another such page."""
    had = ids_on(tapped)
    has = {getattr(control, "custom_id", None) for control in page.controls}
    marks = {_HOME.id, HELP.id}
    in_last_row = sum(control.width for control in page.controls if control.row == _LAST_ROW)
    is_full = in_last_row == _ROW_WIDTH or len(page.controls) > 15
    if not had & marks or has & marks or is_full:
        return page
    return replace(page, controls=[*page.controls, button("Home", _HOME, row=_LAST_ROW)])
