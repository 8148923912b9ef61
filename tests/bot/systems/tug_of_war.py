"""A toy third system, with no characters or odds. Both teams roll a die, and the rope moves by the difference."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.systems.common import gm_only
from bot.systems.protocol import Group
from bot.systems.requests import PlayRound
from bot.text.controls import Button
from bot.text.hidden import HIDDEN, without_hidden
from bot.text.markup import Passage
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


class Flow:
    def apply(self, state, action, dice):
        if isinstance(action, LetGo):
            return replace(state, over=True), (Finished(),)
        events = []
        while not events or (action.to_the_end and not state.over):
            first, second = dice.roll(2)
            rope = state.rope + first - second
            state = replace(state, rope=rope, round=state.round + 1, over=abs(rope) >= GOAL)
            events.append(Pulled((first, second), rope))
        return state, (*events, Finished()) if state.over else tuple(events)

    def check_size(self, state):
        """A rope is always small."""

    def with_library(self, state, library):
        return state

    def next_step(self, state):
        return Pull()

    def opening_step(self, state):
        return None

    def fight_to_end(self):
        return Pull(to_the_end=True)

    def end(self):
        return LetGo()

    def is_ending(self, event):
        return isinstance(event, Finished)

    def question(self, state):
        return state.round, state.over

    def awaited(self, state):
        return []

    acted = awaited

    def check_ready(self, state):
        """It needs no players."""

    def _never(self, *_, **__):
        return False

    needs_library = lacks_players = awaits_ruling = is_move = may_complete_round = is_complete = _never


class Seats:
    def groups(self, state):
        return [Group(number, name, is_open=False) for number, name in enumerate(state.teams)]

    def fits(self, character):
        return False

    def check_player(self, state, action, user_id):
        raise gm_only()

    def _nobody(self, state, **_):
        return []

    present = on_their_feet = names = troop_names = sheet_changes = _nobody


class Requests:
    def resolve(self, state, request, caller):
        if request != PlayRound():
            raise Illegal("In a tug of war there is only pulling. Use /battle round.")
        return Pull()


class Views:
    def whole_view(self, state):
        return state

    def player_view(self, state):
        return replace(state, rope=HIDDEN)

    def player_event(self, event):
        return replace(event, rope=HIDDEN) if isinstance(event, Pulled) else event


class Text:
    """None of this asks whether the battle is hidden."""

    def round_name(self, state):
        return f"pull {state.round}"

    def side_names(self, state):
        return state.teams

    def position(self, view, markup):
        return Passage(" v ".join(map(markup.name, view.teams)), [f"The rope is at {view.rope}."], "status")

    opening = position

    def tell(self, events, markup, *, whole):
        return [Passage("Heave", [f"{e.faces[0]} against {e.faces[1]}: now {e.rope}"], "round") for e in events]

    def tell_ending(self, event, view, markup):
        return Passage("The rope is dropped", [f"It was at {view.rope}."], "end")

    def controls(self, view):
        return [] if view.over else [Button("Heave", "next")]

    def next_tap(self, view):
        return []

    def gm_controls(self, view):
        return self.controls(view)

    def gm_controls_for(self, view, name):
        return []

    def advice(self, view, *, gathering):
        return []

    def data(self, events, view):
        return {"rounds": [without_hidden({"rope": e.rope}) for e in events if isinstance(e, Pulled)]}

    def strengths(self, events):
        return []

    def routs(self, events):
        return []


class Scenarios:
    def recognises(self, top):
        return False

    def read_battle(self, top, house_rules, reading):
        return Tug(tuple(side.name() for side in top["sides"].pair("[Reds, Blues]")))

    def without_notes(self, state):
        return state

    def battle_data(self, state, *, house):
        return {"system": "tug", "sides": state.teams}


class TugOfWar:
    kind = "tug"
    title = "tug of war"
    spellings = ("tug",)
    commands = "/battle round"
    editable_stats = house_rules = ()

    state_type = Tug
    action_type = Pull | LetGo
    event_type = Pulled | Finished

    flow = Flow()
    seats = Seats()
    requests = Requests()
    views = Views()
    position_text = event_text = card = log = Text()
    scenarios = Scenarios()

    def battlefield(self, view):
        return None
