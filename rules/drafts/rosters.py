"""Drafts of rosters and of a library's entries: one group a line with its gear, and all else as notes."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rules import limits
from rules.bestiary import NO_BESTIARY, Bestiaries, Bestiary
from rules.drafts import english
from rules.drafts.anchors import Anchor, constitution_anchors, rating_anchors, troop_anchors
from rules.drafts.layout import Span, fitted, laid_out, listed
from rules.drafts.mentions import as_notation
from rules.drafts.page import DraftGroup, Page
from rules.drafts.sheets import draft_sheet, has_fighting_attributes
from rules.errors import quoted
from rules.library import Library
from rules.notation import groups as notation
from rules.notation.effects import has_effect
from rules.notation.groups import counted
from rules.notation.hit_dice import HIT_POINTS
from rules.notation.monsters import figure_table
from rules.notation.numbers import AMOUNT, IN_WORDS, RANGE
from rules.notation.reading import Draft, Noted
from rules.notation.table import NOTE, Table, TypedField, one_of
from rules.notation.text import clauses, in_quotes, tidy
from rules.notation.troops import has_hit_dice, stat_rows
from rules.party import Kind
from rules.plurals import is_plural, plural, singular

_APPEARING = re.compile(
    r"(?:\b(?:no\.?|number|num)|#) ?(?:of )?(?:app(?:earing)?|enc(?:ountered)?)\b|\b(?:NA|appearing)\b(?=:| \d)", re.I
)
_NUMBER = re.compile(r"\b(?:number|count|no\.):|(?<![\d(])\(?(?:\bx|×)(?=\d+\)|\d+$)", re.IGNORECASE | re.MULTILINE)
_ROLLED = re.compile(
    rf"\b(?P<roll>roll (?P<dice>[1-9]|{IN_WORDS}|a) ?(?:dice|die|d6)"
    rf"(?:(?: and add | plus | ?\+ ?)(?P<plus>[1-9]|{IN_WORDS}))?)"
    r".{0,50}?(?:number of|how many)",
    re.IGNORECASE,
)
_ITS_COUNT = re.compile(rf"[ .:=]*(\d{{1,4}} - \d{{1,4}}|{RANGE}|{AMOUNT})", re.IGNORECASE)
_HIT_POINT_LIST = re.compile(rf"\b{HIT_POINTS}:? ?(\d+(?:, ?\d+(?! ?[a-z]))+)", re.IGNORECASE)
_LABELLED_LINE = re.compile(
    r"(?<=\n)(?!(?:creature )?name:)(?P<label>[^\W\d][^\d:=\n,(]{0,30})[:=][^\n]*", re.IGNORECASE
)
# These are in every stat line of a module, and would bury what needs checking.
_IDLE_STAT = re.compile(
    r"(?:ac|armou?r class|mv|move(?:ment)?|hp|#at|att(?:acks?)?|atk|d|dmg|damage|save|saving throws?|ml|xp|thac0)"
    r"(?![a-z])",
    re.IGNORECASE,
)
_TAG_TABLES = {"d6": Table(*notation.D6_TAGS), "tnt": Table(*notation.TNT_TAGS)}
_ENDING = re.compile(r"(?:[.,;)\n!]|\d|\beach)[ \n]*(?=[a-z(])", re.IGNORECASE)


def draft_roster(text: str, kind: Kind, bestiary: Bestiary, library: Library) -> Draft | None:
    """None if the text has no anchor."""
    laid, tags = _without_tags(laid_out(text), kind)
    if kind == "tnt" and has_fighting_attributes(laid) and not rating_anchors(laid):
        sheet = draft_sheet(_without_tags(tidy(text), kind)[0], None, library)
        return sheet and Draft(
            ("\n".join((in_quotes(sheet.texts[0]) + ",", sheet.texts[1], *tags)),), sheet.notes, sheet.doubts
        )
    page, found = groups_on(laid, kind, bestiary, library)
    found = sorted([*found, *page.known_groups(found)], key=lambda group: group.start)
    if not found:
        found = _unknown_creatures(page)
    if not found:
        return _only_a_name(laid, tags)
    limits.check(len(found), limits.KINDS, "groups in a draft")
    for group, stretch in with_stretches(found, page):
        _count(group, page, stretch, kind)
    defending = re.search(r"(?<= )defending\b", laid) if kind == "d6" and not tags else None
    if defending and page.left.is_used(defending.start() - 2):  # "40 dwarves defending a castle"
        tags.append("home")
    lines = [line for group in found for line in _lines(group)]
    return finished(page, found, ("\n".join([*lines, *tags]),))


def groups_on(text: str, kind: Kind, bestiary: Bestiary, library: Library) -> tuple[Page, list[DraftGroup]]:
    """The page, and the groups that have an anchor, with their gear."""
    anchors = troop_anchors(text) if kind == "d6" else rating_anchors(text) or constitution_anchors(text)
    limits.check(len(anchors), 10 * limits.KINDS, "figures in a draft")
    knows = library.monster if kind == "tnt" else Bestiaries(library.bestiary, bestiary).find
    page = Page(text, anchors, list(_stats(text, anchors)), knows)
    found = page.anchored_groups()
    for group, stretch in with_stretches(found, page):
        if kind == "tnt":
            _add_figures(group, page, stretch, library)
        elif undead := re.compile(r"(?<![a-z] )\bundead\b(?! [a-z])", re.I).search(text, *stretch):
            group.extras.append("undead")
            page.left.use(*undead.span())
    return page, found


def with_stretches(found: list[DraftGroup], page: Page) -> Iterator[tuple[DraftGroup, Span]]:
    """Each group with the text from its name to the next group's."""
    ends = [*(group.start for group in found[1:]), len(page.text)]
    return ((group, Span(group.start, end)) for group, end in zip(found, ends, strict=False))


