"""A player's private panels: what a character can do, and what its adds buy. A hidden foe is only named."""

from collections.abc import Sequence
from random import Random

from bot.games.tnt.text.position import stats
from bot.text.markup import TERMINAL, Markup, Passage, facts, is_hidden, paragraphs, shorten
from bot.text.phrases import percent
from rules.dice import RandomDice
from rules.names import and_more, counted
from rules.notation.gear import write_weapon
from rules.tnt.field import Field
from rules.tnt.model import Battle, Deed, Stance
from rules.tnt.sheet import UNARMED
from rules.tnt.tactics import advice
from rules.tnt.tactics.chances import chance_to_roll
from rules.tnt.tactics.standing_orders import deed_of, weakest_target
from rules.tnt.turn.engagement import facings
from rules.tnt.turn.resolving import needed_to_hit
from rules.tnt.turn.splits import cap, usable

_TARGETS_SHOWN = 4
_THREATS_SHOWN = 8


def target_words(field: Field, who: int, target: int, deed: Deed | None = None) -> str:
    """A button's label: "Leader · 37.6% · 3.2 damage"."""
    name = shorten(field.fighters[target].name, 24)
    if not _are_known(field, [target]):
        return name
    prospect = advice.preview(field, who, target, deed)
    return f"{name} · {percent(prospect.chance)} · {prospect.expected:.1f} damage"


def turn_passage(field: Field, who: int, markup: Markup) -> Passage:
    """What a tap on a target would do, and who threatens the character."""
    lines = paragraphs(
        [stats(field.fighters[who], markup), *_attack_lines(field, who, markup)], _threat_lines(field, who, markup)
    )
    return _panel(field, who, lines, markup)


def _attack_lines(field: Field, who: int, markup: Markup) -> list[str]:
    fighter = field.fighters[who]
    deed, targets = advice.reach(field, who)
    weapon = field.weapon_for(who, deed)
    if not targets or weapon is None:
        return ["No foe is in reach of your weapons."]
    split = advice.standing_split(field, who, deed, targets[0])
    defence = sum(points for _, points in split.defence)
    verb = {"shoot": "shoot", "pursue": "chase and strike"}.get(deed, "attack")
    arms = "your bare hands" if weapon == UNARMED else markup.name(write_weapon(weapon))
    shares = f"attack {split.attack} · damage {split.damage} · defence {defence}"
    if split.auto and _are_known(field, targets):
        shares = f"Auto. Against {markup.name(field.fighters[targets[0]].name)}, {shares}"
    elif split.auto:
        shares = "Auto"
    lines = [f"Tap a foe to {verb} with {arms}.", f"Adds: {shares}"]
    if fighter.rear and deed == "attack":
        lines.append(markup.bold("Attacking takes you out of the rear."))
    return lines


def split_passage(field: Field, who: int, markup: Markup) -> Passage:
    lines = paragraphs(
        _split_lines(field, who, markup),
        _target_lines(field, who, markup),
        _threat_lines(field, who, markup),
    )
    return _panel(field, who, lines, markup)


def options_passage(field: Field, who: int, markup: Markup) -> Passage:
    """In standard combat: what Fight would do."""
    fighter = field.fighters[who]
    lines = [stats(fighter, markup), *_option_lines(field, who, markup), "In standard combat, adds are not split."]
    return _panel(field, who, [*lines, *_late_lines(fighter.stance)], markup)


def _panel(field: Field, who: int, lines: list[str], markup: Markup) -> Passage:
    return Passage(f"{markup.name(field.fighters[who].name)} · turn {field.turn}", lines, "status")


def _late_lines(stance: Stance) -> list[str]:
    holds = ["If you have not acted when the turn closes, you hold."] if stance.hold else []
    return [*holds, "If you are late, you may cast a spell or drink a potion."] if stance.magic else holds


