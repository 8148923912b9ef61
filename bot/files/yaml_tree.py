"""YAML as a tree of text that knows its lines.

Nothing is typed by YAML's own guesses, so a side called `No` or `007` keeps its name. The models in
`keys` say what each value should be.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import charset_normalizer
import yaml

from rules import limits, names
from rules.errors import Invalid, OverLimit, Refusal, quoted
from rules.notation.numbers import whole
from rules.notation.text import tidy, unquote

T = TypeVar("T")
MOST_DEPTH = 20
MOST_VALUES = 500_000  # with every alias expanded
MOST_TEXT = 4 * 1024 * 1024  # characters, likewise

MOST_BYTES = 2 * 1024 * 1024
# The characters that `decode` may take for an editor's doing, even inside a value.
MENDED = re.compile(r"#(?=AT\b|Att?\b)|[–—•]|`(?=``)|~(?=~~)")

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]
_LINE_ENDS = re.compile("\r\n?|[\u2028\u2029]")
_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_UNSEEN = re.compile("[\ufeff\u200b\u200e\u200f]")
_FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
_TIGHT_HYPHENS = re.compile(r":[ \t]*\n( *)-[^\s-].*\n\1-[^\s-]")  # YAML would run these items together

# Inside [ ] or { } every comma ends a value. Those in round brackets, in curly quotes and between thousands are not
# meant to, so the parser is given a noncharacter in their place.
_WORDS = r"""(?:[^][(){}“”"':\n]|\b'\b)*+"""
_THOUSANDS = r"(?<![\d,])\d{1,3}(?:,\d{3})++(?!\d)"
_ONE_VALUE = re.compile(rf"\({_WORDS}\)|“{_WORDS}”|(?<!\[){_THOUSANDS}|{_THOUSANDS}(?!\])")
_INNER_COMMA = "\ufdd0"
_LEFT_OPEN = re.compile(r"\([^()]*$|“[^“”]*$")


class Misplaced(Invalid):
    """A refusal that already names its line."""


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes three times as long to make
class Node:
    """Text, a list, a mapping (as key, value, key, value), or nothing."""

    line: int
    value: "str | tuple[Node, ...] | None" = None
    is_mapping: bool = False
    label: str = "this"

    def __bool__(self) -> bool:
        return self.value is not None

    @contextmanager
    def blame(self) -> Iterator[None]:
        """Put this line on any refusal from inside."""
        try:
            yield
        except Misplaced:
            raise
        except Refusal as error:
            raise self.error(str(error)) from error

    def check_limit(self, count: int, most: int, what: str) -> None:
        with self.blame():
            limits.check(count, most, what)

    def error(self, message: str) -> Misplaced:
        return Misplaced(f"Line {self.line}: {message}")

    def text(self, default: str | None = None) -> str:
        if self.value is None and default is not None:
            return default
        if not isinstance(self.value, str):
            raise self.error(f"{self.label} {'is missing' if self.value is None else 'should be one value'}.")
        return unquote(self.value.strip())

    def read(self, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.text())
        except Refusal:
            with self.blame():
                raise

    def number(self) -> int:
        return self.read(self._whole)

    def items(self) -> "list[Node]":
        """A list's items. One value alone is a list of one."""
        if isinstance(self.value, tuple) and not self.is_mapping:
            return [Node(item.line, item.value, item.is_mapping, self.label) for item in self.value]
        return [self] if self else []

    def pair(self, example: str) -> "tuple[Node, Node]":
        """One item for each side."""
        if not self:
            raise self.error(f"{self.label} is missing. Like this: {self.label}: {example}")
        items = self.items()
        if len(items) != 2:
            raise self.error(f"{self.label} needs one entry for each of the 2 sides, not {len(items)}. Like {example}")
        return items[0], items[1]

    def pairs(self) -> "list[tuple[Node, Node]]":
        return list(self.by_key().values())

    def by_key(self) -> "dict[str, tuple[Node, Node]]":
        """A mapping's keys and values, with what `<<` merges in. A repeated key is refused."""
        if not self:
            return {}
        if not self.is_mapping or not isinstance(self.value, tuple):
            raise self.error(f"{self.label} should be keys with values, like name: Orcs.")
        own: dict[str, tuple[Node, Node]] = {}
        inherited: dict[str, tuple[Node, Node]] = {}
        for key, value in zip(self.value[::2], self.value[1::2], strict=True):
            name = names.key(key.text())
            if name == "<<":
                inherited = {name: pair for base in value.items() for name, pair in base.by_key().items()} | inherited
            elif name in own:
                raise repeated(key, own[name][0])
            else:
                own[name] = key, value
        return inherited | own

    def rejoined(self) -> "Node":
        """YAML takes an unquoted line such as "Ogre: MR 50" for a key and its value. This is the line again."""
        is_one_pair = self.is_mapping and len(self.value or ()) == 2
        if not is_one_pair or self.has("name", "mr") or len(self.pairs()) != 1:
            return self
        [(key, value)] = self.pairs()
        return self if isinstance(value.value, tuple) else Node(self.line, f"{key.text()}: {value.text('')}")

    def has(self, *keys: str) -> bool:
        return self.is_mapping and not self.by_key().keys().isdisjoint(keys)

    def _whole(self, text: str) -> int:
        if text.isdecimal():
            return whole(text)
        found = re.fullmatch(r"([+-]?)(\d{1,3}(?:[,' ]\d{3})+|\d+)(?:[.,]0{0,2})?", tidy(text))
        if not found:
            raise Invalid(f"{self.label} should be a whole number, like 3, not {quoted(text)}.")
        return whole(found[2]) * (-1 if found[1] == "-" else 1)


def parse(data: bytes, example: str) -> Node:
    text = decode(data)
    if tight := _TIGHT_HYPHENS.search(text):
        line = text.count("\n", 0, tight.start()) + 2
        raise Misplaced(f"Line {line}: put a space after the hyphen of each item in this list, like - rope.")
    text = _ONE_VALUE.sub(lambda found: found[0].replace(",", _INNER_COMMA), text)
    try:
        return _build(yaml.parse(text, Loader=_LOADER), example)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        if "nesting depth" in (error.problem or ""):  # the parser may look ahead of `_build`
            raise _too_deep(number + 1) from None
        if "\t" in "".join(text.split("\n")[number : number + 1]):
            advice = "Indent with spaces, not tabs."
        else:
            advice = (
                "Check the indentation, and that each key has a colon and a space, and each item a hyphen and a space. "
                'Put quotes around text with a colon or sign, like "4 orcs: HD 1".'
            )
        raise Misplaced(f"Line {number + 1}: this is not valid YAML ({error.problem}). {advice}") from None
    except yaml.YAMLError:
        raise Invalid("That file has characters that YAML does not allow. Save it as plain UTF-8 text.") from None


def dump(data: object, *, one_a_line: bool = False) -> str:
    """YAML that `parse` reads back."""
    flow = False if one_a_line else None
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=120)
    return MENDED.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


class _Dumper(yaml.SafeDumper):
    """Puts in double quotes the text that `decode` would alter, and any that `parse` would join to the next."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        needs_quotes = MENDED.search(value) or _LEFT_OPEN.search(value)
        return super().represent_scalar(tag, value, '"' if needs_quotes else style)


def repeated(key: Node, first: Node) -> Misplaced:
    return key.error(f"{quoted(key.text())} is repeated from line {first.line}. Keep one of the two.")


def _too_deep(line: int) -> OverLimit:
    return OverLimit(f"Line {line}: that is nested too deeply. The limit is {MOST_DEPTH} levels.")


def _build(events: Iterator[Any], example: str) -> Node:
    """The tree, without recursion. An alias counts for all that it stands for, so none can blow up."""
    roots: list[Node] = []
    opened: list[tuple[Any, list[Node], int, int]] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    values = characters = 0
    for event in events:
        line = event.start_mark.line + 1
        before = values, characters
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event, [], values, characters))
            if len(opened) > MOST_DEPTH:
                raise _too_deep(line)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            event, children, *counted = opened.pop()
            node = Node(event.start_mark.line + 1, tuple(children), isinstance(event, yaml.MappingStartEvent))
            before = counted[0], counted[1]
            values += 1
        elif isinstance(event, yaml.ScalarEvent):
            empty = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            node = Node(line, None if empty else event.value.replace(_INNER_COMMA, ","))
            values += 1
            characters += len(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise Misplaced(f"Line {line}: *{event.anchor} refers to nothing. If it is text, put it in quotes.")
            node, more_values, more_characters = anchors[event.anchor]
            values += more_values
            characters += more_characters
        else:
            continue
        if values > MOST_VALUES or characters > MOST_TEXT:
            raise OverLimit(
                f"Line {line}: with its aliases expanded that file is too large. The limit is {MOST_VALUES:,} values."
            )
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            anchors[event.anchor] = node, values - before[0], characters - before[1]
        (opened[-1][1] if opened else roots).append(node)
    roots = [root for root in roots if root]
    if len(roots) > 1:
        raise roots[1].error("a second YAML document starts here. Keep one to a file.")
    if not roots:
        raise Invalid(f"That file is empty. It should be like this: {example}")
    return Node(roots[0].line, roots[0].value, roots[0].is_mapping, "The file")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise OverLimit(f"That file is too large: the limit is {MOST_BYTES // 2**20} MB.")


def decode(data: bytes) -> str:
    """The text, with every line where it was, so that errors can name it."""
    check_size(len(data))
    text = _LINE_ENDS.sub("\n", _characters(data)).rstrip("\x1a")
    if re.search("[\x00-\x08\x0e-\x1f]", text):
        raise Invalid("That is not a text file. Save it as plain text with a name like fight.yaml.")
    if text.startswith("{\\rtf"):
        raise Invalid("That file is rich text. Save it as plain text: in TextEdit, choose Format, Make Plain Text.")
    text = _SPACES.sub(" ", _UNSEEN.sub("", text))
    fences = list(_FENCE.finditer(text))
    if len(fences) > 2:
        raise Invalid("That file has more than one fenced block. Keep one scenario to a file.")
    if len(fences) == 2:
        start, end = fences[0].end(), fences[1].start()
        text = "\n" * text.count("\n", 0, start) + text[start:end]
    # Phones and word processors turn a list's hyphen into a dash or bullet.
    text = re.sub(r"^( *)[–—•][ \t]", r"\1- ", _FENCE.sub("", text), flags=re.MULTILINE)
    # Neither "Squad #1", nor "#AT" in a stat line, starts a comment.
    text = re.sub(r"(?<=[^\W\d]) (?=#\d+ *(?:$|[,}\]]))", "\u00a0", text, flags=re.MULTILINE)
    return re.sub(r"(?<=\S )#(?=AT\b|Att?\b)", "", text)


def _characters(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()  # the library takes some clean UTF-8, such as "épée à", for Windows-1252
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if found is None:
        raise Invalid("That is not a text file that I can read. Save it as UTF-8 text.")
    return str(found)