def finished(page: Page, found: list[DraftGroup], texts: tuple[str, ...]) -> Draft:
    """The draft with its notes, and with everything that it did not use under Check."""
    creatures = page.unused_creatures(found)
    left_out = [Span(one.start, one.end) for one in creatures]
    idle = [
        span for span in page.stats if _IDLE_STAT.match(page.text, span.start) and not page.left.is_used(span.start)
    ]
    doubts = [
        *(doubt for group in found for doubt in group.doubts),
        *listed("Creatures that I left out", [page.text[one.start : one.end] for one in creatures]),
        *listed("Figures that I did not use", page.left.figures([*left_out, *idle])),
        *listed("Stats that are only notes", [page.text[span.start : span.end] for span in idle]),
    ]
    kept: list[list[str]] = [[] for _ in found]
    owner = 0
    for sentence in filter(page.left.says_more, page.sentences):
        while owner + 1 < len(found) and found[owner + 1].start < sentence.end:
            owner += 1
        kept[owner].append(page.text[sentence.start : sentence.end].strip())
    notes = [Noted(group.name, " ".join(said)) for group, said in zip(found, kept, strict=True) if said]
    return Draft(texts, fitted(notes), tuple(dict.fromkeys(doubts)))


def written(name: str) -> str:
    name = name[: limits.NAME]
    return name if notation.needs_no_quotes(name) else in_quotes(name)


def with_extras(line: str, group: DraftGroup) -> str:
    """A line of specials runs to its end, so each has a line of its own."""
    specials = [extra for extra in group.extras if extra.casefold().startswith("special")]
    return "\n".join((", ".join((line, *(extra for extra in group.extras if extra not in specials))), *specials))


@cache
def _stat_table() -> Table:
    return Table(*stat_rows(english.is_creature))


def _without_tags(text: str, kind: Kind) -> tuple[str, list[str]]:
    """What was typed after the pasted text, about the whole side."""
    for ending in _ENDING.finditer(text, max(0, len(text) - 60)):
        if tags := _TAG_TABLES[kind].read_if_it_can(text[ending.end() :]):
            return text[: ending.end()].rstrip(" ,\n"), [tag.typed for tag in tags]
    return text, []


