"""A toy third system, with no characters or odds. Both teams roll a die, and the rope moves by the difference."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.games.answers import Status
from bot.games.protocol import Files, System, Types
from bot.games.requests import PlayRound
from bot.text.markup import HIDDEN, Passage, without_hidden
from rules.errors import Illegal

GOAL = 6


@dataclass(frozen=True)
class Tug:
    teams: tuple[str, str]
    rope: int = 0  # above 0 is the first team's way
    round: int = 1
    over: bool = False
    kind: Literal["tug"] = "tug"

    @property
    def winner(self):
        return self.teams[self.rope < 0] if abs(self.rope) >= GOAL else None


@dataclass(frozen=True)
class Pull:
    to_the_end: bool = False
    kind: Literal["tug.pull"] = "tug.pull"


@dataclass(frozen=True)
class LetGo:
    kind: Literal["tug.let_go"] = "tug.let_go"


@dataclass(frozen=True)
class Pulled:
    faces: tuple[int, int]
    rope: int
    kind: Literal["tug.pulled"] = "tug.pulled"


@dataclass(frozen=True)
class Finished:
    kind: Literal["tug.finished"] = "tug.finished"


def apply(state, action, dice):
    if isinstance(action, LetGo):
        return replace(state, over=True), (Finished(),)
    events = []
    while not events or (action.to_the_end and not state.over):
        first, second = dice.roll(2)
        rope = state.rope + first - second
        state = replace(state, rope=rope, round=state.round + 1, over=abs(rope) >= GOAL)
        events.append(Pulled((first, second), rope))
    return state, (*events, Finished()) if state.over else tuple(events)


def resolve(state, request, caller):
    if request != PlayRound():
        raise Illegal("In a tug of war there is only pulling. Use /battle round.")
    return Pull()


def position(view, markup):
    return Passage(" v ".join(map(markup.name, view.teams)), [f"The rope is at {view.rope}."], "status")


def tell(event):
    if isinstance(event, Finished):
        return Passage("The rope is dropped", [], "end")
    return Passage("Heave", [f"{event.faces[0]} against {event.faces[1]}: now {event.rope}"], "round")


def log_data(events, view):
    return {"rounds": [without_hidden({"rope": event.rope}) for event in events if isinstance(event, Pulled)]}


def read_battle(top, house_rules, reading):
    return Tug(tuple(side.text() for side in top.pair_of_sides("[Reds, Blues]")))


TUG_OF_WAR = System(
    title="tug of war",
    types=Types(state=Tug, action=Pull | LetGo, event=Pulled | Finished, ending=Finished),
    files=Files(
        spellings=("tug",),
        read_battle=read_battle,
        write_battle=lambda state, house: {"system": "tug", "sides": state.teams},
    ),
    apply=apply,
    resolve=resolve,
    status=lambda state: Status(sides=state.teams, round_name=f"pull {state.round}", next_step=Pull()),
    fight_to_end=Pull(to_the_end=True),
    end=LetGo(),
    view=lambda state, hidden: replace(state, rope=HIDDEN) if hidden else state,
    player_event=lambda event: replace(event, rope=HIDDEN) if isinstance(event, Pulled) else event,
    position=position,
    tell=lambda events, markup, whole: [tell(event) for event in events],
    log_data=log_data,
)
