"""A battle's states and events as passages, for one kind of reader. All hiding is done here, before any wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from bot.battle import events
from bot.battle.deadlines import Deadline, write_deadline
from bot.battle.events import AmountsRolled, Notice, Started, TableEvent, Undone
from bot.battle.model import BattleEntry
from bot.games.game import GameState, GameView, Tagged
from bot.games.registry import game_of
from bot.text.markup import Markup, Passage, paragraphs
from bot.text.phrases import acting
from bot.text.rolls import amount_lines
from rules.dice import spaced


def view_of(state: GameState, *, hidden: bool) -> GameView:
    return game_of(state).view(state, hidden)


def game_events(events: Sequence[Tagged], state: GameState, *, hidden: bool) -> list[Tagged]:
    """The game's own events among these, as the reader may see them."""
    own = [event for event in events if not isinstance(event, TableEvent)]
    return list(map(game_of(state).player_event, own)) if hidden else own


@dataclass(frozen=True, slots=True)
class Narrator:
    markup: Markup
    hidden: bool = False  # the reader must not learn the monsters' stats

    def position(self, state: GameState) -> Passage:
        return game_of(state).position(view_of(state, hidden=self.hidden), self.markup)

    def tell(self, events: Sequence[Tagged], after: GameState, *, whole: bool = True) -> list[Passage]:
        """Unless `whole`, long sums may be left out."""
        game = game_of(after)

        def stands_alone(event: Tagged) -> bool:
            return isinstance(event, TableEvent) or game.is_ending(event)

        passages = []
        for alone, run in groupby(events, stands_alone):
            if alone:
                passages += [passage for event in run for passage in self._tell_one(event, after)]
            else:
                seen = game_events(list(run), after, hidden=self.hidden)
                passages += game.tell(seen, self.markup, whole)
        return passages

    def digest(self, opening: BattleEntry, fight: BattleEntry) -> list[Passage]:
        """A fight that was settled at once. What the table did goes under its opening or its outcome."""
        before, after = (view_of(entry.state, hidden=self.hidden) for entry in (opening, fight))
        happened = game_events(fight.events, fight.state, hidden=self.hidden)
        passages = game_of(fight.state).digest(before, happened, after, self.markup)
        for passage, entry in ((passages[0], opening), (passages[-1], fight)):
            for event in entry.events:
                if isinstance(event, Started):
                    passage.lines += [] if self.hidden else map(self.markup.text, event.remarks)
                elif isinstance(event, TableEvent) and not isinstance(event, events.Awaited):
                    passage.lines += [line for told in self._tell_one(event, entry.state) for line in told.lines]
        return passages

    def _tell_one(self, event: Tagged, after: GameState) -> list[Passage]:
        if isinstance(event, Notice):
            return [tell_notice(event, self.markup)]
        if isinstance(event, AmountsRolled):
            return [] if self.hidden else [Passage(lines=amount_lines(event.rolls, self.markup))]
        if isinstance(event, Undone):
            return self._tell_undo(event, after)
        game = game_of(after)
        view = view_of(after, hidden=self.hidden)
        if isinstance(event, Started):
            opening = game.opening(view, self.markup)
            remarks = () if self.hidden else event.remarks  # they may give converted MRs
            opening.lines = paragraphs(opening.lines, [self.markup.text(remark) for remark in remarks])
            return [opening]
        [report] = game.tell(game_events([event], after, hidden=self.hidden), self.markup, True)
        report.lines = paragraphs(game.aftermath(view, self.markup), report.lines)
        return [report]

    def step(self, undone: Undone[Tagged], state: GameState) -> list[Passage]:
        """What an undo takes back. An end report is not repeated."""
        is_ending = game_of(state).is_ending
        passages = self.tell([event for event in undone.cancelled if not is_ending(event)], state, whole=False)
        if undone.too_long:
            words = "It was a long fight, and every round of it is cancelled. Its dice stay in its post's log."
            passages.append(Passage(lines=[words]))
        if any(map(is_ending, undone.cancelled)):
            passages.append(Passage(lines=["The end of the battle."]))
        return passages

    def _tell_undo(self, undone: Undone[Tagged], after: GameState) -> list[Passage]:
        cancelled = [
            Passage(f"Cancelled: {passage.title}" if passage.title else "Cancelled", passage.lines, "warning")
            for passage in self.step(undone, after)
        ]
        lines = ["The GM takes back the last step."]
        if any(map(game_of(after).is_ending, undone.cancelled)):
            lines.append("The battle is no longer over.")
        return [Passage("Undone", lines, "warning"), *cancelled]


_MOST_CALLED = 60  # users in one call, so that it fits a message


