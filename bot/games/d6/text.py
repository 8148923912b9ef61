"""A d6 battle in words: what happened, each round's dice and their cost, and where it stands."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from bot.games.common import STAND_INS
from bot.games.d6.views import NextDice, View, whole_view
from bot.text.markup import Markup, Passage, facts, health_word, is_hidden, paragraphs
from bot.text.phrases import (
    acting,
    claim_passage,
    edit_line,
    ending_title,
    is_many,
    lasting,
    sheet_update_lines,
    wears_off,
)
from bot.text.rolls import roll_line
from rules.d6 import Battle, Hero, Side, Troop, events
from rules.d6.events import FrontDice, HeroHarm, MoraleCheck, Outcome, RoundSettled
from rules.d6.lookup import front_among_several
from rules.d6.model import Idea, Label, Plan, hit_dice
from rules.d6.rolling import Chooser
from rules.errors import quoted
from rules.names import counted, key

_PICK_LAPSES = {
    "leader_changed": "the group has another leader",
    "not_allowed": "it is no longer allowed",
    "granted": "there is a new effect to choose from",
}
_IDEA_LAPSES = {
    "unanswered": "lapses, with no answer from the GM",
    "replaced": "gives way to it, since a side has one effect a round",
    "overtaken": "lapses: they can no longer try it",
    "dropped": "is dropped for a new one",
}
_MEANINGS = {"strike": "a won die slays more", "guard": "1 HD less is lost", "terrain": "ties count as at home"}
_VERBS = {"strike": "strikes", "guard": "guards", "terrain": "uses the terrain"}
_LISTED = 10  # kinds of troops on a line; and pairs of dice before those that are alike share a line
_IDEA_SHOWN = 100  # characters, where it is repeated


def tell(events: Sequence[events.Event], markup: Markup, whole: bool) -> list[Passage]:
    return [tell_one(event, markup) for event in events]


def aftermath(view: View, markup: Markup) -> list[str]:
    return paragraphs(forces(view, markup), _fallen_lines(view, markup))


def _fallen_lines(view: View, markup: Markup) -> list[str]:
    """By kind and hit dice, for the GM's own reckoning of rewards."""
    lines = []
    for index, front in enumerate(view.battle.fronts):
        where = markup.name(front_among_several(view.battle, index))
        for side in front.sides:
            if side.fallen:
                lines.append(facts(markup.bold(f"{markup.name(side.name)} lost"), where))
            for kind in side.fallen:
                worth = "" if is_hidden(kind.halves) else f"{hit_dice(kind.halves)} HD"
                lines.append(facts(f"{kind.count:,} × {markup.name(kind.name)}", worth))
    return lines


