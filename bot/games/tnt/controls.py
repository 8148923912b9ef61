"""The buttons of a T&T battle: the players' on the card, and the GM's on their own panel."""

from bot.games.answers import Controls, Figures
from bot.games.tnt.text.position import every_stat
from bot.text.controls import Button, Control, Menu
from bot.text.markup import TERMINAL, Markup, is_hidden, shorten
from bot.text.phrases import acting, percent
from rules.tnt import Battle
from rules.tnt.effects.casting import may_use_ability
from rules.tnt.field import Field, rating
from rules.tnt.tactics.chances import save_chance
from rules.tnt.turn.course import empty_side

_STUNT_LEVELS = range(11)


def controls(view: Battle) -> Controls:
    return Controls(
        next_step=_turn_buttons()[:1] if _next_tap(view) else _turn_buttons(),
        gm=_gm_controls(view),
        next_tap=[*_roll_buttons(view), *_next_tap(view)],
        end_report=[
            Button("Next fight", "next-fight", style="primary", lasting=True),
            Button("Rest", "party-rest", lasting=True),
        ],
    )


def _roll_buttons(view: Battle) -> list[Control]:
    if not view.calls:
        return []
    owing = ", ".join(view.fighters[who].name for who in dict(view.calls))
    return [
        Button(f"Roll · {shorten(owing, 24)}", "owed-roll", style="success", row=0, lasting=True),
        Button("GM: roll the rest", "owed-roll", (True,), row=0, lasting=True),
    ]


def _next_tap(view: Battle) -> list[Control]:
    """Where only monsters fight, nobody has a turn to take."""
    if empty_side(Field(view)) is not None or all(fighter.monster or fighter.gone for fighter in view.fighters):
        return []
    if view.house.standard_combat:
        return [Button("Fight", "melee", style="success", row=0), Button("My turn", "turn", row=0, lasting=True)]
    return [Button("My turn", "turn", style="success", row=0, lasting=True)]


def _gm_controls(view: Battle) -> list[Control]:
    field = Field(view)
    if empty_side(field) is not None:
        return []
    buttons = _turn_buttons()
    if field.fleeing is None:
        buttons += [
            Button(acting(shorten(name, 20), "flee", TERMINAL), "flee", (side,), row=0)
            for side, name in enumerate(view.sides)
        ]
    if not field.rulings:  # their buttons take this row
        buttons += [
            Button(acting(shorten(name, 20), "surrender", TERMINAL), "flee", (side, "surrender"), row=1)
            for side, name in enumerate(view.sides)
        ]
        buttons.append(Button("Trap…", "party-trap", row=1, lasting=True))
    if may_use_ability(field):
        buttons.append(Button("Abilities", "abilities", row=0))
    return [*buttons, *gm_prompts(field)]


def figures(state: Battle, name: str, markup: Markup) -> Figures:
    field = Field(state)
    who = field.find(name)
    return Figures(
        lines=[markup.text(every_stat(field, who)), "Harm goes past any armour."],
        unit="MR" if field.fighters[who].monster else "CON",
        controls=_controls_for(field, who),
    )


def _controls_for(field: Field, who: int) -> list[Control]:
    fighter = field.fighters[who]
    if not fighter.stands:
        return []
    rank = "To the front" if fighter.rear else "To the rear"
    found: list[Control] = [Button(rank, "rank", (who, int(not fighter.rear)), row=1)]
    foes = [(shorten(field.fighters[foe].name), str(foe)) for foe in field.standing(1 - fighter.side)]
    if foes and not field.house.standard_combat:
        found.append(Menu("Make them face…", "face", (who,), foes, row=2))
    return found


def _turn_buttons() -> list[Control]:
    return [
        Button("Close turn", "next", style="primary", row=0),
        Button("Fight to the end", "finish", style="danger", row=0),
    ]


def gm_prompts(field: Field) -> list[Control]:
    """For the first few rulings and the first stunt that wait. The others follow as these are settled."""
    prompts: list[Control] = []
    for ruling in field.rulings[:5]:
        whose = "it" if ruling.who is None else shorten(field.fighters[ruling.who].name, 24)
        args = () if ruling.who is None else (ruling.who,)
        prompts.append(Button(f"Rule on {whose}", "rule", args, style="success", row=1))
    for who, proposal in list(field.proposals.items())[:1]:
        if is_hidden(field.fighters[who].max_life):  # in the players' view, which has no GM's panel
            continue
        attribute, value = rating(field, who, proposal.attribute)
        hint = f"Level of {shorten(field.fighters[who].name, 24)}'s stunt · {shorten(attribute, 24)} {value}"
        chances = {level: percent(save_chance(field, who, attribute, level)) for level in _STUNT_LEVELS}
        levels = [(f"Level {level} · {chance}", str(level)) for level, chance in chances.items()]
        prompts.append(Menu(hint, "level", (who,), levels, row=2))
    return prompts
