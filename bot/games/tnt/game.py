"""The T&T system's adapter."""

from bot.games.combat import STANDARD_COMBAT
from bot.games.protocol import Display, Files, HouseRule, System, Turns, Types
from bot.games.tnt import campaign, characters, controls, flow, log, odds, powers, saving_rolls, seats, views
from bot.games.tnt.files import scenario, script
from bot.games.tnt.requests import shared as requests
from bot.games.tnt.requests.gm import EDITABLE_STATS
from bot.games.tnt.text import battlefield, position
from bot.games.tnt.text import events as event_text
from bot.games.tnt.text import position as position_text
from rules.tnt import actions, engine, events
from rules.tnt.model import Battle, HouseRules

_DEFAULTS = HouseRules()

TNT = System[Battle, actions.Action, events.Event, Battle](
    title="T&T",
    types=Types(state=Battle, action=actions.Action, event=events.Event, ending=events.Ended),
    files=Files(
        spellings=("tnt", "tt", "tunnelsntrolls"),
        read_battle=scenario.read_battle,
        write_battle=scenario.battle_data,
        read_round=script.read_round,
        recognises=scenario.recognises,
        for_players=scenario.for_players,
    ),
    apply=engine.apply,
    resolve=requests.resolve,
    status=flow.status,
    fight_to_end=actions.FightToEnd(),
    end=actions.End(),
    view=views.view,
    player_event=views.player_event,
    position=position_text.position,
    tell=event_text.tell,
    commands="/attack or /battle round",
    display=Display(
        glance=position.glance,
        secrets=position_text.secrets,
        aftermath=event_text.aftermath,
        summary=scenario.summary,
        battlefield=battlefield.field,
    ),
    controls=controls.controls,
    figures=controls.figures,
    roster=seats.roster,
    editable_stats=EDITABLE_STATS,
    targets=lambda state, request: seats.several(state, request.who),
    is_slow=flow.is_slow,
    log_data=log.data,
    chart=log.chart,
    house_rules=(
        HouseRule("armor_wear", "Armour wear", _DEFAULTS.armor_wear),
        HouseRule("spite", "Spite", _DEFAULTS.spite),
        HouseRule("half_shield", "Half shield in flight", _DEFAULTS.half_shield),
        HouseRule("three_quarter_ca", "Monsters' CA is ¾ of MR", _DEFAULTS.three_quarter_ca),
        HouseRule("monsters_lose_dice", "Wounded monsters lose dice", _DEFAULTS.monsters_lose_dice),
        HouseRule("type_limits", "Limits on Citizens' and Wizards' adds", _DEFAULTS.type_limits),
        HouseRule(STANDARD_COMBAT, "Standard combat, in place of saving rolls", _DEFAULTS.standard_combat),
    ),
    with_house_rules=scenario.with_house_rules,
    turns=Turns(
        join_form="join-form", check_player=seats.check_player, is_move=flow.is_move, closes_round=flow.closes_round
    ),
    characters=characters,
    campaign=campaign,
    saving_rolls=saving_rolls,
    powers=powers,
    scaling=odds,
    odds=odds.forecast,
)
