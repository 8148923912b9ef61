"""A pasted page, and the groups in it: each anchor with its likeliest name and count, and known creatures with none."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field, replace

from rules.drafts import english
from rules.drafts.anchors import Anchor
from rules.drafts.layout import Leftovers, Span, sentences, struck_out
from rules.drafts.mentions import Mention, as_notation, count_before, mentions
from rules.errors import quoted
from rules.notation.groups import Knows
from rules.notation.numbers import COUNT
from rules.plurals import is_plural, singular

_LEADS_TO_A_FIGURE = re.compile(r"(?:[\W\d_]|\b(?:each|with|has|have|an?|of|is|are|which|who|all)\b)*+", re.IGNORECASE)
_OPENING = rf"(?i:the |(?P<count>{COUNT}) )?"
_TITLE = re.compile(
    rf"^{_OPENING}(?P<name>[A-Z][a-z]+\.?(?: (?:[a-z]{{2,3}} ){{0,2}}[A-Z][a-z]+\.?){{1,5}})[,:]?\s$", re.M
)
_JOINTED_NAME = re.compile(
    rf"(?:^|(?<=, )){_OPENING}(?P<name>[^\W\d]+(?: [^\W\d]+)? (?:in|and|&) [^\W\d]+(?: [^\W\d]+)?)[,:]?\s$", re.M
)
_FARTHEST = 40  # mentions before an anchor
_SURE = 6  # the weight that a name needs, to make a second group


@dataclass(slots=True)
class DraftGroup:
    name: str
    start: int
    count: str = ""
    anchor: Anchor | None = None  # None for a creature that the bot knows
    mention: Mention | None = None
    extras: list[str] = field(default_factory=list)  # more notation, after the anchor's
    doubts: list[str] = field(default_factory=list)


class Page:
    def __init__(self, text: str, anchors: list[Anchor], stats: list[Span], knows: Knows) -> None:
        """`stats` are the stretches, other than anchors, in which no word is a group's name."""
        self.text = text
        self.anchors = anchors
        self.stats = stats
        self.sentences = sentences(text)
        self.left = Leftovers(text)
        spans = [Span(anchor.start, anchor.end) for anchor in anchors]
        self.mentions = mentions(text, knows, [*spans, *stats])
        self.all_mentions = mentions(text, knows, spans) if stats else self.mentions
        self._words = struck_out(text, [*spans, *stats])
        self._starts = [sentence.start for sentence in self.sentences]
        self._ends = [mention.end for mention in self.mentions]
        self._by_head: dict[str, list[Mention]] = {}
        for mention in self.mentions:
            self._by_head.setdefault(mention.head, []).append(mention)

    def sentence_number(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def anchored_groups(self) -> list[DraftGroup]:
        groups: list[DraftGroup] = []
        for anchor in self.anchors:
            last = groups[-1].anchor if groups else None
            mention, weight = self._name_for(anchor, last.end if last else 0)
            twin = next(
                (one for one in groups[-3:] if mention and one.mention and one.mention.head == mention.head), None
            )
            is_repeated = (
                last and last.figures == anchor.figures and (weight < _SURE or (twin and mention and not mention.count))
            )
            if is_repeated and not (mention and (mention.is_a_heading or self._is_in_a_list(mention, anchor))):
                self.left.use(anchor.start, anchor.end)
            elif not groups or (mention and weight >= _SURE and self._is_another(mention, anchor, groups, twin)):
                groups.append(self._group(anchor, mention))
        return groups

    def known_groups(self, anchored: list[DraftGroup]) -> list[DraftGroup]:
        """Counted creatures that the bot knows, unless an anchor has them or they are in a block's description."""
        if any(group.mention and group.mention.is_a_heading for group in anchored):
            return []
        taken = {group.mention.head for group in anchored if group.mention}
        taken |= {
            singular(word)
            for group in anchored
            for word in group.name.casefold().split()[-2:]
            if group.count not in ("", "1")
        }
        busy = {self.sentence_number(group.start) for group in anchored}
        known = [one for one in self.mentions if one.known_as and not self.left.is_used(one.start)]
        busy |= {self.sentence_number(one.start) for one in known if one.is_several}
        groups: list[DraftGroup] = []
        for mention in known:
            is_present = mention.is_several or (
                mention.count and (not busy or self.sentence_number(mention.start) in busy)
            )
            is_more = mention.is_more or (mention.is_several and mention.is_new and not anchored)
            if is_present and (mention.head not in taken or is_more) and not self._is_a_likeness(mention):
                groups.append(self._known_group(mention))
                taken.add(mention.head)
        if not (anchored or groups):
            lone = [one for one in known if not is_plural(one.name)][:1]
            return [self._known_group(replace(mention, count="1")) for mention in lone]
        return groups

    def unused_creatures(self, groups: list[DraftGroup]) -> list[Mention]:
        """Those of a kind that has a group are left out only if they have a count of their own."""
        counts: dict[str, set[str]] = {}
        for group in groups:
            for word in group.name.casefold().split():
                counts.setdefault(singular(word), {"", "1"}).add(group.count)
        unused = []
        for mention in self.all_mentions:
            if mention.is_creature and not (self.left.is_used(mention.end - 1) or self.left.is_used(mention.start)):
                if mention.count not in counts.get(mention.head, ()):
                    unused.append(mention)
                elif mention.is_several:
                    self.left.use_name(mention.start, mention.end, mention.head)
        return unused

    def _name_for(self, anchor: Anchor, earliest: int) -> tuple[Mention | None, float]:
        place = bisect_right(self._ends, anchor.start)
        following = self.mentions[place] if place < len(self.mentions) else None
        counted = count_before(self._words, anchor.start)
        if following and following.start == anchor.end + 1 and " of " not in self.text[anchor.start : anchor.end]:
            if counted:  # "two 3 HD wolves"
                count = as_notation(counted["count"])
                return replace(following, start=counted.start("count"), count=count), 2 * _SURE
            if anchor.level and following.is_creature:  # "1 human F5 captain"
                before = (
                    self.mentions[place - 1] if place and self.mentions[place - 1].end + 1 == anchor.start else None
                )
                return replace(following, start=before.start, count=before.count) if before else following, 2 * _SURE
        if whole := self._whole_line(anchor, earliest):
            return whole, 2 * _SURE
        candidates = [one for one in self.mentions[max(0, place - _FARTHEST) : place] if one.start >= earliest]
        weighed = [(self._weight(one, anchor), one.start, one) for one in candidates]
        weight, _, best = max(weighed, key=lambda entry: entry[:2], default=(-1.0, 0, None))
        if weight < 1 and not earliest:
            later = (one for one in self.mentions[place : place + _FARTHEST] if self._is_a_subject(one))
            return next(later, best if weight > -1 else None), 0
        return best, weight

    def _whole_line(self, anchor: Anchor, earliest: int) -> Mention | None:
        """A name that fills its line as far as the figure, and has capitals or a joint: "black and white cat"."""
        start = max(earliest, anchor.start - 100)
        title = _TITLE.search(self.text, start, anchor.start)
        found = title or _JOINTED_NAME.search(self.text, start, anchor.start)
        if not found:
            return None
        *others, last = words = re.findall(r"[^\W\d]+", found["name"].casefold())
        if any(is_plural(word) and english.is_creature(word) for word in others) or singular(last) in english.PLACES:
            return None
        if (not title and words[0] in english.LABELS) or last in english.LABELS:
            return None
        if not title and sum(word in english.FUNCTION_WORDS or english.is_verb(word) for word in words) > 1:
            return None
        count = as_notation(found["count"] or "0")
        is_a_heading = self.text[found.end("name")] == "\n"
        return Mention(
            found.start(), found.end("name"), found["name"], count, english.is_creature(last), is_a_heading=is_a_heading
        )

    def _weight(self, mention: Mention, anchor: Anchor) -> float:
        """How likely it is that the anchor is about this mention."""
        apart = self.sentence_number(anchor.start) - self.sentence_number(mention.start)
        is_beside = bool(_LEADS_TO_A_FIGURE.fullmatch(self._words, mention.end, anchor.start))
        opens_a_sentence = mention.start in self._starts[max(0, self.sentence_number(mention.start)) :][:1]
        has_capital = mention.name[0].isupper()
        is_a_thing = mention.head in english.THINGS | english.PLACES or mention.name.startswith(("feet ", "foot "))
        word_before = "".join(self.text[max(0, mention.start - 12) : mention.start].casefold().split()[-1:])
        is_of_several = self.is_said_of_each(anchor)
        is_a_label = not mention.is_creature and bool(re.match(r" \d", self._words[mention.end : mention.end + 2]))
        signs = (
            (4, mention.is_creature),
            (5, is_beside and (apart == 0 or opens_a_sentence)),
            (3, mention.is_a_heading),
            (2, apart == 0),
            (2, mention.is_several),
            (-6, is_a_label),
            (3, is_plural(mention.name) and is_of_several),
            (-5, self.text[mention.start - 1 : mention.start] + self.text[mention.end : mention.end + 1] == "()"),
            (1.5, mention.count == "1" or word_before == "the"),
            (2, has_capital and (is_beside or not opens_a_sentence)),
            (1, len(self._by_head.get(mention.head, ())) > 1),
            (-3, opens_a_sentence and not (mention.is_creature or mention.count or is_beside or mention.is_a_heading)),
            (-3, self._is_a_likeness(mention) or (word_before == "with" and not is_beside)),
            (-5 if has_capital and is_beside else -9, is_a_thing and not mention.is_creature),
            (-7, mention.head in english.VAGUE and " " not in mention.name and not mention.is_several),
            (-0.5 * min(apart, 6), True),
        )
        return sum(weight for weight, holds in signs if holds)

    def is_said_of_each(self, anchor: Anchor) -> bool:
        start = max(self.sentences[self.sentence_number(anchor.start)].start, anchor.start - 60)
        return bool(
            re.search(r"\b(?:each(?! (?:time|turn|round))|they)\b", self.text[start : anchor.end], re.IGNORECASE)
        )

    def _is_a_subject(self, mention: Mention) -> bool:
        return mention.is_creature or (mention.name[0].isupper() and mention.head not in english.THINGS)

    def _is_a_likeness(self, mention: Mention) -> bool:
        """As the dog is in "the head of a dog". "A band of 6 orcs" are there."""
        before = self.text[max(0, mention.start - 20) : mention.start]
        return not mention.is_several and re.search(r"\b(?:of|like|resembles?|as)(?: the)? $", before) is not None

    def _is_in_a_list(self, mention: Mention, anchor: Anchor) -> bool:
        """Whether the name opens a line or a clause, with no word between it and its figure."""
        opens = self.text.endswith(("\n", ", ", "; "), 0, mention.start)
        return opens and not re.search(r"[a-z]{2}", self._words[mention.end : anchor.start])

    def _is_another(self, mention: Mention, anchor: Anchor, groups: list[DraftGroup], twin: DraftGroup | None) -> bool:
        """Whether a later anchor is a group's, and not part of what is told about the one before."""
        is_a_stat_line = not re.search(r"[a-z]{2}", self._words[mention.end : anchor.start])
        if self._is_in_a_list(mention, anchor) or (is_a_stat_line and (mention.count or not is_plural(mention.name))):
            return True
        if groups[0].mention and groups[0].mention.is_a_heading:
            return False
        is_present = not is_plural(mention.name) or self._counted(mention) or self.is_said_of_each(anchor)
        return bool(mention.count or (is_present and not twin))

    def _counted(self, mention: Mention) -> Mention | None:
        """The nearest earlier mention of its kind that has a count, or else the next one."""
        vague = [one for head in english.VAGUE for one in self._by_head.get(head, ())[:1] if one.is_several]
        others = [
            one
            for one in (*self._by_head.get(mention.head, ()), *vague)
            if one.count and not self.left.is_used(one.start)
        ]
        earlier = [one for one in others if one.start < mention.start]
        return earlier[-1] if earlier else next((one for one in others if one.is_several), None)

    def _group(self, anchor: Anchor, mention: Mention | None) -> DraftGroup:
        self.left.use(anchor.start, anchor.end)
        self.left.use(*anchor.also_used)
        doubts = [anchor.doubt] if anchor.doubt else []
        if mention is None:
            return DraftGroup(
                "monster", anchor.start, "", anchor, doubts=[*doubts, "I found no name, so I put monster."]
            )
        name, count, start = mention.name, mention.count, min(mention.start, anchor.start)
        is_each = self.is_said_of_each(anchor)
        counted = None if count else self._counted(mention)
        if counted and (is_each or counted.is_several == is_plural(name)):
            name, count = max(name, counted.name, key=len), counted.count
            self.left.use_name(counted.start, counted.end, name)
        self.left.use_name(mention.start, mention.end, name)
        return DraftGroup(name, start, count, anchor, mention, doubts=doubts)

    def _known_group(self, mention: Mention) -> DraftGroup:
        """Words before the creature's are left out, unless one is a creature too, as in "vampire lord"."""
        others = mention.name.removesuffix(mention.known_as).split()
        name = mention.name if any(map(english.is_creature, others)) else mention.known_as
        self.left.use_name(mention.start, mention.end, name)
        doubts = [f"I took {quoted(mention.name)} for {name}."] if name != mention.name else []
        return DraftGroup(name.lower(), mention.start, mention.count, mention=mention, doubts=doubts)