def tell_one(event: events.Event, markup: Markup) -> Passage:
    match event:
        case events.DiceRolled(throw=throw):
            return Passage(f"{round_title(throw, markup)} · the dice", _dice_lines(throw, markup), "round", throw)
        case events.RoundSettled():
            return settled_passage(event, markup)
        case events.Claimed():
            return claim_passage(event.hero, event.player, markup, linked=event.linked)
        case events.EffectChosen():
            lines = [f"{markup.name(event.hero)} has chosen."]
        case events.Marked():
            lines = [_marked_line(event, markup)]
        case events.SideChanged():
            lines = [f"Over to {markup.bold(markup.name(event.group))}: {markup.name(event.who)}."]
        case events.PickLapsed():
            lines = [f"{markup.name(event.hero)}'s pick is set aside: {_PICK_LAPSES[event.why]}."]
        case events.RoundLapsed():
            front = f" at {markup.name(event.front_name)}" if event.front_name else ""
            why = "the front is decided" if event.why == "front_decided" else "the battle is over"
            lines = [f"The dice of round {event.round}{front} are set aside, with no loss: {why}."]
        case events.SheetUpdated():
            lines = sheet_update_lines(event.who, event.changes, markup)
        case events.EffectGranted():
            reason = f": {markup.text(event.reason)}" if event.reason else "."
            lines = [f"The GM grants {markup.name(event.hero)} {event.effect} for this round{reason}"]
        case events.IdeaTried():
            lines = [f"💡 {markup.bold(markup.name(event.who))} tries something:", *markup.narration(event.words)]
        case events.IdeaAnswered():
            lines = _answer_lines(event, markup)
        case events.IdeaLapsed():
            lines = [f"{markup.name(event.hero)}'s idea {_IDEA_LAPSES[event.why]}."]
        case events.Harmed():
            lines = _harmed_lines(event, markup)
        case events.Reinforced():
            lines = [
                f"Joining {markup.bold(markup.name(event.group))}:",
                *(hero_line(hero, markup, leads=hero.name == event.leader) for hero in event.heroes),
                *(troop_line(troop, markup) for troop in event.troops),
            ]
        case events.Promoted():
            lines = [f"{markup.name(event.hero)} now leads {markup.name(event.group)}."]
        case events.FrontOpened(front=front):
            lines = [f"A new front: {markup.bold(markup.name(front.name))}"]
            lines += [line for side in front.sides for line in side_lines(side, markup)]
        case events.Withdrew():
            lines = [f"{markup.name(event.group)} {event.how}."]
        case events.PaceSet():
            lines = [_pace_line(event)]
        case events.Edited() if event.heals and event.stat:
            lines = [_healed_line(event, markup)]
        case events.Edited():
            lines = [edit_line(event.who, event.stat, event.old, event.new, markup)]
        case events.Removed():
            lines = [f"Taken off the field: {markup.name(event.who)}."]
        case events.StoodIn():
            lines = [STAND_INS]
        case events.Ended():
            lines = [f"{markup.name(hero)} helped to defeat {hit_dice(n)} HD." for hero, n in event.defeated if n]
            return Passage(ending_title(event.winner, event.how, markup), lines, "end")
        case _:
            assert_never(event)
    return Passage(lines=lines)


def _answer_lines(event: events.IdeaAnswered, markup: Markup) -> list[str]:
    whose = f"{markup.name(event.idea.hero)}'s idea"
    if effect := event.idea.effect:
        verdict = f"{whose} earns {markup.bold(effect)} this round, in place of the leader's pick: {_MEANINGS[effect]}."
    else:
        verdict = f"{whose} harms the enemy." if event.harms else f"Nothing comes of {whose}."
    dice = [f"🎲 {roll_line(event.roll, markup)}"] if event.roll and event.roll.faces else []
    return [f"💡 {verdict}", *markup.narration(event.ruling), *dice]


def _harmed_lines(event: events.Harmed, markup: Markup) -> list[str]:
    """A hero's own line says all that there is to say of harm to that hero."""
    heroes = [_hero_harm_line(hero, markup) for hero in event.heroes]
    if not (event.fallen or event.standing):
        return heroes
    lines = []
    whose = ""
    if event.unit != "creatures" and not is_hidden(event.amount):
        comes_to = "" if event.loss is None else f", which is {event.loss:,} HD"
        lines.append(f"{acting(event.who, 'take', markup)} {event.amount:,} {event.unit} of harm{comes_to}.")
    elif all(key(event.who) not in (key(troop.name), key(troop.label)) for troop in event.fallen):
        whose = f"{markup.name(event.who)}: "
    fallen = ", ".join(troop_count(troop, markup) for troop in event.fallen[:_LISTED])
    falls = "fall" if sum(troop.count for troop in event.fallen) > 1 else "falls"
    more = " and more" if len(event.fallen) > _LISTED else ""
    left = f"{counted(event.standing, 'troop')} of all kinds" if event.mixed else f"{event.standing:,}"
    toll = markup.bold(f"{fallen or 'None'}{more} {falls}")
    lines.append(facts(whose + toll, f"{left if event.standing else 'none'} left"))
    return [*lines, *_wounded_lines(event.wounded, markup), *heroes]


def _healed_line(event: events.Edited, markup: Markup) -> str:
    if event.stat != "count":
        unit = "HD" if event.stat == "hd" else "hp"
        return f"{acting(event.who, 'are', markup)} healed from {event.old} to {event.new} {unit}."
    risen = int(event.new) - int(event.old)
    healed = f"{risen:,} of the {markup.name(event.who)} {'is' if risen == 1 else 'are'} healed"
    return facts(markup.bold(healed), f"{int(event.new):,} standing")


def _idea_line(idea: Idea, markup: Markup) -> str:
    does = f"has earned {idea.effect}" if idea.effect else "tries"
    return f"💡 {markup.name(idea.hero)} {does}{_idea_words(idea, markup)}"


