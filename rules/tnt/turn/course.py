"""The course of a turn: acting, closing, and the end of the battle."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules import limits, names
from rules.dice import CountedDice, Dice, Faces, ScriptedDice
from rules.errors import Illegal, Invalid, Refusal
from rules.tnt import events
from rules.tnt.actions import Fight, Order, PlayScript
from rules.tnt.effects.applying import drive_off, end_turn
from rules.tnt.effects.casting import effect_of
from rules.tnt.effects.conditions import is_held
from rules.tnt.field import Field
from rules.tnt.model import Move, Split
from rules.tnt.tactics.standing_orders import can_fight, character_move, monster_move
from rules.tnt.turn import melee, waiting
from rules.tnt.turn.engagement import facings, spread
from rules.tnt.turn.orders import lock
from rules.tnt.turn.resolving import engage, resolve
from rules.tnt.turn.splits import ATTACKING

STALEMATE = 100  # turns in a row that leave nobody worse off than before


def act(field: Field, order: Order, dice: Dice) -> None:
    """Roll it now, unless its target is a character, whose defence may still be coming."""
    move = lock(field, order)
    move = field.moves[move.who] = replace(move, due=_must_wait(field, move))
    waiting.take_proposal(field, move)
    engage(field, move)
    if move.due:
        target = "" if move.target is None else field.fighters[move.target].name
        who = field.fighters[move.who].name
        field.events.append(events.Declared(who=who, deed=move.deed, target=target, say=move.say, what=move.item))
    else:
        resolve(field, move, dice)


def fight(field: Field, action: Fight, dice: Dice) -> None:
    """One who finds that the others' shots have left it no target does nothing yet."""
    for place, name in enumerate(action.who):
        if place == 0 or can_fight(field, field.find(name)):
            act(field, Order(name, "attack", say="" if place else action.say), dice)


def close(field: Field, dice: Dice) -> None:
    """Owed rolls are made, and those who have not acted follow their standing orders; then the rest is rolled.

    A stunt that still has no level lapses, and its character holds. Rulings that are still due lapse too.
    """
    check_both_sides(field)
    waiting.lapse_overtaken(field)
    waiting.lapse_rulings(field, "turn_closed")
    if field.calls:
        waiting.answer_the_rest(field, dice)
        waiting.lapse_overtaken(field)
        spread(field)
    runners = _runners(field)
    for who in runners:
        _send_pursuer(field, who)
    faced = facings(field)
    for who in field.awaited():
        proposed = who in field.proposals
        if proposed:
            waiting.lapse_stunt(field, who, "turn_closed")
        move = character_move(field, who, faced.get(who, []), hold=proposed)
        if _must_wait(field, move):
            move = replace(move, due=True)
        field.moves[who] = move
        engage(field, move)
        if not move.due:
            resolve(field, move, dice)
    faced = facings(field)
    for who, fighter in enumerate(field.fighters):
        if not field.acts(who) or fighter.side in (field.fleeing, field.surprised):
            continue
        locked = field.moves.get(who)
        if is_held(field.fighters[who]) and (locked is None or locked.due):
            field.events.append(events.Stayed(fighter.name))
        elif locked is None and fighter.monster:
            if blow := monster_move(field, who, faced.get(who, []), dice):
                engage(field, blow)
                resolve(field, blow, dice)
        elif locked and locked.due:
            resolve(field, locked, dice)
        field.struck.add(who)
    if runners and field.fleeing is None:
        _let_go(field, runners)
    _next_turn(field, dice)


def close_by_hand(field: Field, faces: Faces, dice: Dice) -> None:
    """Close the turn on real dice, which must be just as many as it takes."""
    hand = ScriptedDice(faces, dice)
    first = len(field.events)
    advice = "Give each saving roll and then its damage dice if it hits, in the order of the card, like 5 6 4 3 2."
    if field.house.standard_combat:
        advice = (
            "Give the weapon's dice of each who has yet to roll, characters and then monsters, in the order of the "
            "card, like 5 6 4 3 2. A shot or a spell takes its saving roll first."
        )
    try:
        close(field, hand)
    except Invalid as error:
        raise Invalid(f"{error} {advice}") from None
    if hand.left:
        raise Invalid(f"Too many dice: {len(hand.left)} left over. {advice}")
    field.events[first:] = [
        replace(event, by_hand=True) if isinstance(event, events.SaveRolled | events.TotalsCompared) else event
        for event in field.events[first:]
    ]


