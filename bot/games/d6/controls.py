"""The buttons of a d6 battle."""

from typing import assert_never

from bot.games.answers import Controls, Figures
from bot.games.common import join_arguments, join_label
from bot.games.d6 import seats
from bot.games.d6.text import hero_line, side_lines, troop_line
from bot.games.d6.views import View
from bot.text.controls import Button, Control
from bot.text.markup import TERMINAL, Markup, is_hidden, shorten
from bot.text.phrases import acting
from rules.d6 import Battle, lookup
from rules.d6.effects import Option
from rules.d6.rolling import Question

_CHOICE_ROWS = 4  # the fifth row is the round's
_VAGUE_OUTCOMES = {"strike": "slay more", "guard": "lose less", "terrain": "take the ties"}


def controls(view: View) -> Controls:
    lasts = view.battle.bands or any(hero.player is not None for hero in view.battle.heroes)
    rest = [Button("Rest", "party-rest", lasting=True)] if lasts else []
    return Controls(
        next_step=_round_buttons(view, row=0),
        card=_card_controls(view),
        gm=_gm_controls(view),
        next_tap=[Button("My turn", "choices", style="success")] if view.questions else [],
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
        joins = [Button(join_label(group), "join", join_arguments(group), row=4, lasting=True) for group in groups]
    else:
        joins = [Button("Join", "join", row=4, lasting=True)]
    return [*choices, *_round_buttons(view, row=4), *joins]


def _gm_controls(view: View) -> list[Control]:
    retreats = [
        Button(acting(shorten(group.name, 20), "retreat", TERMINAL), "flee", (number,), row=1)
        for number, group in enumerate(seats.groups(view.battle))
        if group.is_open
    ]
    return [*_round_buttons(view, row=0), *retreats[:5]]


def figures(state: Battle, name: str, markup: Markup) -> Figures:
    place = lookup.find(state, name, "hero", "troop", "group")
    match place.what:
        case "hero":
            return Figures(lines=[hero_line(place.hero_in(state), markup)], unit="hit points")
        case "troop":
            troop = place.troop_in(state)
            advice = "Harm removes whole creatures. Healing " + (
                "gives back hit dice." if troop.wounds else "adds them."
            )
            return Figures(lines=[troop_line(troop, markup), advice], unit="creatures")
        case "group":
            advice = "Harm and healing count hit points for each hero, and creatures for each kind of troop."
            return Figures(lines=[*side_lines(place.side_in(state), markup), advice], unit="hit points and creatures")
        case _:
            assert_never(place.what)


def _round_buttons(view: View, row: int) -> list[Control]:
    if view.battle.empty_side:
        return []
    return [
        Button("Settle round" if view.battle.waiting else "Next round", "next", style="primary", row=row),
        Button("Fight to the end", "finish", style="danger", row=row),
    ]


def choice_buttons(asked: list[Question]) -> list[Control]:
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