def _idea_words(idea: Idea, markup: Markup) -> str:
    """A forgotten user's are gone."""
    return markup.text(f": {quoted(idea.words, _IDEA_SHOWN)}") if idea.words else "."


def _marked_line(event: events.Marked, markup: Markup) -> str:
    who = markup.names(event.who)
    label = markup.name(event.label.name)
    if event.how != "put_on":
        return f"{wears_off(event.who, event.label.name, markup)}."
    return f"{who}: {label}" + (f" for {counted(event.label.rounds, 'round')}." if event.label.rounds else ".")


def _pace_line(event: events.PaceSet) -> str:
    if is_hidden(event.divisor):
        return "The GM changes the pace."
    return f"From now on: divisor {event.divisor or 'by the rules'}, multiplier {event.multiplier or 'as the divisor'}."


def settled_passage(event: RoundSettled, markup: Markup) -> Passage:
    throw = event.throw
    lines = _dice_lines(throw, markup)
    lines += effect_lines(event, markup)
    for name, outcome in zip(throw.names, event.outcomes, strict=True):
        lines += [*_loss_lines(name, outcome, markup), *wound_lines(outcome, markup)]
    return Passage(round_title(throw, markup), [*lines, *morale_lines(event, markup)], "round", throw)


def effect_lines(event: RoundSettled, markup: Markup) -> list[str]:
    lines = []
    for outcome in event.outcomes:
        if outcome.idea and outcome.effect:
            hero = markup.name(outcome.idea.hero)
            lines.append(f"💡 {hero} {_VERBS[outcome.effect]}{_idea_words(outcome.idea, markup)}")
            if outcome.effect == "strike" and not outcome.wins:
                lines.append("With no die won, that adds nothing.")
        elif outcome.leader and outcome.effect:
            default = " (by default)" if outcome.defaulted else ""
            lines.append(f"{markup.name(outcome.leader)} {_VERBS[outcome.effect]}{default}.")
    return lines


def morale_lines(event: RoundSettled, markup: Markup) -> list[str]:
    sides = zip(event.throw.names, event.outcomes, strict=True)
    return [_morale_line(name, outcome.morale, markup) for name, outcome in sides if outcome.morale]


def round_title(throw: FrontDice, markup: Markup) -> str:
    return facts(f"Round {throw.round}", markup.name(throw.front_name))


def _dice_lines(throw: FrontDice, markup: Markup) -> list[str]:
    sides = []
    for name, total, at_home in zip(throw.names, throw.totals, throw.home, strict=True):
        strength = "" if is_hidden(total) else f" {total:,} HD"
        sides.append(markup.name(name) + strength + (" (home)" if at_home else ""))
    return [
        facts(" v ".join(sides), stakes_words(throw.plan, throw.multiplier)),
        *sitter_lines(throw, markup),
        *duel_lines(throw, markup),
        *(["Dice entered by hand."] if throw.by_hand else []),
    ]


def sitter_lines(throw: FrontDice, markup: Markup) -> list[str]:
    sitters = [troop_count(troop, markup) for troops in throw.sitters for troop in troops]
    more = ", …" if len(sitters) > _LISTED else ""
    return [f"Sitting out: {', '.join(sitters[:_LISTED])}{more}"] if sitters else []


def duel_lines(throw: FrontDice, markup: Markup) -> list[str]:
    names = [markup.name(name) for name in throw.names]
    lines = []
    for duel, alike in groupby(duel for duel in throw.duels if None not in duel.faces):
        first, second = duel.faces
        if duel.winner is None:
            verdict = "tie"
        elif first == second:
            holder = throw.names[duel.winner]
            verdict = f"tie, {acting(holder, 'hold', markup)} {'their' if is_many(holder) else 'its'} ground"
        else:
            verdict = names[duel.winner]
        line = f"{markup.bold(f'{first} v {second}')}  {verdict}"
        times = len(list(alike))
        if times > 1 and len(throw.duels) > _LISTED:
            lines.append(f"{line} ×{times}")
        else:
            lines += [line] * times
    if unopposed := [duel for duel in throw.duels if None in duel.faces]:
        faces = ", ".join(str(duel.faces[0] or duel.faces[1]) for duel in unopposed)
        lines.append(f"{markup.bold(faces)}  unopposed, {names[unopposed[0].winner or 0]}")
    return lines