def play_script(field: Field, script: PlayScript, dice: Dice) -> None:
    check_both_sides(field)
    if field.moves:
        raise Illegal("A script plays a whole turn, and this one has begun.")
    waiting.lapse_all(field, "replaced")
    if script.flee is not None:
        call_flight(field, script.flee)
    for number, order in enumerate(script.orders, 1):
        try:
            move = lock(field, order, scripted=True)
        except Refusal as error:
            raise type(error)(f"order {number} ({order.who}): {error}") from None
        field.moves[move.who] = replace(move, due=True)  # until its place in the script comes
    for move in field.moves.values():
        shots = (field.moves.get(foe) for foe, _ in move.split.defence)
        if sum(1 for shot in shots if shot and shot.deed == "shoot" and shot.target == move.who) > 1:
            raise Illegal(f"{field.fighters[move.who].name} can defend against only one missile a turn.")
    for move in field.moves.values():
        if is_held(field.fighters[move.who]):
            field.events.append(events.Stayed(field.fighters[move.who].name))
        elif not field.fighters[move.who].gone:
            field.struck.add(move.who)
            engage(field, move)
            resolve(field, move, dice)
    if field.fleeing is None:
        _let_go(field, _runners(field))
    _next_turn(field, dice)


def turns(field: Field, dice: Dice) -> Iterator[None]:
    """Close turn after turn on standing orders, pausing after each, until the battle is over."""
    quiet = 0
    lowest = _life_and_armor(field)
    while not field.stopped:
        close(field, dice)
        after = _life_and_armor(field)
        quiet = 0 if after < lowest else quiet + 1  # regeneration can undo every wound for ever
        lowest = min(lowest, after)
        if quiet == STALEMATE and not field.stopped:
            field.stopped = "stalemate"
        yield


def fight_to_end(field: Field, dice: Dice) -> None:
    """Past the limit on turns, on rolls or on dice, the battle is left running."""
    counted = CountedDice(dice)
    rolls_a_turn = len(field.fighters) if field.house.standard_combat else 0  # which one event holds
    for closed, _ in enumerate(islice(turns(field, counted), limits.TURNS), 1):
        if len(field.events) + closed * rolls_a_turn > limits.ROLLS or counted.rolled > limits.DICE_IN_A_FIGHT:
            return


def call_flight(field: Field, typed: str) -> None:
    """The held cannot flee, and neither can a side that is surprised.

    In standard combat there will be no totals, so whoever has rolled for the melee is free to pursue.
    """
    check_both_sides(field)
    if field.fleeing is not None:
        raise Illegal(f"Flight is already called for {field.sides[field.fleeing]}. Close the turn with /battle round.")
    side = field.find_side(typed)
    held = tuple(field.fighters[who].name for who in _unable_to_flee(field, side))
    if held and len(held) == len(field.standing(side)):
        why = "surprised" if side == field.surprised else "held"
        raise Illegal(
            f"{names.listed(held)} cannot flee while {why}. "
            f"Call it next turn, or try /battle flee side: {field.sides[side]} how: surrender."
        )
    field.fleeing = side
    for who, effort in field.efforts.items():
        if not effort.direct:
            field.moves.pop(who, None)
    field.efforts = {}
    spread(field)
    field.events.append(events.FlightCalled(field.sides[side], held=held))


def surrender(field: Field, typed: str) -> None:
    """The other side wins at once. Whatever the turn has yet to roll is never rolled."""
    check_both_sides(field)
    side = field.find_side(typed)
    if not (field.standing(0) and field.standing(1)):
        raise Illegal("One side has nobody standing, so there can be no surrender. Close the turn with /battle round.")
    field.fleeing = None
    field.victor = 1 - side
    field.stopped = "surrendered"


def should_flee(field: Field, side: int) -> bool:
    """Whether half the side, or more, is down while some still stand."""
    number = sum(1 for fighter in field.fighters if fighter.side == side and (fighter.fled or not fighter.gone))
    return field.fleeing is None and 0 < 2 * len(field.standing(side)) <= number


def judge(field: Field) -> None:
    """End the battle if either side no longer holds the field."""
    holds = [bool(field.standing(side)) and side != field.fleeing for side in (0, 1)]
    if not any(holds):
        field.stopped = "draw"
    elif not all(holds):
        field.victor = holds.index(True)
        field.stopped = "won" if field.fleeing is None else "fled"


