"""Troops of the d6 system: from "12 orcs" to a module's stat line, "4 pikemen (AC 6, HD 1+2, hp 4, 8, 9, 6)"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from rules import limits, names
from rules.bestiary import Beast, Bestiaries, Bestiary, name_key
from rules.d6.model import Troop, hit_dice
from rules.d6.setup import merged
from rules.errors import Ambiguous, quoted
from rules.library import Library
from rules.notation import groups
from rules.notation.groups import BETWEEN_GROUPS, COUNTED, GROUP, HEAD, NAME, TypedGroup
from rules.notation.hit_dice import HIT_POINTS, LABEL, VALUE, read_hit_dice
from rules.notation.numbers import AMOUNT, COUNT, RANGE, SPELT, check_count, range_as_dice
from rules.notation.reading import Noted, NotNotation, Question, Reading
from rules.notation.table import GAP, NOTE, Fields, Found, Row, Table, TypedField, one_of
from rules.notation.text import BRACKETS, unquote, without_notes
from rules.plurals import is_plural, plural, singular

# The source offers a challenge rating or a level in place of hit dice.
_RANK = r"(?:cr|challenge(?: rating)?|level|lvl|lv)"
_STRENGTH = rf"(?:{LABEL}|{_RANK})(?:\.? ?[:=] ?| of |\.? |-)?(?P<hd>{VALUE})"
_STRENGTH_AFTER = rf"(?P<hd>{VALUE})(?:[ -]?{LABEL}|(?:st|nd|rd|th)[ -](?:level|lvl))"
_OPENING_RANK = re.compile(rf"(?:\d++[a-z]{{2}}[ -])?{_RANK}(?![a-z])", re.I)
_APPEARING = one_of((
    "na", "no appearing", "no. appearing", "number appearing", "appearing", "no encountered", "no. encountered",
    "number", "number encountered", "no enc", "no. enc", "no. enc.", "#app", "#appearing",
))  # fmt: skip
# The rest of a stat line is kept as a note. These labels have a figure or a list of them, and the next have words.
_OF_A_FIGURE = one_of((
    "ac", "armor class", "armour class", "hp", "hps", "hit points", "mv", "move", "movement", "ml", "mr", "thac0",
    "thaco", "xp", "exp", "x.p.", "cl/xp", "challenge level/xp", "saving throw", "% in lair", "speed", "height",
    "weight",
))  # fmt: skip
_OF_WORDS = one_of((
    "d", "at", "#at", "#att", "#ats", "att", "atk", "attack", "attacks", "no. of attacks", "dmg", "dam", "dg",
    "damage", "damage/attack", "sa", "sd", "special", "special attacks", "special defenses", "save", "saves",
    "save as", "sv", "al", "alignment", "size", "sz", "int", "intelligence", "tt", "treasure type", "frequency",
    "magic resistance", "mr",
))  # fmt: skip
# 6, 7 [12], 120' (40'), 2d8+1 or 3 each. In a list of them, the 3 of ", 3 ogres" is none.
_FIGURE = rf"[-+]?\d[\d,]*?(?:[-+/d]\d++)*+(?!\d|,\d{{3}})[\"”'’′%]*+(?: ?(?:{BRACKETS}))?+(?: each)?+"
_STAT_OF_FIGURES = (
    rf"{_OF_A_FIGURE} ?[:=]? ?{_FIGURE}(?:(?:, ?|/){_FIGURE}(?! ?(?!{_OF_WORDS}\b|{_OF_A_FIGURE}\b)[a-z]))*+"
)
_STAT_OF_WORDS = rf"{_OF_WORDS}(?: ?[:=] ?| |(?=\d))(?P<words>(?:{BRACKETS}|(?!\b{LABEL}\b|\bhome\b)[^,;()\[\]\n])++)"
_ATTACK = r"\d++ ?[x×]? ?[a-z]++ \(\d*+d\d[^()]*+\)"
_ANY_STRENGTH = re.compile(rf"(?<![a-z]){LABEL}(?![a-z])|\bcr:? ?[\d½]", re.I)

NON_COMBATANT = r"non[- ]?combatants?"
_CROWD = one_of((
    "army", "horde", "pack", "swarm", "herd", "flock", "pride", "gang", "mob", "angry mob", "band", "squad", "platoon",
    "legion", "group", "bunch", "team", "troop", "tribe", "village", "crowd", "company", "crew", "fleet", "regiment",
    "party",
))  # fmt: skip
SOME = r"(?:many|several|some|a few|(?:a lot|lots|dozens|hundreds|thousands) of|all(?: of)? the(?= [a-z]))"
_CROWD_OF = rf"(?:an?|the|one) (?:(?:whole|entire|big|huge|large|small) )?{_CROWD} of"
_BEFORE_A_COUNT = rf"(?:about|around|roughly|like|only|just|all|another|my|our|your|{_CROWD} of)(?= {COUNT} )"
_LEAD_IN = rf"(?:(?:{SOME}|{_CROWD_OF}|{_BEFORE_A_COUNT}|his|her|its|their) (?=\S))?"
# Where they are, what they carry, or what the typist thinks of it: "in a cave", "with spears", "lol".
_MOUNTED = r"riding|(?:mounted )?on"
_CIRCUMSTANCE = (
    rf"(?:{_MOUNTED}|in|inside|at|under|underwater|behind|across|near|during|with|w/|without|armed with|wielding"
    r"|wearing|carrying|using|holding|guarding|attacking|charging|to the|for the|but|who|that|lol|lmao|haha|please|pls"
    r"|[☀-➿🌀-🫿]++\ufe0f?)(?![\w'’-])"
)
_PLAIN_WORD = r"(?!(?:and|plus|led|home|defending|morale|undead|hd|cr|level|lvl)\b)[^\W\d_][\w'’-]*+"
_PHRASE = rf"(?: {_PLAIN_WORD}){{0,8}}+(?: and (?!an?\b){_PLAIN_WORD}(?=[,;)\n]|$| \(| hd\b))?"
_SHORT_HEAD = groups.head(ends_before=_CIRCUMSTANCE)


def _halves(found: Found) -> int | None:
    """A range, or a choice of figures, is no notation."""
    try:
        return read_hit_dice(found["hd"])
    except Ambiguous:
        return None


def _appearing(found: Found) -> list[TypedField] | None:
    count = range_as_dice(*map(int, re.findall(r"\d+", found["range"]))) if found["range"] else found["count"]
    return [TypedField("appearing", count, found["typed"], is_also_a_note=True)] if count else None


def stat_rows(knows: groups.Knows) -> tuple[Row, ...]:
    """All that a stat line or a block may say."""

    def in_words(found: Found) -> str | None:
        """ "D 1-6 and 3 ogres" holds a group, and "at dawn" is no stat."""
        is_marked = re.match(r"\W|[A-Z]|[a-z]+ ?[:=\d]", found["typed"]) or re.match(r"[A-Z]\d", found["words"])
        counted = filter(is_plural, re.findall(r"\d ([a-z]+)", found["words"], re.I))
        has_a_group = re.search(r"\b(?:and|with|plus) (?:\d+|an?) [a-z]|\bmorale\b", found["words"], re.I)
        return found["typed"].strip() if is_marked and not has_a_group and not any(map(knows, counted)) else None

    appearing = rf"{_APPEARING}:? ?(?:(?P<range>{RANGE})|(?P<count>{AMOUNT}))(?: ?(?:{BRACKETS}))?"
    return (
        Row("hit dice", "HD 3+1", _STRENGTH, _halves),
        Row("hit dice", "4 HD", _STRENGTH_AFTER, _halves),
        Row("undead", "undead", "undead"),
        groups.EACH,
        groups.LABELLED_NOTE,
        Row("appearing", "No. Appearing: 2-5", appearing, _appearing),
        Row("stat", "hp 4, 8, 9, 6", _STAT_OF_FIGURES),
        Row("stat", "9 hp each", rf"(?:{AMOUNT}|{RANGE}) ?(?:{HIT_POINTS}|xp)(?: each)?(?:\)\*+)?"),
        Row("stat", "Att 2 claws (1d4), 1 bite (1d8)", rf"(?:att|atk|attacks?):? {_ATTACK}(?:, {_ATTACK})++"),
        Row("stat", "Att 1 bite (1d4)", _STAT_OF_WORDS, in_words),
    )


@lru_cache(maxsize=16)
def troop_table(library: Library, bestiary: Bestiary) -> Table:
    beasts = Bestiaries(library.bestiary, bestiary)

    def head(found: Found) -> TypedGroup | None:
        return groups.group_of(found, beasts.find)

    def strength_first(found: Found) -> list[TypedField] | None:
        """With no count, it describes the group before it, unless the whole roster opens that way."""
        group, halves = head(found), _halves(found)
        is_a_group = found["count"] or (_OPENING_RANK.match(found.string) and beasts.within(found["name"]))
        if not (group and halves and is_a_group):
            return None
        return [TypedField(GROUP, group, found["name"]), TypedField("hit dice", halves, found["hd"])]

    def known(found: Found) -> TypedGroup | None:
        return head(found) if beasts.find(found["name"]) and found["name"].casefold() != "undead" else None

    def of_the_library(found: Found) -> TypedGroup | None:
        return head(found) if library.bestiary.find(found["name"]) else None

    def longer(found: Found) -> TypedGroup | None:
        """Plain words between a count and a known creature are a name, and so is "gandalf the grey"."""
        *others, last = found["name"].split()
        is_plain = len(others) < 5 and not any(is_plural(word) or len(word) < 3 for word in others)
        has_an_epithet = others[1:] == ["the"] and beasts.find(others[0])
        is_sure = is_plain and (has_an_epithet or (found["count"] and beasts.find(last)))
        return groups.group_of(found, lambda _: is_sure) if beasts.within(found["name"]) else None

    def of_an_age(found: Found) -> TypedGroup:
        return TypedGroup(found["name"], found["count"], Fields())

    def adventurers(found: Found) -> TypedGroup:
        return TypedGroup("adventurers", found["count"], Fields())

    def crowd(found: Found) -> TypedGroup | None:
        """ "A zombie horde" is some zombies."""
        is_known = beasts.within(found["name"]) and not beasts.find(f"{found['name']} {found['crowd']}")
        return TypedGroup(plural(singular(found["name"])), "", Fields()) if is_known else None

    def circumstance(found: Found) -> str | None:
        """A creature in it may be meant to fight, unless it is ridden. A bat is more often a weapon."""
        words = re.sub(r"(?i)\bbats?\b", "club", found["typed"]).split()
        could_act = any(map(beasts.find, words)) and not re.match(_MOUNTED, found["typed"], re.I)
        return None if could_act or any(word.casefold() in SPELT for word in words) else found["typed"]

    def defending(found: Found) -> list[TypedField]:
        return [TypedField("home", "defending", "defending"), TypedField(NOTE, found["typed"], found["typed"])]

    no_label = rf"(?!undead\W*{LABEL}|{_OF_WORDS}[ :]|{_OF_A_FIGURE}\b)"
    before_strength = rf"(?=(?: ?\([^()]{{1,20}}\))?{GAP}(?:{LABEL}|{_RANK})(?![a-z]))"
    before_a_group = rf"(?:{BETWEEN_GROUPS}){_LEAD_IN}"
    before_a_count = rf"(?:{BETWEEN_GROUPS})(?:{_LEAD_IN}(?={COUNT} ))?"  # "a swarm of rats HD 4" is one creature
    return Table(
        Row(
            "non-combatants",
            "19 non-combatants",
            rf"{COUNTED}(?:[a-z]+ {NON_COMBATANT}|{NON_COMBATANT}(?: (?!and|with|led|home|defending|morale)[a-z]++)?)",
            lambda found: found["count"],
        ),
        # Words are a name for certain beside hit dice, in the bestiary or the library, or at the start.
        Row(GROUP, "5 CR 2 cultists", rf"(?:{COUNTED})?{_STRENGTH} (?P<name>{NAME})", strength_first, BETWEEN_GROUPS),
        Row(GROUP, "6 ½ HD imps", rf"(?:{COUNTED})?{_STRENGTH_AFTER} (?P<name>{NAME})", strength_first, BETWEEN_GROUPS),
        Row(GROUP, "2 brutes HD 3", no_label + HEAD + before_strength, head, before_a_count),
        Row(GROUP, "2 boojums", HEAD, of_the_library, BETWEEN_GROUPS),
        Row(GROUP, "a dozen orcs", HEAD, known, before_a_group),
        Row(GROUP, "a zombie horde", rf"(?:an? |the )?(?P<name>[a-z]++) (?P<crowd>{_CROWD})", crowd, BETWEEN_GROUPS),
        Row(GROUP, "a party of 4", rf"(?:an? )?party of (?P<count>{COUNT})(?=$|,)", adventurers, "^"),
        Row(GROUP, "9 five year olds", rf"{COUNTED}(?P<name>\w++[ -]year[ -]olds?)", of_an_age, before_a_group),
        Row(GROUP, "3 very angry old bears", _SHORT_HEAD, longer, before_a_group),
        Row(GROUP, "Name: Snark", rf"(?:name: )?{HEAD}", head, after=f"^{_LEAD_IN}"),
        *groups.COUNT_ROWS,
        Row("home", "defending a castle", rf"defending(?= {_PLAIN_WORD}){_PHRASE}", defending),
        *groups.D6_TAGS,
        *stat_rows(beasts.find),
        groups.BARE_COUNT,
        Row(NOTE, " with spears", _CIRCUMSTANCE + _PHRASE, circumstance, after=r",? \(?"),
        *groups.note_rows(partial(could_be_troops, beasts=beasts), least_words=2),
        # Elsewhere they are one only if they are nothing else.
        Row(GROUP, ", 3 snarks", HEAD, head, before_a_group),
        Row(GROUP, ", 3 snarks", _SHORT_HEAD, head, before_a_group),
    )


def could_be_troops(words: str, beasts: Bestiaries) -> bool:
    """As "skeleton archers" could. "Eats children" and "dragon blood" could not, and "human" describes someone."""
    beast = beasts.within(words) if groups.is_name(words) else None
    if beast is None or is_plural(words):
        return beast is not None
    return not beast.is_person and bool(beasts.find(words) or beasts.find(words.split()[-1]))


def has_hit_dice(text: str) -> bool:
    """Whether the text seems to give hit dice anywhere, as notation or not."""
    return bool(_ANY_STRENGTH.search(without_notes(text)))


def match_troops(
    text: str, library: Library, bestiary: Bestiary, *, needs_count: bool = True
) -> tuple[list[TypedGroup], Fields]:
    """The groups of a tidy text, and the tags of their side. Nothing is rolled yet."""
    beasts = Bestiaries(library.bestiary, bestiary)
    found, tags = groups.into_groups(
        troop_table(library, bestiary).read(text), "hit dice", beasts.find, needs_count=needs_count
    )
    limits.check(len(found), 10 * limits.KINDS, "groups in a roster")
    is_a_stat_line = any(group.fields.of("stat") for group in found)
    for before, group in pairwise(found):
        is_bare = group.name.islower() and not (group.count or group.fields)
        if is_bare and before.fields.of("hit dice") and not could_be_troops(group.name, beasts):
            raise NotNotation(group.name)  # "6 guards HD 1, human"
    for group in found:
        if is_a_stat_line and not (group.fields.of("hit dice") or beasts.find(unquote(group.name))):
            raise NotNotation(group.name)  # as the bite of "Att 2 claws, 1 bite" is
        if len(group.fields.of("appearing")) > 1:
            raise NotNotation(group.fields.of("appearing")[1].typed)
    if len(set(tags.values("morale"))) > 1:
        raise NotNotation(tags.of("morale")[-1].typed)
    return found, tags


def question_about(group: TypedGroup, beasts: Bestiaries) -> Question | None:
    """Of a creature that has no hit dice. The guess is those of a near miss, or else a person's."""
    name = names.clean(unquote(group.name))
    if group.fields.of("hit dice") or beasts.find(name) or beasts.within(name):
        return None
    near = beasts.near_miss(name) or beasts.near_miss(name.split()[-1])
    hint = f" Did you mean {near.name if group.is_one else near.plural} (HD {hit_dice(near.halves)})?" if near else ""
    refusal = f"I do not know the hit dice of {quoted(name)}.{hint} Give them like this: {group.count or 1} {name} HD 2"
    return Question(name, "HD", near.halves if near else 2, refusal, near.plural if near else "")


