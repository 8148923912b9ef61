"""The buttons of a d6 battle."""

from typing import assert_never

from bot.games.answers import Controls, Figures
from bot.games.common import join_label
from bot.games.d6 import seats
from bot.games.d6.text import hero_line, side_lines, troop_line
from bot.games.d6.views import View
from bot.text.controls import Button, Control
from bot.text.markup import TERMINAL, Markup, is_hidden, shorten
from bot.text.phrases import acting
from rules.d6 import Battle, lookup
from rules.d6.effects import EFFECTS, Option
from rules.d6.rolling import Chooser

_UNITS = "A plain number counts creatures. Dice say their unit: 2d4 creatures, 2d6 HD or 5d6 hp."
_CHOICE_ROWS = 4  # the fifth row is the round's
_VAGUE_OUTCOMES = {"strike": "slay more", "guard": "lose less", "terrain": "take the ties"}


def controls(view: View) -> Controls:
    lasts = view.battle.bands or any(hero.player is not None for hero in view.battle.heroes)
    rest = [Button("Rest", "party-rest", lasting=True)] if lasts else []
    my_turn = [Button("My turn", "choices", style="success")] if view.questions else []
    return Controls(
        next_step=_round_buttons(view, row=0),
        card=_card_controls(view),
        gm=_gm_controls(view),
        next_tap=[*my_turn, *answer_buttons(view.battle, row=0), *_try_button(view.battle, row=0)],
        end_report=[Button("Survivors fight on", "fight-on", style="primary"), *rest],
    )


def _card_controls(view: View) -> list[Control]:
    battle = view.battle
    if len(view.questions) > _CHOICE_ROWS:
        choices: list[Control] = [Button("Choose", "choices", style="success", row=0)]
    else:
        choices = choice_buttons(view.questions)
    groups = [group for group in seats.groups(battle) if group.is_open]
    if len(groups) == 2:
        joins = [Button(join_label(one), "join", (one.number, one.leaderless), row=4, lasting=True) for one in groups]
    else:
        joins = [Button("Join", "join", row=4, lasting=True)]
    last_row = max((choice.row or 0 for choice in choices), default=0)
    return [*choices, *_try_button(battle, last_row), *_round_buttons(view, row=4), *joins]


def _gm_controls(view: View) -> list[Control]:
    """An idea's answers stand in place of the surrenders, until it has one."""
    battle = view.battle
    fighting = [group for group in seats.groups(battle) if group.is_open][:5]

    def giving_up(how: str, row: int) -> list[Control]:
        labels = {one.number: acting(shorten(one.name, 20), how, TERMINAL) for one in fighting}
        return [Button(label, "flee", (number, how), row=row) for number, label in labels.items()]

    first_rows = [*_round_buttons(view, row=0), *_march_buttons(battle)[:3]]
    if battle.waiting_ideas:
        return [*first_rows, *answer_buttons(battle, row=1), *giving_up("retreat", 2)]
    return [*first_rows, *giving_up("retreat", 1), *giving_up("surrender", 2)]


def _march_buttons(battle: Battle) -> list[Control]:
    fronts = [(i, front, shorten(lookup.front_name(battle, i), 20)) for i, front in enumerate(battle.fronts)]
    return [
        Button(f"March from {source_name} to {target_name}", "march", (source, target), style="success", row=0)
        for source, won, source_name in fronts
        if won.victor is not None and not won.sides[won.victor].left
        for target, front, target_name in fronts
        if not front.decided
    ]


def _try_button(battle: Battle, row: int) -> list[Control]:
    fighting = (hero for front in battle.fronts if not front.decided for side in front.sides for hero in side.heroes)
    is_played = any(hero.player is not None and hero.hp for hero in fighting)
    return [Button("Try something…", "try", style="success", row=row, lasting=True)] if is_played else []


def answer_buttons(battle: Battle, row: int) -> list[Control]:
    """For the latest idea that waits. The others follow as it is answered."""
    if not battle.waiting_ideas:
        return []
    *earlier, idea = battle.waiting_ideas
    hero = [hero.name for hero in battle.heroes].index(idea.hero)
    whose = f"{shorten(idea.hero, 16)} · " if earlier else ""
    return [
        *(Button(f"{whose}Grant {effect}", "answer", (hero, effect), style="primary", row=row) for effect in EFFECTS),
        Button(f"{whose}Deal harm…", "answer-harm", (hero,), style="primary", row=row),
        Button(f"{whose}Nothing", "answer", (hero, "nothing"), row=row),
    ]


def figures(state: Battle, name: str, markup: Markup) -> Figures:
    place = lookup.find(state, name, "hero", "troop", "group")
    match place.what:
        case "hero":
            return Figures(lines=[hero_line(place.hero_in(state), markup)], unit="hit points")
        case "troop":
            return Figures(lines=[troop_line(place.troop_in(state), markup), _UNITS], unit="creatures")
        case "group":
            lines = [*side_lines(place.side_in(state), markup), "The weakest troops take harm first.", _UNITS]
            return Figures(lines=lines, unit="creatures" if place.side_in(state).troops else "hit points")
        case _:
            assert_never(place.what)


def _round_buttons(view: View, row: int) -> list[Control]:
    if view.battle.empty_side:
        return []
    return [
        Button("Settle round" if view.battle.waiting else "Next round", "next", style="primary", row=row),
        Button("Fight to the end", "finish", style="danger", row=row),
    ]


def choice_buttons(asked: list[Chooser]) -> list[Control]:
    """A row for each leader, each button stating its outcome."""
    buttons: list[Control] = []
    for row, question in enumerate(asked):
        whose = f"{shorten(question.hero.name, 16)} · " if len(asked) > 1 else ""
        for option in question.options:
            label = whose + _option_label(option, with_unit=option is question.options[0])
            arguments = question.front, question.side, option.effect
            buttons.append(Button(label, "choose", arguments, style="success", row=row))
    if asked:
        buttons.append(Button("Say…", "hero-say", row=len(asked) - 1, lasting=True))
    return buttons


def _option_label(option: Option, *, with_unit: bool) -> str:
    """An effect with its outcome: "Strike: slay 7 HD, lose 4"."""
    effect = option.effect.capitalize()
    if is_hidden(option.slay):
        return f"{effect}: {_VAGUE_OUTCOMES[option.effect]}"
    unit = " HD" if with_unit else ""
    return f"{effect}: slay {option.slay:,}{unit}, lose {option.lose:,}"