def _stats(text: str, anchors: list[Anchor]) -> Iterator[Span]:
    """The labelled parts of stat lines, and the labelled lines of blocks."""
    at = 0
    for word in re.finditer(r"(?<![\w#])(?:[#%]|[A-Z]{1,2}|[a-z]+(?=[:=]| \d)|[A-Z][a-z]+(?=[:=]| [A-Z\d]))", text):
        matched = _stat_table().match(text, word.start()) if word.start() >= at else None
        if matched and matched[0][0].kind in ("stat", "appearing") and text[word.start() :][:3] not in ("At ", "at "):
            at = matched[1]
            yield Span(word.start(), at)
    starts = {anchor.start for anchor in anchors}
    yield from (Span(*found.span()) for found in re.finditer(r"(?i)\btype: \w+", text))
    for line in _LABELLED_LINE.finditer(text) if anchors else ():
        has_an_anchor = any(place in starts for place in range(*line.span()))
        if not (has_an_anchor or english.is_creature(line["label"].split()[-1])):
            yield Span(*line.span())


def _unknown_creatures(page: Page) -> list[DraftGroup]:
    """Counted creatures that have no figure. The reader will ask for it."""
    counted = [mention for mention in page.mentions if mention.is_creature and mention.count and mention.is_new]
    return [DraftGroup(mention.name, mention.start, mention.count, mention=mention) for mention in counted[:1]]


def _only_a_name(text: str, tags: list[str]) -> Draft | None:
    """A few words with no sentence in them are taken for one name. The reader will ask how strong it is."""
    count, name = notation.counted(text)
    if not re.fullmatch(r"(?:(?i:mrs?|dr|st)\. )?[^\W\d][\w'’-]*+(?: [\w'’-]++){0,7}", name) or len(name) > limits.NAME:
        return None
    return Draft(("\n".join([f"{as_notation(count or '1') or 1}x {in_quotes(name)}", *tags]),))


def _count(group: DraftGroup, page: Page, stretch: Span, kind: Kind) -> None:
    """Where its name has none: a labelled number, or as many as have hit points. A name follows its count."""
    text = page.text
    label = _NUMBER.search(text, *stretch) or (_APPEARING.search(text, *stretch) if kind == "d6" else None)
    labelled = _ITS_COUNT.match(text, label.end()) if label else None
    hit_points = _HIT_POINT_LIST.search(text, *stretch)
    if label and labelled and not group.count:
        group.count = as_notation(labelled[1].replace(" - ", "-"))
        page.left.use(label.start(), labelled.end())
    elif not group.count and (rolled := _ROLLED.search(text, max(0, stretch.start - 200), stretch.end)):
        plus = f"+{as_notation(rolled['plus'])}" if rolled["plus"] else ""
        group.count = f"{as_notation(rolled['dice'])}d6{plus}"
        page.left.use(rolled.start(), rolled.end("roll"))
    elif hit_points and not group.count:
        group.count = str(hit_points[1].count(",") + 1)
    elif group.count.isdecimal() and group.count != "1" and not is_plural(group.name) and group.name.isascii():
        group.doubts.append(f"I took the {group.count} before {group.name} as its count. It may be a row's number.")
    if group.anchor and len(group.anchor.figures) > 1:
        group.count = "1"
    if not group.count and is_plural(group.name):
        group.doubts.append(f"How many {group.name}? I put one.")
    elif not group.count and group.mention and group.anchor and page.is_said_of_each(group.anchor):
        group.doubts.append(f"How many of {quoted(group.name)} are there? I put one.")
    if group.count in ("", "1"):
        last = group.name.split()[-1]
        is_a_kind = last.islower() or english.is_creature(last)  # and not "Hades" or "She Who Waits"
        group.name = singular(group.name) if is_a_kind else group.name
    elif not is_plural(group.name) and group.name.isascii() and " of " not in group.name:
        group.name = plural(group.name.lower()).upper() if group.name.isupper() else plural(group.name)