def troops_of(found: Sequence[TypedGroup], bestiary: Bestiary, reading: Reading) -> tuple[Troop, ...]:
    beasts = Bestiaries(reading.library.bestiary, bestiary)
    return merged([_troop(group, beasts, reading) for group in found])


def notes_of(fields: Fields) -> tuple[str, ...]:
    """The stats that this system has no use for are one note."""
    stats = ", ".join(field.typed.strip() for field in fields.of("stat", "appearing"))
    return tuple(dict.fromkeys(filter(None, (stats, *fields.values(NOTE)))))


def _troop(group: TypedGroup, beasts: Bestiaries, reading: Reading) -> Troop:
    name = names.clean(unquote(group.name))
    halves = group.fields.one("hit dice")
    count = reading.settle(group.count or group.fields.one("appearing") or "1", f"number of {name}")
    check_count(count, name, limits.TROOPS, "troops a side")
    one = singular(name) if count > 1 else name
    undead = bool(group.fields.of("undead")) or "undead" in names.key(name).split()
    troop = Troop(
        name,
        count,
        halves,
        undead=undead,
        assumed=bool(group.fields.of("assumed")),
        single=one if one != name else "",
        notes=notes_of(group.fields),
    )
    if beast := beasts.find(name) or (None if halves else beasts.within(name)):
        troop = _as_beast(troop, beast, beasts)
        reading.remark_on_entry(beast)
    reading.noted += [Noted(troop.label, note) for note in troop.notes if not note.startswith("“")]
    return troop


def _as_beast(troop: Troop, beast: Beast, beasts: Bestiaries) -> Troop:
    """It keeps the name that was typed, unless that is only the creature's own in another case or number."""
    is_longer = beasts.find(troop.name) is None
    if name_key(beast.plural) == name_key(troop.name) or name_key(beast.name) == name_key(singular(troop.name)):
        troop = replace(troop, name=beast.plural, single=beast.name)
    return replace(
        troop,
        halves=troop.halves or beast.halves,
        undead=troop.undead or beast.undead,
        assumed=not troop.halves and beasts.own.find(troop.name) is None,
        notes=(*beast.notes, *troop.notes),
        like=beast.plural if is_longer else "",
    )
