"""What happened in a T&T battle, in words."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from bot.games.tnt.text import effects as effect_text
from bot.games.tnt.text import position as position_text
from bot.games.tnt.text.rolls import TurnEvent, tell_turn
from bot.text.markup import Markup, Passage, facts, is_hidden, paragraphs
from bot.text.phrases import acting, claim_passage, edit_line, ending_title, sheet_update_lines
from rules.names import counted, one_line
from rules.notation.gear import write_weapon
from rules.tnt import Battle, events
from rules.tnt.events import Affected, Event, TurnClosed
from rules.tnt.field import Field
from rules.tnt.model import RANGES
from rules.tnt.rewards import is_beaten

_DECLARED = {"shoot": "takes aim at", "cast": "begins a spell at", "pursue": "chases"}
_LAPSES: dict[events.LapseReason, str] = {
    "turn_closed": "the turn has closed",
    "battle_ended": "the battle is over",
    "removed": "they have left the field",
    "down": "they are down",
    "target_removed": "its target has left the field",
    "replaced": "they do something else",
    "flight": "a side is fleeing",
    "held": "they are held",
    "sheet_changed": "that is no longer on the sheet",
    "changed_side": "the two are now on one side",
}


def tell(events: Sequence[Event], markup: Markup, whole: bool) -> list[Passage]:
    """A run of rolls is one passage, with the close of the turn if that is what they led to."""
    passages: list[Passage] = []
    run: list[TurnEvent] = []
    for event in events:
        if isinstance(event, TurnEvent) and not (isinstance(event, Affected) and event.cause == "gm"):
            run.append(event)
            continue
        if isinstance(event, TurnClosed):
            passages += tell_turn(run, event, markup, whole=whole)
        else:
            passages += [*tell_turn(run, None, markup, whole=whole), _tell_one(event, markup)]
        run = []
    return passages + tell_turn(run, None, markup, whole=whole)


def aftermath(view: Battle, markup: Markup) -> list[str]:
    return paragraphs(position_text.forces(view, markup), _beaten_lines(view, markup))


def _tell_one(event: Event, markup: Markup) -> Passage:
    match event:
        case events.Claimed():
            return claim_passage(event.who, event.player, markup, linked=event.linked)
        case events.AddsSplit():
            split = "Auto" if event.auto else f"attack {event.attack}, damage {event.damage}, defence {event.defence}"
            holds = "; holds if left alone" if event.hold else ""
            magic = "; may cast and drink" if event.magic else ""
            return Passage(lines=[f"{markup.name(event.who)}'s standing split: {split}{holds}{magic}"], log_only=True)
        case events.Declared(deed="flee"):
            runs = markup.bold(f"{markup.name(event.who)} turns and runs")
            lines = [*markup.narration(event.say), f"🏃 {runs}", "Any pursuit is rolled when the turn closes."]
        case events.Declared():
            declared = f"{markup.name(event.who)} {_declared(event, markup)}. It is rolled when the turn closes."
            lines = [*markup.narration(event.say), declared]
        case events.Affected():
            lines = effect_text.affected_lines(event, markup)
        case events.WeaponDrawn(weapon=weapon):
            drawn = write_weapon(weapon) if weapon.dice else weapon.name or "another weapon"
            lines = [f"{markup.name(event.who)} draws {markup.name(drawn)}."]
        case events.SideChanged():
            lines = [f"{markup.name(event.who)} now fights for {markup.bold(markup.name(event.side))}."]
        case events.StuntProposed():
            lines = [f"{markup.bold(markup.name(event.who))} tries a stunt on {markup.name(event.attribute)}:"]
            lines += markup.narration(event.stunt)
        case events.SavesCalled():
            terms = [markup.text(line) for line in effect_text.call_terms(event.call)]
            return Passage(markup.text(effect_text.call_title(event.call)), [markup.names(event.who), *terms], "round")
        case events.Ruled():
            on_whom = f" for {markup.name(event.who)}" if event.who else ""
            lines = [f"The GM rules{on_whom}: {markup.text(one_line(event.ruling))}".strip(": ")]
        case events.Lapsed():
            lines = [_lapse_line(event, markup)]
        case events.SheetUpdated():
            lines = sheet_update_lines(event.who, event.changes, markup)
        case events.Enlisted():
            lines = [
                f"Joining {markup.bold(markup.name(event.side))}:",
                *(facts(markup.name(f.name), position_text.stats(f, markup)) for f in event.fighters if not f.monster),
                *position_text.monster_lines([f for f in event.fighters if f.monster], markup, armed=True),
            ]
        case events.Paired():
            one, many = ("aims at", "aim at") if event.aimed else ("faces", "face")
            lines = [f"{markup.listed(event.who)} now {one if len(event.who) == 1 else many} {markup.name(event.foe)}."]
        case events.RangeSet():
            apart = f"The sides are at {RANGES[event.distance]} range for {counted(event.turns, 'turn')}."
            lines = [apart if event.turns else f"The sides are in melee. Shots are at {RANGES[event.distance]} range."]
        case events.RankSet():
            lines = [f"{markup.name(event.who)} moves to the {'rear' if event.rear else 'front'}."]
        case events.FlightCalled():
            lines = [
                markup.bold(f"{acting(event.side, 'flee', markup)}!"),
                "Each foe who has yet to act this turn may try for one last blow.",
                *([f"Held, and left behind: {markup.names(event.held)}"] if event.held else []),
            ]
        case events.Edited():
            lines = [_edited_line(event, markup)]
        case events.Removed():
            lines = [f"Taken off the field: {markup.name(event.who)}."]
        case events.Ended():
            return Passage(ending_title(event.winner, event.how, markup), _award_lines(event, markup), "end")
        case (
            events.SaveRolled()
            | events.Held()
            | events.WoreOff()
            | events.Stayed()
            | events.Surprised()
            | events.MeleeRolled()
            | events.TotalsCompared()
            | events.TurnClosed()
        ):
            raise TypeError(f"{event.kind} is not told by itself")
        case _:
            assert_never(event)
    return Passage(lines=lines)


def _declared(event: events.Declared, markup: Markup) -> str:
    if event.what:
        return f"readies {markup.name(event.what)}" + (f" against {markup.name(event.target)}" if event.target else "")
    if event.deed == "attack" and not event.target:
        return "joins the melee"
    return f"{_DECLARED.get(event.deed, 'goes for')} {markup.name(event.target)}"


def _lapse_line(event: events.Lapsed, markup: Markup) -> str:
    whose = f"{markup.name(event.who)}'s" if event.who else "An earlier"
    what = f" ({markup.name(event.what)})" if event.what else ""
    fate = {
        "stunt": f"stunt{what} lapses unrolled",
        "ruling": f"stunt or spell{what} gets no ruling",
        "attack": f"attack{what} lapses unrolled",
        "roll": f"saving roll{what} lapses unrolled",
    }[event.waiting]
    return f"{whose} {fate}: {_LAPSES[event.why]}."


def _edited_line(event: events.Edited, markup: Markup) -> str:
    """A wound leaves a monster's CA, level and dice as they were, and a new rating does not."""
    edit = edit_line(event.who, event.stat, event.old, event.new, markup)
    if event.life is None:
        return edit
    life, full = event.life
    if event.change == "rerated":
        return facts(edit, f"re-rated, now {f'{life}/{full}' if life > 0 else 'down'}")
    amount = abs(int(event.new) - int(event.old))
    words = {"healed": f"heals {amount}", "wounded": f"takes {amount}"}.get(event.change or "", "is unchanged")
    return facts(
        f"{markup.name(event.who)} {words}",
        effect_text.health(life, full, monster=event.stat.endswith("MR")),
        "down" if life <= 0 else "",
    )


def _beaten_lines(view: Battle, markup: Markup) -> list[str]:
    """By kind and full MR, for the GM's own reckoning of rewards."""
    field = Field(view)
    beaten = [fighter for fighter in view.fighters if fighter.monster and is_beaten(field, fighter)]
    kinds = Counter((position_text.kind_of(fighter), fighter.max_life) for fighter in beaten)
    listed = [
        facts(f"{count} × {markup.name(kind)}", "" if is_hidden(rating) else f"MR {rating}")
        for (kind, rating), count in kinds.items()
    ]
    return [markup.bold("Beaten"), *listed] if listed else []


def _award_lines(event: events.Ended, markup: Markup) -> list[str]:
    lines = [f"{markup.name(who)}: {ap:,} AP" for who, ap in event.ap if ap]
    if lines:
        lines.insert(0, markup.bold("Adventure points" if event.awards_paid else "Adventure points, by saving rolls"))
    for award in event.awards:
        each = f"{award.each:,} AP" + ("" if award.each == award.total else " each")
        foes = f"for beating {award.total:,} MR of foes"
        if event.awards_paid:
            lines.append(f"That includes {each} {foes}.")
        else:
            lines.append(f"The standard award {foes} would give {markup.name(award.side)} {each}.")
    return lines