def _lines(group: DraftGroup) -> Iterator[str]:
    name, count, anchor = written(group.name), group.count or "1", group.anchor
    is_one = count == "1"
    if is_one and is_plural(name):
        name = in_quotes(name)
    head = name if is_one and not is_plural(group.name) else f"{count}{'' if is_plural(group.name) else 'x'} {name}"
    if anchor is None:
        yield f"{count} {name}"
    elif anchor.level:
        yield f"{name}, {anchor.figures[0]}" if is_one else f"{head} HD {anchor.level}"
    elif anchor.is_shared and count.isdecimal() and not is_one:
        total = int(anchor.figures[0].removeprefix("MR "))
        group.doubts.append(f"I shared MR {total} among the {count} {group.name}.")
        yield with_extras(f"{head} MR {max(1, round(total / int(count)))}", group)
    else:
        yield from (with_extras(f"{head} {figure}", group) for figure in anchor.figures)


def draft_entries(text: str, library: Library) -> Draft | None:
    """Its texts are the entries. None if the text has no anchor."""
    kind: Kind = "d6" if has_hit_dice(text) else "tnt"
    page, found = groups_on(laid_out(text), kind, NO_BESTIARY, library)
    found = [group for group in found if group.anchor and not group.anchor.level]
    for group in found:
        group.name = singular(group.name)
    return finished(page, found, tuple(_entry(written(group.name), group) for group in found)) if found else None


def draft_stored_entry(text: str, library: Library) -> Draft | None:
    """A stored monster is its name, then its MR or hit dice, and then whatever else was typed."""
    is_d6 = has_hit_dice(text)
    anchors = [anchor for anchor in (troop_anchors if is_d6 else rating_anchors)(text) if not anchor.level][:1]
    if not anchors or not text[: anchors[0].start].strip():
        return None
    count, name = counted(text[: anchors[0].start].strip())
    page = Page(text, anchors, [], lambda _: None)
    group = DraftGroup(name, 0, count, anchors[0])
    page.left.use(0, anchors[0].end)
    if not is_d6:
        _add_figures(group, page, Span(0, len(text)), library, anywhere=True)
    elif text[anchors[0].end :].startswith(", undead"):
        group.extras.append("undead")
        page.left.use(anchors[0].end, anchors[0].end + len(", undead"))
    return finished(page, [group], (_entry(f"{count}x {written(name)}" if count else written(name), group),))


def _entry(name: str, group: DraftGroup) -> str:
    assert group.anchor
    return with_extras(f"{name} {group.anchor.figures[0]}", group)


_DICE = re.compile(
    r"\b(?:dice(?: ?\+ ?adds)?[ :=]*(?P<labelled>\d+)|(?P<dice>\d+) ?(?:dice(?!:|\+adds)|die|d6|d)\b)"
    r"(?: ?\+ ?(?P<plus>\d+)(?: adds)?)?",
    re.I,
)
_ADDS = re.compile(r"\b(\d+) adds\b|\badds[ :=+]*(\d+)", re.IGNORECASE)
_CLAUSE_END = re.compile(r" ?(?:[,;.()\n]|$)| at\b")
_CLAUSE_START = re.compile(r"[,;\n(]|\. ")
# After these, gear is a monster's own.
_CARRYING = re.compile(r"\b(?:in(?: the)?|wear(?:s|ing)|wield(?:s|ing)|carr(?:ies|ying)|armed with) ")