def _loss_lines(name: str, outcome: Outcome, markup: Markup) -> list[str]:
    loss = f"a loss of {outcome.suffered:,} HD" if outcome.suffered else ""
    if 0 < outcome.suffered < outcome.loss:
        loss += f" ({outcome.loss:,} dealt)"
    lines = [facts(markup.bold(_verdict(name, outcome, markup)), loss)]
    if outcome.standing and outcome.mixed:
        kinds = [troop_count(troop, markup) for troop in outcome.fallen]
        lines += [f"Fallen: {', '.join(kinds[start : start + _LISTED])}" for start in range(0, len(kinds), _LISTED)]
    return lines


def wound_lines(outcome: Outcome, markup: Markup) -> list[str]:
    heroes = [_hero_harm_line(hero, markup) for hero in outcome.heroes if hero.lost]
    return [*_wounded_lines(outcome.wounded, markup), *heroes]


def _wounded_lines(hurt: Troop | None, markup: Markup) -> list[str]:
    if hurt is None:
        return []
    now = "" if is_hidden(hurt.halves) else f", now {hit_dice(hurt.halves)} HD"
    return [f"Wounded: {troop_words(hurt, markup)}{now}"]


def _verdict(side: str, outcome: Outcome, markup: Markup) -> str:
    name = markup.name(side)
    loses = acting(side, "lose", markup)
    fallen = sum(troop.count for troop in outcome.fallen)
    if fallen and not outcome.standing:
        if any(hero.hp > 0 for hero in outcome.heroes):
            last = f"{loses} {'their' if is_many(side) else 'its'} last"
            return f"{last} {fallen:,} troops" if fallen > 1 else f"{last} troop"
        return f"{name}: " + {1: "the last one falls", 2: "both fall"}.get(fallen, f"all {fallen:,} fall")
    lost = f"{loses} {fallen:,}" if fallen else f"{loses} no troops"
    if not outcome.standing:
        return lost
    return f"{lost}, {outcome.standing:,} {'stands' if outcome.standing == 1 else 'stand'}"


def _hero_harm_line(hero: HeroHarm, markup: Markup) -> str:
    name = markup.name(hero.name)
    if is_hidden(hero.hp):
        return f"{name} is {health_word(hero.hp, hero.max_hp)}."
    left = "and is down" if hero.hp <= 0 else f"· {hero.hp}/{hero.max_hp} hp"
    return f"{name} takes {hero.lost} {left}"


def _morale_line(name: str, check: MoraleCheck, markup: Markup) -> str:
    verdict = markup.bold(acting(name, "rout", markup)) if check.routed else f"{acting(name, 'stand', markup)} firm"
    line = f"{verdict}: morale {check.faces[0]}+{check.faces[1]} = {sum(check.faces)}"
    if not is_hidden(check.score):
        line += f" against {check.score}"
    if check.bonus:
        line += f" + {check.bonus} for the leader"
    return line


def round_name(state: Battle) -> str:
    return f"round {state.round}"


def side_names(state: Battle) -> tuple[str, str]:
    return state.allies(0), state.allies(1)


def position(view: View, markup: Markup) -> Passage:
    battle = view.battle
    asked = [_question_line(question, markup) for question in view.questions]
    ideas = [_idea_line(idea, markup) for side in battle.sides for idea in side.ideas]
    title = facts(" v ".join(map(markup.name, side_names(battle))), "over" if battle.over else round_name(battle))
    return Passage(title, paragraphs(ideas, asked, forces(view, markup)), "status")


def opening(view: View, markup: Markup) -> Passage:
    return position(View(view.battle, questions=[], next_dice={}), markup)


def secrets(state: Battle, markup: Markup) -> Passage:
    """The position, and what was noted about troops and NPCs."""
    noted = [(troop.label, troop.notes) for troop in state.troops]
    noted += [(hero.name, hero.notes) for hero in state.heroes if hero.player is None]
    lines = [f"{markup.name(name)}: {markup.text('; '.join(notes))}" for name, notes in dict.fromkeys(noted) if notes]
    passage = position(whole_view(state), markup)
    passage.lines = paragraphs(passage.lines, lines)
    return passage


