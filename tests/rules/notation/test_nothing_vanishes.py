"""Every word and number of an accepted text has an effect on the result, or stands in it as typed.

These tests see only the text and the result, and so trust none of the readers' own bookkeeping.
"""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.files.bestiary import bestiary
from rules import Refusal
from rules.notation.dice_words import tokenize
from rules.notation.fights import read_arrivals, read_fighters, read_troops
from rules.notation.sheets import read_character
from tests.examples import read
from tests.readers import reading

READERS = {
    "troops": lambda text, report: read_troops(text, bestiary(), report),
    "heroes": lambda text, report: read_arrivals(text, bestiary(), report),
    "monsters": lambda text, report: read_fighters(text, 1, report),
    "characters": lambda text, report: read_character(text, reading=report),
}
TEXTS = [
    (kind, case["text"] if isinstance(case, dict) else case)
    for file in ("inputs.yaml", "pasted.yaml")
    for kind, cases in read(file).items()
    if kind in READERS
    for case in cases
    if not isinstance(case, dict) or "refused" not in case
]
# Each has a word that no reader knows, or a number that no text has.
STRAYS = ["qux", "Qux", "(qux)", "Qux: zib", ", qux,", "\nqux zib\n", "qux 77", ". Qux zib.", "77", "(77)", "+77"]
MARKERS = re.compile("qux|zib|77")


def outcome(reader, text):
    """All that the caller gets, or None for a refusal."""
    report = reading()
    try:
        return repr((reader(text, report), report.rolled, report.remarks)).casefold()
    except Refusal:
        return None


def vanished(reader, text):
    """Each marker that the result neither shows nor depends on. A word of the grammar may be used without either."""
    result = outcome(reader, text)
    if result is None:
        return []
    lost = []
    for marker in set(MARKERS.findall(text.casefold())):
        depends = marker == "77" and any(outcome(reader, text.replace("77", other)) != result for other in "07")
        if marker not in result and not depends:
            lost.append(marker)
    return lost


@st.composite
def with_a_stray(draw):
    kind, text = draw(st.sampled_from(TEXTS))
    gaps = [0, len(text), *(gap.start() for gap in re.finditer(r"\s", text))]
    place = draw(st.sampled_from(gaps))
    return kind, f"{text[:place]} {draw(st.sampled_from(STRAYS))} {text[place:]}"


@settings(max_examples=1000, derandomize=True)
@given(with_a_stray())
def test_a_stray_word_or_number_is_kept_or_refused(case):
    kind, text = case
    assert vanished(READERS[kind], text) == []


@pytest.mark.parametrize(("kind", "text"), TEXTS, ids=lambda value: value[:40])
def test_every_word_of_a_text_matters(kind, text):
    """Change any one word to nonsense, and the nonsense is kept or the text is refused."""
    for word in re.finditer(r"[^\W\d]{2,}", text):
        assert vanished(READERS[kind], f"{text[: word.start()]}qux{text[word.end() :]}") == [], word[0]


def test_that_check_sees_a_reader_that_drops_words():
    def without_notes(text, report):
        return [replace(fighter, notes=()) for fighter in read_fighters(text, 1)]

    assert sorted(vanished(without_notes, "ogre MR 50, qux 77")) == ["77", "qux"]
    assert vanished(READERS["monsters"], "ogre MR 50, qux 77") == []


@given(st.text())
def test_every_character_but_a_space_is_in_one_token(text):
    tokens = tokenize(text)
    assert "".join(token.text for token in tokens) == text.replace(" ", "")
    assert all(text[token.start : token.end] == token.text for token in tokens)
