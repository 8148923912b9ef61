"""Packing passages into messages that stay within Discord's limits."""

import copyreg
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from textwrap import wrap
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.text.markup import Passage
from cogs.ui.pictures import Picture
from rules.names import counted

TITLE = 256
DESCRIPTION = 4096
EMBEDS = 10
ALL_EMBEDS = 6000
CONTENT = 2000
MOST_FILE = 9 * 1024 * 1024

_NO_FILES = "I may not attach files here. /battle log has the whole record."
_NO_PORTRAIT = "Discord would not take the portrait, so it is left out. /character edit can change it."
_UPLOADED = re.compile(r"https://(cdn\.discordapp\.com|media\.discordapp\.net)/(ephemeral-)?attachments/[^?]+", re.I)
_FENCE = "```"
_BROKEN = "`\u200b"  # a backtick that cannot close the fence
_COLOURS = {"round": 0xC0563B, "note": 0x7A8194, "status": 0x4A7FC1, "end": 0x3F9D63, "warning": 0xD9A521}


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(slots=True)
class Post:
    """A message as data, so that it can be sent again after a failure."""

    embeds: list[discord.Embed] = field(default_factory=list)
    content: str = ""
    files: list[File] = field(default_factory=list)
    controls: Sequence[discord.ui.Item[Any]] = ()
    pings: tuple[int, ...] = ()
    keeps_files: bool = False  # as an edit, it leaves the message's files alone

    def sending(self) -> dict[str, Any]:
        """The arguments of any `send`."""
        users = [discord.Object(user) for user in self.pings[:100]]
        options: dict[str, Any] = {
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        }
        options |= {"content": self.content} if self.content else {}
        options |= {"embeds": self.embeds} if self.embeds else {}
        options |= {"view": self._view()} if self.controls else {}
        files = [discord.File(BytesIO(file.data), file.name, description=file.alt) for file in self.files]
        return options | ({"files": files} if files else {})

    def editing(self) -> dict[str, Any]:
        """The arguments of any `edit`, which must also say what to clear."""
        options: dict[str, Any] = {"content": None, "embeds": [], "view": None} | self.sending()
        files = options.pop("files", [])
        return options if self.keeps_files else options | {"attachments": files}

    def without_files(self, note: str = _NO_FILES) -> "Post":
        """The embeds say everything without their pictures, so the note is added only if another file is lost."""
        embeds = [embed.copy().set_image(url=None) for embed in self.embeds]
        lost = any(file.alt is None for file in self.files)
        content = f"{self.content}\n{note}" if lost else self.content
        return Post(embeds, clip(content.strip(), CONTENT), [], self.controls, self.pings)

    def without_portrait(self) -> "Post":
        embeds = [embed.copy().set_thumbnail(url=None) for embed in self.embeds]
        content = f"{clip(self.content, CONTENT - size(_NO_PORTRAIT) - 1)}\n{_NO_PORTRAIT}"
        return replace(self, embeds=embeds, content=content.strip())

    def and_with_less(self, note: str = _NO_FILES) -> list["Post"]:
        """What to try in turn while Discord refuses: the post, then with no files, no portrait, and neither."""
        versions = [self, self.without_files(note)] if self.files else [self]
        if any(embed.thumbnail for embed in self.embeds):
            versions += [version.without_portrait() for version in versions]
        return versions

    def as_text(self) -> list["Post"]:
        """The same words with no embeds, in as many messages as they need. The last has the files and buttons."""
        lines = self.content.splitlines()
        for embed in self.embeds:
            lines += [f"**{embed.title}**"] if embed.title else []
            lines += (embed.description or "").splitlines()
            lines += [f"-# {embed.footer.text}"] if embed.footer.text else []
        pages = [""]
        for line in lines:
            for piece in wrap(line, CONTENT // 2) if size(line) > CONTENT else [line]:
                if size(pages[-1]) + size(piece) >= CONTENT:
                    pages.append("")
                pages[-1] += f"\n{piece}"
        *first, last = (page.strip() for page in pages)
        return [*(Post(content=page) for page in first if page), replace(self, embeds=[], content=last)]

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        view.stop()  # presses are routed by their ids, so discord.py need keep nothing
        return view


def size(text: str) -> int:
    """Length as Discord may count it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def embed_size(embed: discord.Embed) -> int:
    return sum(size(part or "") for part in (embed.title, embed.description, embed.footer.text))


def room_beside(embeds: Sequence[discord.Embed]) -> int:
    """How much of a message these leave."""
    return ALL_EMBEDS - sum(map(embed_size, embeds))


def kept_embed(label: str, text: str) -> discord.Embed:
    """Typed text that a private message holds for a later tap. Being in the message, it outlasts a restart."""
    return discord.Embed(title=label, description=f"{_FENCE}\n{text.replace('``', _BROKEN + '`')}\n{_FENCE}"[:4096])


def kept_texts(embeds: Sequence[discord.Embed]) -> dict[str, str]:
    """What `kept_embed` put in them, by label."""
    return {
        embed.title: embed.description.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}").replace(_BROKEN, "`")
        for embed in embeds
        if embed.title and embed.description and embed.description.startswith(_FENCE)
    }


def clip(text: str, most: int) -> str:
    if 2 * len(text) <= most or size(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def set_portrait(embed: discord.Embed, address: str) -> None:
    """An upload's address expires with its query. Given without one, Discord keeps it fresh."""
    uploaded = _UPLOADED.match(address)
    embed.set_thumbnail(url=uploaded[0] if uploaded else address or None)


def text_file(name: str, text: str) -> File:
    """Zipped, if it would not fit otherwise."""
    data = text.encode()
    if len(data) <= MOST_FILE:
        return File(name, data)
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zipped:
        zipped.writestr(name, data)
    return File(f"{name}.zip", archive.getvalue())


def embeds_of(passage: Passage) -> list[discord.Embed]:
    """One embed, or as many as its lines need."""
    pages: list[list[str]] = [[]]
    used = 0
    for line in (clip(line, DESCRIPTION) for line in passage.lines):
        length = size(line)
        if pages[-1] and used + length > DESCRIPTION - 1200:  # so that two pages can share a message
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += length + 1
    return [_embed(passage, "\n".join(page), titled=not number) for number, page in enumerate(pages)]


def one_embed(passage: Passage, tail: Sequence[str] = (), more: str = "") -> tuple[discord.Embed, bool]:
    """A passage cut to one embed, with `tail` kept at its end; and whether it was cut."""
    room = DESCRIPTION - sum(size(line) + 1 for line in (*tail, more)) - 40
    kept: list[str] = []
    for line in passage.lines:
        room -= size(line) + 1
        if room < 0:
            break
        kept.append(line)
    if cut := len(passage.lines) - len(kept):
        kept.append(f"… and {counted(cut, 'more line')}. {more}")
    return _embed(passage, "\n".join([*kept, *tail]), titled=True), cut > 0


def pack(pieces: Sequence[tuple[Passage, Picture | None]]) -> list[Post]:
    """The passages in order, in as few messages as they fit."""
    posts = [Post()]
    used = 0
    for passage, picture in pieces:
        for embed in (embeds := embeds_of(passage)):
            length = embed_size(embed)
            if len(posts[-1].embeds) == EMBEDS or used + length > ALL_EMBEDS:
                posts.append(Post())
                used = 0
            posts[-1].embeds.append(embed)
            used += length
        if picture:
            posts[-1].files.append(_attached(picture, embeds[-1], len(posts[-1].files) + 1))
    return posts


def post_of(passage: Passage, picture: Picture | None = None, controls: Sequence[discord.ui.Item[Any]] = ()) -> Post:
    """A passage as one message, cut if need be."""
    embed, _ = one_embed(passage)
    return Post([embed], files=[_attached(picture, embed, 1)] if picture else [], controls=controls)


def _attached(picture: Picture, embed: discord.Embed, number: int) -> File:
    name = f"picture-{number}.png"
    embed.set_image(url=f"attachment://{name}")
    return File(name, picture.png, clip(picture.alt, 1024))


def _embed(passage: Passage, description: str, *, titled: bool) -> discord.Embed:
    title = clip(passage.title, TITLE) if titled else ""
    return discord.Embed(title=title or None, description=description.strip() or None, colour=_COLOURS[passage.tone])


def _make_picklable(enum: Any) -> None:
    """A post may be drawn in a worker, and the members of discord.py's enums do not pickle by themselves."""
    copyreg.pickle(type(next(iter(enum))), lambda member: (enum, (member.value,)))


_make_picklable(discord.ButtonStyle)
_make_picklable(discord.ComponentType)


# Code, and the words that a refusal quotes, are matched so that they are passed over.
# Elsewhere a slash in a user's own text is followed by a zero-width space.
_CODE_OR_COMMAND = re.compile(r"```.*?```|“[^“”]*”|(?<![^\s(*])/([a-z]+)(?: ([a-z]+))?(?![\w/-])", re.DOTALL)


def with_mentions(post: Post, ids: Mapping[str, int]) -> Post:
    """`ids` has each command's, by its whole name. Text with no room for the longer form is left as it is."""
    content = _linked(post.content, ids, CONTENT)
    embeds = [_linked_embed(embed, ids) for embed in post.embeds]
    fits = sum(map(embed_size, embeds)) <= ALL_EMBEDS
    return replace(post, content=content, embeds=embeds if fits else post.embeds)


def _linked_embed(embed: discord.Embed, ids: Mapping[str, int]) -> discord.Embed:
    linked = embed.description and _linked(embed.description, ids, DESCRIPTION)
    if linked != embed.description:
        embed = embed.copy()
        embed.description = linked
    return embed


def _linked(text: str, ids: Mapping[str, int], most: int) -> str:
    def mention(found: re.Match[str]) -> str:
        for name in (found[0][1:], found[1]):  # with the next word as a subcommand, or without it
            if name in ids:
                return f"</{name}:{ids[name]}>{found[0][len(name) + 1 :]}"
        return found[0]

    linked = _CODE_OR_COMMAND.sub(mention, text)
    return linked if size(linked) <= most else text