def empty_side(field: Field) -> int | None:
    """A side that nobody has joined yet."""
    return next((side for side in (0, 1) if all(f.side != side and not f.turned for f in field.fighters)), None)


def check_both_sides(field: Field) -> None:
    if (side := empty_side(field)) is not None:
        raise Illegal(f"Nobody fights for {field.sides[side]} yet. Players can tap Join, or use /battle join.")


def _unable_to_flee(field: Field, side: int) -> list[int]:
    return [who for who in field.standing(side) if not field.can_move(who)]


def _leave_the_held_behind(field: Field) -> None:
    """If a side in flight has some who are held, the others get away, and the battle goes on without them."""
    if field.fleeing is None or not _unable_to_flee(field, field.fleeing):
        return
    _get_away(field, [who for who in field.standing(field.fleeing) if field.can_move(who)])
    field.fleeing = None


def _runners(field: Field) -> list[int]:
    """Those who are fleeing alone."""
    return [who for who, move in field.moves.items() if move.deed == "flee" and field.runs(who)]


def _send_pursuer(field: Field, runner: int) -> None:
    """In standard combat, the monster that pursues one who runs has no part in the melee."""
    pursuer = field.moves[runner].target
    if pursuer is not None and pursuer not in field.moves:
        split = Split(damage=field.adds(pursuer))
        field.moves[pursuer] = Move(pursuer, "pursue", runner, split, field.melee_weapon(pursuer), due=True)


def _let_go(field: Field, runners: list[int]) -> None:
    """Those who still stand and can move get away. If they were the last of their side, it has fled."""
    runners = [who for who in runners if field.runs(who) and field.fighters[who].stands]
    _get_away(field, runners)
    for side in {field.fighters[who].side for who in runners}:
        if not field.standing(side):
            field.fleeing = side


def _get_away(field: Field, runners: list[int]) -> None:
    if escaped := tuple(drive_off(field, who) for who in runners):
        field.events.append(events.Affected(who=None, secret=False, cause="close", what="", results=escaped))


def _must_wait(field: Field, move: Move) -> bool:
    """A monster's action waits for the close, and so does an attack on a character. Help never waits.

    Standard combat has no defence, so there an attack on a character need not wait.
    """
    if field.fighters[move.who].monster:
        return move.deed not in ("hold", "stunt")
    if move.target is None or field.fighters[move.target].monster or field.house.standard_combat:
        return False
    effect = effect_of(move) if move.deed == "cast" else None
    return effect.does("damage") if effect else move.deed in ATTACKING


def _closing(field: Field) -> events.TurnClosed:
    present = [(fighter, began) for fighter, began in zip(field.fighters, field.began, strict=True) if not fighter.gone]
    roster = tuple(
        events.FighterState(f.name, f.monster, f.life, f.max_life, f.armor, f.reserved, f.conditions)
        for f, _ in present
    )
    fell = tuple(fighter.name for fighter, began in present if fighter.life <= 0 < began)
    before, after = [0, 0], [0, 0]
    for fighter, began in present:
        before[fighter.side] += max(0, began)
        after[fighter.side] += max(0, fighter.life)
    return events.TurnClosed(
        turn=field.turn, roster=roster, fell=fell, strength_before=(before[0], before[1]), strength=(after[0], after[1])
    )


def _next_turn(field: Field, dice: Dice) -> None:
    if field.surprised is not None:
        field.events.append(events.Surprised(field.sides[field.surprised]))
    if field.house.standard_combat and field.fleeing is None:
        melee.compare_totals(field, dice)
    _leave_the_held_behind(field)
    end_turn(field, dice)
    field.struck = set()
    field.surprised = None
    if not field.silent:
        field.events.append(_closing(field))
    judge(field)
    field.turn += 1
    field.began = [fighter.life for fighter in field.fighters]
    field.moves = {}
    field.efforts = {}
    field.rulings = []  # only a script leaves any, and it has no GM to wait for
    if field.apart == 1:
        field.aims = {}
    field.apart = max(0, field.apart - 1)
    field.assigned = {}
    spread(field)


def _life_and_armor(field: Field) -> int:
    return sum(fighter.life + fighter.armor for fighter in field.fighters)