def _add_figures(group: DraftGroup, page: Page, stretch: Span, library: Library, *, anywhere: bool = False) -> None:
    """A monster's gear and figures, the first of each kind. Its own line and labelled lines give them, and no story.

    With `anywhere`, each clause that is notation counts, whatever stands before it.
    """
    assert group.anchor
    taken = _add_dice_and_adds(group, page, stretch) if group.anchor.is_con else set()
    text = page.text[: stretch.end]
    own_sentence = page.sentences[page.sentence_number(group.anchor.start)]
    is_told = re.compile(r"\b(?:has|have|is|are)\b").search(text, stretch.start, group.anchor.start)
    at = group.anchor.end if is_told else stretch.start
    carried = {found.end() for found in _CARRYING.finditer(text, group.anchor.end, own_sentence.end)}
    is_terse = not is_told and all(len(one.split()) < 3 for one in clauses(text[group.anchor.end : own_sentence.end]))
    for start in sorted({group.anchor.end, *carried, *(found.end() for found in _CLAUSE_START.finditer(text, at))}):
        opens_a_sentence = page.sentences[page.sentence_number(start)].start == start
        if start < at or not (anywhere or opens_a_sentence or own_sentence.holds(start - 1)):
            continue
        is_listed = is_terse and group.anchor.end < start < own_sentence.end
        is_sure = anywhere or is_listed or start == group.anchor.end or start in carried
        for fields, span in _run_of_fields(figure_table(library), text, start):
            typed = text[span.start : span.end].lstrip(" ,;:.|/()[]\n").removeprefix("and ").removeprefix("with ")
            is_sure = (is_sure and (anywhere or not re.match(r"\W*[.\n]", text[span.start :][:4]))) or bool(
                re.search(r"[\d:]", typed)
            )
            kinds = set(map(_kind, fields)) - {"special", "effect"}
            is_a_line = typed.casefold().startswith("special")
            is_new = not (kinds & {"MR", NOTE, "plus", "other dice", *taken} or page.left.is_used(span.end - 1))
            if is_sure and (is_a_line or is_new):
                group.extras.append(typed)
                page.left.use(*span)
                taken |= kinds
            at = span.end
    gear = _gear_words(library).finditer(text, stretch.start)
    group.doubts += listed("Gear that I did not use", [one[0] for one in gear if not page.left.is_used(one.start())])


@lru_cache(maxsize=16)
def _gear_words(library: Library) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{one_of([*library.weapons, *library.armor])}|rear)\b", re.IGNORECASE)


def _run_of_fields(table: Table, text: str, at: int) -> Iterator[tuple[list[TypedField], Span]]:
    """The fields that follow one another from here, as far as the last that ends a clause."""
    waiting = []
    while matched := table.match(text, at):
        waiting.append((matched[0], Span(at, matched[1])))
        at = matched[1]
        if _CLAUSE_END.match(text, at):
            yield from waiting
            waiting = []


def _kind(field: TypedField) -> str:
    """A monster has one of each."""
    if field.kind == "weapon" and any(map(english.is_verb, field.value.weapon.name.split()[:1])):
        return "other dice"  # "gets 3 dice"
    if field.kind == "weapon":
        return "other dice" if field.value.sides != 6 else "missile" if field.value.is_missile else "weapon"
    if field.kind == "piece":
        return "shield" if field.value.shield else "armour"
    is_an_effect = field.kind == NOTE and has_effect(field.value)
    is_a_sentence = field.typed.endswith(".") or field.typed.split()[0].casefold() in english.FUNCTION_WORDS
    return "effect" if is_an_effect and not is_a_sentence else field.kind


def _add_dice_and_adds(group: DraftGroup, page: Page, stretch: Span) -> set[str]:
    """A monster with a CON has only the adds that it is given."""
    dice, adds = _DICE.search(page.text, *stretch), _ADDS.search(page.text, *stretch)
    if not dice:
        return set()
    plus = dice["plus"] or (adds and (adds[1] or adds[2])) or 0
    group.extras += [f"{dice['labelled'] or dice['dice']}D", f"adds {plus}"]
    for found in (dice, None if dice["plus"] else adds):
        if found:
            page.left.use(*found.span())
    return {"weapon", "adds"}
