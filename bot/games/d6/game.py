"""The d6 system's adapter."""

from bot.games.d6 import campaign, characters, controls, flow, log, odds, requests, scenario, seats, text, views
from bot.games.protocol import Display, Files, HouseRule, System, Turns, Types
from rules.d6 import actions, engine, events
from rules.d6.model import Battle

D6 = System[Battle, actions.Action, events.Event, views.View](
    title="d6",
    types=Types(state=Battle, action=actions.Action, event=events.Event, ending=events.Ended),
    files=Files(
        spellings=("d6",),
        read_battle=scenario.read_battle,
        write_battle=scenario.battle_data,
        read_round=scenario.read_round,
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
    position=text.position,
    tell=text.tell,
    commands="/battle round or /choose",
    display=Display(
        opening=text.opening,
        secrets=text.secrets,
        aftermath=text.aftermath,
        summary=scenario.summary,
    ),
    controls=controls.controls,
    figures=controls.figures,
    roster=seats.roster,
    editable_stats=requests.EDITABLE_STATS,
    targets=requests.targets,
    is_slow=flow.is_slow,
    log_data=log.data,
    chart=log.chart,
    house_rules=(HouseRule("morale", "d6 morale", default=False),),
    with_house_rules=scenario.with_house_rules,
    turns=Turns(
        join_form="hero-form", check_player=seats.check_player, is_move=flow.is_move, closes_round=flow.closes_round
    ),
    characters=characters,
    campaign=campaign,
    scaling=odds,
    odds=odds.forecast,
)
