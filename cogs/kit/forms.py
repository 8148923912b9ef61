"""Forms. One is routed by its id, and its text can be kept in a private message, so both outlast a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import Parameter, signature
from typing import Annotated, Any, ClassVar, Self, cast, dataclass_transform

import discord

from bot.text.controls import unknown_control
from cogs.kit.ctx import Ctx
from cogs.kit.refusals import refusal_post
from cogs.kit.taps import HANDLERS, read_arguments, tap, written_values
from cogs.ui.components import MOST_OPTIONS, Link, Style, button, link, name_mark
from cogs.ui.posts import Post, clip, kept_embed, room_beside, size
from rules import limits
from rules.errors import OverLimit, Refusal

_FORMS: dict[str, type["Form"]] = {}  # by verb
_LEAST_ROOM = 600  # characters that kept text must leave in its message
_NARRATION = "Your words, for your next action"


@dataclass(frozen=True, slots=True)
class Box:
    """A part of a form. It takes text, unless it has choices or takes a file."""

    label: str
    hint: str = ""
    most: int = 100  # characters
    required: bool = True
    choices: Sequence[str] = ()
    several: bool = False  # of the choices can be picked; they arrive as a list with commas
    is_upload: bool = False
    is_verbatim: bool = False  # it is not trimmed, since it may be YAML
    is_drafted: bool = False  # a draft rewrites it


@dataclass_transform(kw_only_default=True)
class Form:
    """Each subclass is a dataclass. A field annotated with a `Box` is typed by the user, and the link carries the rest.

    The link is for the battle that the `Ctx` is for. A form should hold no more than a refusal can give back.
    """

    verb: ClassVar[str]
    title: ClassVar[str]
    boxes: ClassVar[dict[str, Box]]  # by field
    _carried: ClassVar[list[Parameter]]

    def __init_subclass__(cls, verb: str = "", title: str = "") -> None:
        """One with no verb is only a base for others."""
        dataclass(kw_only=True)(cls)
        fields = signature(cls).parameters.values()
        cls.boxes = {one.name: box for one in fields for box in getattr(one.annotation, "__metadata__", ())}
        cls._carried = [one for one in fields if one.name not in cls.boxes]
        if title:
            cls.title = title
        if verb:
            cls.verb = verb
            _FORMS[verb] = cls
            HANDLERS[verb] = lambda ctx, arguments: cls._read(arguments, _submitted(ctx, cls.boxes)).send(ctx)

    async def submit(self, ctx: Ctx) -> None:
        """Do what it asks."""
        raise NotImplementedError

    async def send(self, ctx: Ctx) -> None:
        """Submit it. A refusal gives back what was typed into it, with a button that opens it again."""
        try:
            await self.submit(ctx)
        except Refusal as refusal:
            is_typed = ctx.is_from_form and not any(box.is_upload for box in self.boxes.values())
            kept = self.kept_with(self.beside(ctx)) if is_typed else None
            if kept is None:
                raise
            told = await refusal_post(ctx, refusal)
            await ctx.reply.private(Post(kept, told.content, controls=[self.fix_button(ctx), *told.controls]))

    async def open(self, ctx: Ctx, title: str = "", **choices: Sequence[str]) -> None:
        """Show it, filled in. A box that is given `choices` becomes a menu."""
        if not self.fits:
            raise OverLimit("That is too long for a form. Give it in the command's options, like changes: ST 23.")
        # A new id each time: in a form whose id it has seen, a phone shows what was typed then, and not our text.
        custom_id = ctx.link(self._link).id(mark=name_mark(str(ctx.interaction.id)))
        modal = discord.ui.Modal(title=clip(title, 45) or self.title, custom_id=custom_id)
        for name, box in self.boxes.items():
            shown = replace(box, choices=choices.get(name, box.choices))
            modal.add_item(discord.ui.Label(text=box.label, component=_control(name, shown, getattr(self, name))))
        modal.stop()  # so that discord.py keeps nothing
        await ctx.reply.form(modal)

    @property
    def fits(self) -> bool:
        return all(size(getattr(self, name)) <= box.most for name, box in self.boxes.items())

    # Keeping it in a message: its text goes in embeds, and the rest in the links of that message's buttons.

    @property
    def embeds(self) -> list[discord.Embed]:
        return [kept_embed(box.label, text) for name, box in self.boxes.items() if (text := getattr(self, name))]

    @property
    def address(self) -> tuple[str, ...]:
        """The last arguments of a link that leads back to it, by `kept_form`."""
        return self.verb, *self._link.arguments

    def beside(self, ctx: Ctx) -> list[discord.Embed]:
        """What else goes on with it from the message that was tapped."""
        return narration_embeds(narration(ctx))

    def kept_with(self, others: Sequence[discord.Embed]) -> list[discord.Embed] | None:
        """None if it is too long to keep, or to open again."""
        embeds = [*self.embeds, *others]
        return embeds if self.fits and room_beside(embeds) >= _LEAST_ROOM else None

    def fix_button(self, ctx: Ctx, style: Style = Style.primary, label: str = "Fix it") -> discord.ui.Button[Any]:
        return button(label, ctx.link(open_again.link(*self.address)), style)

    @classmethod
    def kept(cls, ctx: Ctx, arguments: Sequence[str] = ()) -> Self:
        """As the tapped message holds it."""
        return cls._read(arguments, {name: ctx.kept.get(box.label, "") for name, box in cls.boxes.items()})

    @classmethod
    def _read(cls, arguments: Sequence[str], texts: Mapping[str, str]) -> Self:
        carried = zip((one.name for one in cls._carried), read_arguments(cls._carried, arguments), strict=True)
        return cls(**dict(carried), **texts)

    @property
    def _link(self) -> Link:
        return link(self.verb, *written_values(self._carried, vars(self)))


def kept_form(ctx: Ctx, verb: str, *arguments: str) -> Form:
    if verb not in _FORMS:
        raise unknown_control()
    return _FORMS[verb].kept(ctx, arguments)


@tap("again")
async def open_again(ctx: Ctx, verb: str, *arguments: str) -> None:
    await kept_form(ctx, verb, *arguments).open(ctx)


def _key(field: str) -> str:
    return field.removesuffix("_")  # as in `class_`


def _submitted(ctx: Ctx, boxes: Mapping[str, Box]) -> dict[str, str]:
    rows = cast("dict[str, Any]", ctx.interaction.data).get("components", [])
    parts = [row.get("component", {}) for row in rows]
    sent = {part.get("custom_id"): part.get("value") or ", ".join(part.get("values", ())) for part in parts}
    texts = {name: sent.get(_key(name), "") for name in boxes}
    return {name: text if boxes[name].is_verbatim else text.strip() for name, text in texts.items()}


def _control(field: str, box: Box, value: str) -> discord.ui.Item[discord.ui.Modal]:
    if box.is_upload:
        return discord.ui.FileUpload(custom_id=_key(field))
    choices = list(dict.fromkeys(box.choices))
    if 0 < len(choices) <= MOST_OPTIONS and all(size(one) <= 100 for one in choices):  # what no menu can hold is typed
        picked = value.split(", ") if box.several else [value]
        return discord.ui.Select(
            custom_id=_key(field),
            placeholder=box.hint or None,
            options=[discord.SelectOption(label=one, default=one in picked) for one in choices],
            required=box.required,
            min_values=int(box.required),
            max_values=len(choices) if box.several else 1,
        )
    return discord.ui.TextInput(
        custom_id=_key(field),
        placeholder=box.hint,
        default=value or None,
        max_length=box.most,
        required=box.required,
        style=discord.TextStyle.long if box.most > 100 else discord.TextStyle.short,
    )


# A player's narration stays on their panel until the action that it is for.


def narration(ctx: Ctx) -> str:
    return ctx.kept.get(_NARRATION, "")


def narration_embeds(words: str) -> list[discord.Embed]:
    return [kept_embed(_NARRATION, words)] if words else []


class Narration(Form, title="Narrate"):
    words: Annotated[str, Box("Your words", "Italics and bold work.", limits.NARRATION)] = ""
