"""Coverage-guided fuzzing of every reader. `pip install atheris`, then `python -m tests.fuzz -max_total_time=300`."""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
import yaml

with atheris.instrument_imports(include=["rules", "bot"]):
    from bot.battle.scenarios import Scenario, read_scenario, write_scenario
    from bot.files.bestiary import bestiary
    from bot.host.play import play
    from rules import Refusal
    from rules.characters import Character
    from rules.notation.fights import read_fight, read_sides
    from rules.notation.reading import Unconfirmed, with_notes
    from rules.notation.sheets import read_character, write_character
    from tests.dice import LoadedDice
    from tests.examples import AMBUSH, BRION, read
    from tests.readers import TEXT_READERS, reading

READERS = list(TEXT_READERS.values())


def accept_the_draft(text):
    """Its lines must act, with its guesses for answers: neither a second draft nor a refusal is caught."""
    try:
        read_fight(text, bestiary(), reading=replace(reading().trial(), asks=True))
    except Unconfirmed as stopped:
        lines = with_notes(stopped.draft.texts, stopped.draft.notes)
        answered = replace(reading().trial(), asks=True, answers=stopped.draft.questions)
        read_sides(*lines, bestiary(), reading=answered)
    except Refusal:
        pass


def try_one(data):
    """The first byte picks the reader. Anything but a reading or a refusal is a finding."""
    if not data:
        return
    reader, text = READERS[data[0] % len(READERS)], data[1:].decode(errors="ignore")
    if reader is TEXT_READERS["fight"]:
        accept_the_draft(text)
    with suppress(Refusal):
        found = reader(text)
        if isinstance(found, Character):
            read_character(write_character(found), found.name)
        if isinstance(found, Scenario):
            read_scenario(write_scenario(found.battle).encode())
            if found.rounds:
                play(found, LoadedDice())


def seeds():
    kinds = [*read("inputs.yaml").values(), *read("pasted.yaml").values(), *read("drafts.yaml").values()]
    typed = [case["text"] if isinstance(case, dict) else case for kind in kinds for case in kind]
    typed += ["6x 4d6kh3 + (2d6 daro) * 2 # luck", "cave troll MR 60, club 4D", "dragon scale 14 hits", "no rope"]
    files = [yaml.safe_dump(example["scenario"]) for example in read("d6.yaml")]
    files += [AMBUSH.read_text()[:2300], *(path.read_text() for path in Path("bot/examples").iterdir()), f"- {BRION}"]
    for number, name in enumerate(TEXT_READERS):
        for text in files if name in ("scenario", "sheets") else [*typed, f"{BRION} vs ogre MR 50", "6 3 vs 2"]:
            yield bytes([number]) + text.encode()
    for text in typed:
        yield from (f"\0{foes} vs {text}".encode() for foes in ("party", "3 elves"))


if __name__ == "__main__":
    with TemporaryDirectory() as corpus:
        for place, seed in enumerate(seeds()):
            Path(corpus, str(place)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-timeout=5", corpus], try_one)
        atheris.Fuzz()