def forces(view: View, markup: Markup) -> list[str]:
    """Every front's two sides, with the dice that come next."""
    battle = view.battle
    blocks = []
    for index, front in enumerate(battle.fronts):
        lines = [*side_lines(front.sides[0], markup), *side_lines(front.sides[1], markup)]
        if name := front_among_several(battle, index):
            result = "no winner" if front.victor is None else f"won by {markup.name(front.sides[front.victor].name)}"
            lines.insert(0, facts(f"⚑ {markup.bold(markup.name(name))}", result if front.decided else ""))
        if index in view.next_dice:
            lines.append(_next_dice_line(view.next_dice[index]))
        blocks.append(lines)
    return paragraphs(*blocks)


def side_lines(side: Side, markup: Markup) -> list[str]:
    heading = facts(
        markup.bold(markup.name(side.name)),
        "" if is_hidden(side.total) or side.beaten or side.awaits_players else f"{side.total:,} HD",
        "home" if side.home else "",
        f"morale {side.morale}" if side.morale else "",
        (side.left or "all down") if side.beaten else "",
    )
    leader = side.first_standing
    is_mixed = len({troop.band for troop in side.troops}) > 1
    return [
        heading,
        *(hero_line(hero, markup, leads=hero is leader) for hero in side.heroes),
        *(troop_line(troop, markup, with_band=is_mixed) for troop in side.troops),
        *([counted(side.non_combatants, "non-combatant")] if side.non_combatants else []),
    ]


def hero_line(hero: Hero, markup: Markup, *, leads: bool = False) -> str:
    name = f"★ {markup.name(hero.name)} leads" if leads else markup.name(hero.name)
    if is_hidden(hero.hp):
        return facts(name, hero.role, health_word(hero.hp, hero.max_hp), _labels(hero.labels, markup))
    down = ", down" if hero.hp <= 0 else ""
    return facts(name, f"{hero.role} {hero.level}", f"{hero.hp}/{hero.max_hp} hp{down}", _labels(hero.labels, markup))


def troop_count(troop: Troop, markup: Markup) -> str:
    return f"{troop.count:,} {markup.name(troop.label)}"


def troop_words(troop: Troop, markup: Markup) -> str:
    """Godzilla needs no count, and nor does my cat."""
    is_named = troop.count == 1 and (troop.label[0].isupper() or troop.label.startswith(("my ", "your ", "our ")))
    return markup.name(troop.label) if is_named else troop_count(troop, markup)


def troop_line(troop: Troop, markup: Markup, *, with_band: bool = False) -> str:
    parts = [troop_count(troop, markup)]
    if not is_hidden(troop.halves):
        each = " each" if troop.count > 1 else ""
        like = f", as {markup.name(troop.like)}" if troop.like else ""
        assumed = f" (assumed{like})" if troop.assumed and not troop.wounds else ""
        parts.append(f"{hit_dice(troop.halves)} HD{each}{assumed}")
    if troop.wounds:
        parts.append("wounded")
    if troop.undead:
        parts.append("undead")
    band = markup.name(troop.band.name) if with_band and troop.band else ""
    return facts(", ".join(parts), band, _labels(troop.labels, markup))


def stakes_words(plan: Plan, multiplier: int) -> str:
    if is_hidden(plan.divisor):
        return ""
    slowed = f", a win costs {multiplier:,}" if multiplier != plan.divisor else ""
    return f"each die is {plan.divisor:,} HD{slowed}"


def _labels(labels: tuple[Label, ...], markup: Markup) -> str:
    return ", ".join(lasting(markup.name(label.name), label.rounds, "round") for label in labels)


def _question_line(question: Chooser, markup: Markup) -> str:
    effects = " or ".join(option.effect for option in question.options)
    caution = " The other leader's pick may change the outcome." if question.may_change else ""
    return f"{markup.name(question.hero.name)} must choose: {effects}.{caution}"


def _next_dice_line(dice: NextDice) -> str:
    if dice.plan is None:
        return "Next: too many dice. The GM must raise the divisor."
    first, second = dice.plan.dice
    return facts(f"Next: {counted(first, 'die', 'dice')} v {second}", stakes_words(dice.plan, dice.multiplier))