def _option_lines(field: Field, who: int, markup: Markup) -> list[str]:
    if who not in field.awaited():
        effort = field.efforts.get(who)
        return [f"You add {effort.total} to your side's total." if effort else "You have nothing to do in this turn."]
    deed = deed_of(field, who)
    weapon = field.weapon_for(who, deed)
    if deed == "hold" or weapon is None:
        where = "At this range" if field.apart else "In the rear"
        return [f"{where} you add no melee dice, and you have no missile."]
    arms = f"{markup.name(write_weapon(weapon))} and {counted(field.adds_with(who, weapon), 'add')}"
    target = None if deed == "attack" else weakest_target(field, who, deed, [])
    if target is None:
        lines = [f"{markup.bold('Fight')} rolls {arms}."] if deed == "attack" else []
    else:
        verb = "shoots at" if deed == "shoot" else "pursues"
        lines = [f"{markup.bold('Fight')} {verb} {markup.name(field.fighters[target].name)}, with {arms}."]
    foes = field.standing(1 - field.fighters[who].side)
    if field.fighters[who].missile and foes and field.fleeing is None:
        lines.append(f"A shot hits {percent(chance_to_roll(needed_to_hit(field, who, 'shoot', foes[0])))} of the time.")
    return lines


def flight_lines(called: Battle, runners: Sequence[int], *, hidden: bool) -> list[str]:
    """What a flight may cost, as plain text. Its chances would give a hidden monster's stats away."""
    field = Field(called)
    if field.fleeing is not None:
        lines = ["Every foe may give chase, for one last blow."]
    else:
        [who] = runners
        chasing = [field.fighters[foe].name for foe in advice.pursuers(field, who)]
        name = field.fighters[who].name
        lines = [f"{TERMINAL.listed(chasing)} may catch {name} and strike." if chasing else f"Nobody can chase {name}."]
    for who, risk in ({} if hidden else advice.flight_risks(called, runners, RandomDice(Random(0)))).items():
        fighter = field.fighters[who]
        if risk.harm:
            falls = {0: "seldom falls", 10: "nearly always falls"}.get(tenths := round(10 * risk.falls))
            falls = falls or f"falls about {counted(tenths, 'time')} in 10"
            lines.append(f"{fighter.name} has {fighter.life} CON, loses {risk.harm:.1f} on average, and {falls}.")
    return lines


def _split_lines(field: Field, who: int, markup: Markup) -> list[str]:
    stance = field.fighters[who].stance
    adds = field.adds(who)
    used = usable(stance, "attack", adds)  # conditions may have left fewer adds than it was set for
    lines = [markup.bold(f"Attack {used.attack} · damage {adds - used.attack - used.defence} · defence {used.defence}")]
    if stance.auto:
        lines = [f"{markup.bold('Auto')} splits your adds afresh for each attack."]
    if adds > 0:
        lines.append(f"{counted(adds, 'add')}: at most {cap(adds)} on attack, and {cap(adds)} on defence.")
    else:
        lines.append("No adds to split.")
    lines += _late_lines(stance)
    if who in field.moves:
        lines.append("You have acted, so a change counts from the next turn.")
    return lines


def _target_lines(field: Field, who: int, markup: Markup) -> list[str]:
    targets = advice.reach(field, who)[1][:_TARGETS_SHOWN]
    if not targets or not _are_known(field, targets):
        return []
    chances = [_chance_line(field, advice.preview(field, who, target), markup) for target in targets]
    return [markup.bold("You hit · mean damage"), *chances]


def _threat_lines(field: Field, who: int, markup: Markup) -> list[str]:
    deed = advice.attack_deed(field, who)
    split = field.moves[who].split if who in field.moves else advice.standing_split(field, who, deed, None)
    faced = facings(field).get(who, [])
    if _are_known(field, faced):
        heading = "They hit you · mean damage"
        foes = {threat.other: _chance_line(field, threat, markup) for threat in advice.threats(field, who, split)}
    else:
        heading = "Facing you"
        foes = {foe: markup.name(field.fighters[foe].name) for foe in faced}
    is_guess = split.auto and who not in field.moves and not _are_known(field, [*faced, *advice.reach(field, who)[1]])
    defence = {} if is_guess else {foe: f"defence {points}" for foe, points in split.defence}
    lines = [facts(words, defence.get(foe, "")) for foe, words in foes.items()]
    if len(lines) > _THREATS_SHOWN:
        lines[_THREATS_SHOWN - 1 :] = and_more(len(lines) - _THREATS_SHOWN + 1)
    return [markup.bold(heading), *lines] if lines else []


def _are_known(field: Field, foes: list[int]) -> bool:
    return not any(is_hidden(field.fighters[foe].max_life) for foe in foes)


def _chance_line(field: Field, prospect: advice.Prospect, markup: Markup) -> str:
    return f"{markup.name(field.fighters[prospect.other].name)} · {percent(prospect.chance)} · {prospect.expected:.1f}"
