"""Sheets and library entries that may not be notation: they are read exactly, or else by way of a draft."""

import re
from dataclasses import replace

from rules.bestiary import Beast
from rules.characters import Character
from rules.drafts.rosters import draft_entries, draft_stored_entry
from rules.drafts.sheets import draft_sheet
from rules.errors import Ambiguous, Invalid, Refusal
from rules.library import Entry, Monster
from rules.notation.library_entries import read_entry, with_gear_of
from rules.notation.reading import Draft, NotNotation, Reading, with_notes
from rules.notation.sheets import read_character

_NO_SHEET = (
    "I find no attributes, and no class with a level, in that. "
    "Like Brion, ST 22 DEX 16 LK 16 SPD 16 CON 14, or Anselm, level 3 cleric, 14 hp."
)
_COMMENT = re.compile(r"^[ \t]*#(?:[ \t#].*)?$\n?", re.MULTILINE)  # "#App: 1-2" is part of a stat block


def read_pasted_character(text: str, name: str | None, reading: Reading) -> Character:
    """As `read_character`, by way of a draft where the text needs one."""
    try:
        return read_character(text, name, reading)
    except (Ambiguous, Invalid) as why:
        # A mistake in one typed line is named. In a pasted page it is guessed past.
        is_prose = isinstance(why, NotNotation)
        draft = draft_sheet(text, name, reading.library) if is_prose or "\n" in text.strip() else None
        if draft is None and is_prose:
            raise Invalid(_NO_SHEET) from None
        if draft is None:
            raise
    name, sheet = draft.texts
    read_character(sheet, name, reading.trial())  # a draft that would be refused is not shown
    reading.go_ahead(draft)
    return read_character(with_notes([sheet], draft.notes)[0], name, reading)


def read_stored_entry(text: str, reading: Reading) -> Entry:
    """An entry that an earlier release took. If it is no notation, it keeps its name and says how it was read."""
    try:
        return read_entry(text, reading)
    except (NotNotation, Invalid):
        draft = draft_stored_entry(text, reading.library)
        if draft is None:
            raise
    entry = read_entry(with_notes(draft.texts, draft.notes)[0], reading)
    assert isinstance(entry, Beast | Monster)
    return replace(entry, guess=" ".join((f"{draft.line}.", *draft.doubts)))


def as_entries(text: str, reading: Reading) -> str:
    """The text, with a draft in place of each run of lines that is no notation."""
    trial = Reading(library=with_gear_of(text.splitlines(), reading.library))
    runs = _runs(_COMMENT.sub("", text), trial)
    drafts = [None if is_entry else draft_entries(run, trial.library) for is_entry, run in runs]
    made = [draft for draft in drafts if draft]
    if not made:
        return text
    for entry in (entry for draft in made for entry in draft.texts):
        read_entry(entry, trial)  # a draft that would be refused is not shown
    lines = "\n\n".join(
        "\n\n".join(draft.texts) if draft else run for draft, (_, run) in zip(drafts, runs, strict=True)
    )
    notes = tuple(note for draft in made for note in draft.notes)
    reading.go_ahead(Draft((lines,), notes, tuple(doubt for draft in made for doubt in draft.doubts)))
    return with_notes([lines], notes)[0]


def _runs(text: str, trial: Reading) -> list[tuple[bool, str]]:
    """Each entry, and each run of other paragraphs, with whether it is an entry. A description joins its monster."""
    runs: list[tuple[bool, str]] = []
    follows_a_monster = False
    for paragraph in filter(str.strip, re.split(r"\n\s*\n", text)):
        lines = paragraph.strip().splitlines()
        is_a_list = len(lines) > 1 and 2 * sum(_entry(line, trial) is not None for line in lines) > len(lines)
        for part in lines if is_a_list else [paragraph]:
            entry = _entry(part, trial)
            is_a_description = (
                follows_a_monster and not is_a_list and len(part.split()) > 3 and part.rstrip()[-1] == "."
            )
            if entry is None and runs and (not runs[-1][0] or is_a_description):
                part = f"{runs.pop()[1]}\n{part}"
            runs.append((entry is not None, part))
            follows_a_monster = isinstance(entry, Beast | Monster)
    return runs


def _entry(text: str, trial: Reading) -> Entry | None:
    try:
        return read_entry(text, trial)
    except Refusal:
        return None
