"""simcord's page, made fit for a first visit. Every use of its private parts is here, and its version is pinned.

A line in its message box is taken as Discord's desktop app takes it, and no more kindly.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType as OptionType
from simcord.interactions import command_leaves
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.text.markup import escape
from rules.errors import Invalid, Refusal, quoted

Option = Mapping[str, Any]  # as Discord's API describes it

MOST_TEXT = 6000  # characters in an option


@dataclass(frozen=True, slots=True)
class TypedCommand:
    name: str
    options: Mapping[str, Option]
    texts: Mapping[str, str]  # what reached each option
    dropped: str  # what reached none, and is lost without a word

    def values(self, members: Mapping[str, object]) -> dict[str, Any]:
        """What is sent to the bot. The app sends nothing while an option is missing or wrong."""
        for name, option in self.options.items():
            if option.get("required") and not self.texts.get(name):
                raise Invalid(f"The option {name} is required.")
        return {name: _value(self.options[name], text, members) for name, text in self.texts.items() if text}


def read_command(line: str, commands: Mapping[str, list[Option]]) -> TypedCommand | None:
    """None if the line names no command, and so is sent as chat.

    Text with no option's name before it goes to the first required option, or to the only option.
    """
    for name, options in commands.items():
        if found := re.match(rf"/{name}(?:\s+|$)", line):
            by_name = {option["name"]: option for option in options}
            bare, texts = _split_options(line[found.end() :], list(by_name))
            takers = [key for key, option in by_name.items() if option.get("required") or len(options) == 1]
            if bare and takers and takers[0] not in texts:
                return TypedCommand(name, by_name, {takers[0]: bare} | texts, "")
            return TypedCommand(name, by_name, texts, bare)
    return None


def _split_options(text: str, names: list[str]) -> tuple[str, dict[str, str]]:
    """The text before any option's name, and each option's. A name that comes a second time is only text."""
    found = (re.search(rf"(?<!\S)({name}):", text) for name in names)
    marks = sorted(filter(None, found), key=lambda mark: mark.start())
    ends = [*(mark.start() for mark in marks), len(text)]
    texts = {mark[1]: text[mark.end() : end].strip() for mark, end in zip(marks, ends[1:], strict=True)}
    return text[: ends[0]].strip(), texts


def _value(option: Option, text: str, members: Mapping[str, object]) -> object:
    kind = OptionType(option["type"])
    allowed: Mapping[str, object] = {}
    if option.get("choices"):
        allowed = {choice["name"]: choice["value"] for choice in option["choices"]}
    elif kind is OptionType.boolean:
        allowed = {"True": True, "False": False}
    elif kind is OptionType.user:
        allowed = {f"@{name}": member for name, member in members.items()}
    elif kind is OptionType.integer and re.fullmatch(r"-?[0-9]{1,15}", text):
        return int(text)
    elif kind is OptionType.string and len(text) <= MOST_TEXT:
        return text
    if text not in allowed:
        choose = f" Choose from {', '.join(allowed)}." if allowed else ""
        raise Invalid(f"The option {option['name']} does not take {quoted(text)}.{choose}")
    return allowed[text]


_ADDITIONS = {"/app.js": "page.js", "/preview.css": "page.css"}  # our file that is served at the end of each

# Discord shows mentions of commands, channels and users in an embed's text, where simcord would print their ids.
_FIELD_POLICIES["embed_description"] |= {"mentions": True, "commands": True}


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += files("bot.host.demo").joinpath(addition).read_text("utf-8")
        return response


class DemoPage(Preview):
    """Runs a command that is typed out in full, and shows the bot's posts as they come."""

    def __init__(
        self, env: simcord.Env, channel: simcord.ChannelHandle, viewers: Sequence[simcord.MemberActor], port: int = 0
    ) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._requests_seen: dict[str, int] = {}  # by page: how many requests the bot had made when it was drawn

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._requests_seen[page.id] = len(self.env.http_requests)
        self._advance_presentation_time()
        super()._publish(page, reason=reason)

    def _page_payload(self, page: _Page) -> dict[str, Any]:
        """The browser polls for this, so it is where a deadline's posts are noticed."""
        if self._active_action is None and self._requests_seen.get(page.id) != len(self.env.http_requests):
            self._publish(page, reason="refresh")
        return super()._page_payload(page)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        send = super()._prepare_action(page, kind, body)
        typed = read_command(body["content"], self._commands_of(page)) if kind == "send_message" else None
        if typed is None:
            return send

        async def run(action: Any, cursor: int) -> dict[str, Any]:
            try:
                options = typed.values({viewer.name: viewer for viewer in self.viewers})
                return await self._run_interaction_action(
                    page, action, cursor, page.viewer.slash(self.channel, typed.name, **options)
                )
            except (Refusal, simcord.OptionError) as refusal:
                self._tell_privately(page, f"Discord would not send that. {refusal}")
                result = self._finish_action(page, action, "settled", cursor)
                self._publish(page)
                return result

        return run

    def _commands_of(self, page: _Page) -> dict[str, Any]:
        roots = self.env.backend.visible_commands(user_id=page.viewer.id, channel_id=self.channel.id)
        return {" ".join(path): leaf.get("options") or [] for root in roots for path, leaf in command_leaves(root)}

    def _tell_privately(self, page: _Page, words: str) -> None:
        """Discord's own app would not have sent such a command, so the bot has no interaction to answer."""
        self.env.backend.create_message(
            self.channel.id,
            self.env.backend.bot_user.id,
            escape(words)[:2000],
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(page.viewer.id)}},
            broadcast=False,
        )