def tell_notice(event: events.Notice, markup: Markup) -> Passage:
    mentions = isinstance(event, events.AwayMarked | events.Appointed | events.Relocated | events.GmLeft)
    return Passage(lines=_lines(event, markup), mentions=mentions)


def _lines(event: events.Notice, markup: Markup) -> list[str]:
    match event:
        case events.Paused():
            return [_paused_line(event, markup)]
        case events.Resumed():
            return ["The deadline is running again."]
        case events.Redone():
            return ["The GM restores the step that was taken back, with the same dice."]
        case events.Configured():
            return _setting_lines(event, markup)
        case events.AwayMarked():
            return [f"{markup.user(event.user)} is {'away, and will not be waited for' if event.away else 'back'}."]
        case events.Appointed():
            role = {"gm": "now the GM", "co-gm": "now a co-GM", "player": "no longer a co-GM"}[event.post]
            return [f"{markup.user(event.user)} is {role}."]
        case events.AmountRolled(roll=roll):
            return [f"🎲 {markup.text(roll.expression)}: {spaced(roll.faces)} = {roll.total}"] if roll.faces else []
        case events.GmLeft(successor=successor):
            follows = f"{markup.user(successor)} takes over" if successor else "with no co-GM the battle ends"
            return [f"The GM has left, and {follows}."]
        case events.Relocated():
            origin = f"<#{event.old_channel}>" if markup.medium == "discord" else "another channel"
            return [f"The battle moves here from {origin}."]
        case events.Narrated():
            speaker = [f"{markup.name(event.who)}:"] if event.who else []
            return [*speaker, *markup.narration(event.words)]
        case events.Expired():
            if not event.absent:
                return ["The deadline has passed."]
            absent = markup.listed(event.absent)
            return [f"The deadline has passed. Standing orders or default effects are used for {absent}."]
        case events.Awaited():
            users = " ".join(map(markup.user, event.users[:_MOST_CALLED]))
            call = "Reminder: your move" if event.reminder else "Your move"
            return [f"{users} {call}." + (f" The deadline is {markup.time(event.until)}." if event.until else "")]
        case events.BandsWritten():
            return [f"{acting(name, 'have', markup)} {_troops_left(was, now)}." for name, was, now in event.bands]
        case events.Copied():
            return [_copy_line(name, markup, so_far=event.so_far) for name in event.names]
        case events.SheetsWritten():
            return _sheet_lines(event, markup)
        case _:
            assert_never(event)


def _troops_left(before: int, after: int) -> str:
    if not after:
        return "no troops left"
    if after < before:
        return f"{after:,} of {before:,} troops left"
    return "lost no troops" if after == before else f"grown to {after:,} troops"


def _copy_line(name: str, markup: Markup, *, so_far: bool) -> str:
    if so_far:
        return f"{markup.name(name)}'s sheet keeps what has happened so far. From here on a copy fights."
    return f"{markup.name(name)} is a copy here: only the party's own battles change that sheet."


def _sheet_lines(event: events.SheetsWritten, markup: Markup) -> list[str]:
    owners = [name for _, name, _ in event.sheets]
    sheets = f"the {'sheet' if len(owners) == 1 else 'sheets'} of {markup.listed(owners)}"
    return [f"{'Taken back from' if event.taken_back else 'Written to'} {sheets}."] if owners else []


def _paused_line(event: events.Paused, markup: Markup) -> str:
    why = {
        "asked": "",
        "undo": " by the undo",
        "fell": f", because {markup.listed(event.fallen)} fell with no player at the table",
        "idle": ", because two rounds in a row passed with nobody acting",
        "abandoned": ", because nobody has done anything here for many rounds",
        "ruling": ", because what a player tries waits for you",
        "stuck": ", because the round cannot be played: /battle round says why",
    }[event.reason]
    opening = f"{markup.user(event.gm)}: the" if event.calls_the_gm and markup.mentions else "The"
    restart = "Your ruling" if event.reason == "ruling" else "/battle resume"
    return f"{opening} deadline is paused{why}. {restart} starts it again."


def _deadline_line(deadline: Deadline, markup: Markup) -> str:
    if not deadline:
        return "The deadline is off."
    written = markup.text(write_deadline(deadline))
    return f"Each round now has {written}." if isinstance(deadline, int) else f"The deadline is now {written}."


def _setting_lines(event: events.Configured, markup: Markup) -> list[str]:
    lines = []
    if event.deadline is not None:
        lines.append(_deadline_line(event.deadline, markup))
    if event.hidden is not None:
        lines.append(f"The monsters' figures are now {'hidden' if event.hidden else 'shown'}.")
    if event.auto_close is not None:
        lines.append(f"Turns now close {'once everyone has acted' if event.auto_close else 'only when the GM says'}.")
    return lines
