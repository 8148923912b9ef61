"""The `fracas` command. Whatever needs Discord or a database is imported late, so that `play` starts quickly."""

import argparse
import asyncio
import io
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from random import Random, SystemRandom

from bot.battle import log
from bot.battle.narrator import Narrator
from bot.battle.odds import BUDGET, converted, forecast
from bot.battle.scenarios import Scenario
from bot.games.tnt.combat import BOTH, COMBATS, restart_remarks, with_combat
from bot.host.play import load, play
from bot.storage.errors import SetupError
from bot.text.markup import TERMINAL
from bot.text.odds import conversion_lines
from bot.text.rolls import amount_lines, remark_lines, rolls_of
from rules.dice import Dice, RandomDice
from rules.errors import Refusal
from rules.notation.reading import Reading

BAD_INPUT = 2
_CERTIFICATE_ADVICE = (
    "On macOS, open Install Certificates.command in Python's folder under Applications. "
    "Elsewhere, install the ca-certificates package, and check the clock."
)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        code: int = options.command(options) or 0
    except (Refusal, SetupError) as error:
        print(f"fracas: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as in `fracas play ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fracas", description="A Discord bot that runs tabletop battles.")
    parser.add_argument("--version", action="version", version=f"fracas {version('fracas')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    made = {}
    for name, command, purpose in (
        ("run", _run, "connect to Discord"),
        ("demo", _demo, "try the bot in the browser, on a simulated Discord"),
        ("play", _play, "play a fight in the terminal"),
        ("odds", _odds, "give a fight's chances"),
        ("convert", _convert, "convert a T&T fight's printed MRs for its party"),
        ("doctor", _doctor, "check the settings and the database, and print the invite link"),
        ("backup", _backup, "copy the database, even while the bot runs"),
        ("prune", _prune, "delete old finished battles, and the data of servers that removed the bot"),
        ("copy", _copy, "copy the database into an empty one, as from SQLite to PostgreSQL"),
        ("upgrade", _upgrade, "bring the database up to this release, as a start would"),
        ("health", _health, "exit with 0 if the bot is connected and posting, and 1 if not"),
    ):
        made[name] = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        made[name].set_defaults(command=command)
    for name in ("play", "odds", "convert"):
        made[name].add_argument(
            "fight", metavar="FILE_OR_FIGHT", help="a scenario file, or '12 orcs vs 6 kobolds home'"
        )
        made[name].add_argument("--json", action="store_true", help="print JSON")
    for name in ("play", "odds"):
        made[name].add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
    for name in ("play", "convert"):
        made[name].add_argument("--combat", choices=COMBATS, help="the kind of T&T combat")
    made["odds"].add_argument("--combat", choices=(*COMBATS, BOTH), help="the kind of T&T combat, or both")
    made["odds"].add_argument("--seconds", type=float, default=BUDGET, help="the time budget (default: %(default)s)")
    made["run"].add_argument("--or-demo", action="store_true", help="with no token, start the demo")
    made["demo"].add_argument("--port", type=int, help="the port on this machine (default: any that is free)")
    made["demo"].add_argument("--no-browser", action="store_true", help="only print the address")
    made["backup"].add_argument("file", metavar="FILE", type=Path, help="a new file")
    made["prune"].add_argument("--finished", type=int, metavar="DAYS", help="battles that ended this long ago")
    made["prune"].add_argument("--left", type=int, metavar="DAYS", help="servers that removed the bot this long ago")
    made["prune"].add_argument("--dry-run", action="store_true", help="only say what would be deleted")
    made["copy"].add_argument("target", metavar="URL", help="like postgresql://user:password@host/fracas")
    made["upgrade"].add_argument("--no-backup", action="store_true", help="you have made a backup in another way")
    return parser


def _dice(seed: int | None) -> Dice:
    return RandomDice(SystemRandom() if seed is None else Random(seed))


def _load(source: str, dice: Dice) -> Scenario:
    """Rolls, remarks and notes go to standard error, which leaves JSON whole."""
    reading = Reading(dice)
    scenario = load(source, reading)
    for line in (*amount_lines(rolls_of(reading), TERMINAL), *remark_lines(reading, TERMINAL)):
        print(line, file=sys.stderr)
    return scenario


def _play(options: argparse.Namespace) -> None:
    dice = _dice(options.seed)
    scenario = _load(options.fight, dice)
    battle = with_combat(scenario.battle, options.combat)
    for remark in restart_remarks(scenario.battle, battle):
        print(remark, file=sys.stderr)
    scenario = replace(scenario, battle=battle)
    state, events = play(scenario, dice)
    if options.json:
        print(json.dumps(log.as_json(events, state), indent=2))
        return
    narrator = Narrator(TERMINAL)
    passages = [narrator.position(scenario.battle), *narrator.tell(events, state)]
    if not state.over:
        passages.append(narrator.position(state))
    print(log.as_text(passages, TERMINAL), end="")


def _odds(options: argparse.Namespace) -> None:
    battle = _load(options.fight, _dice(options.seed)).battle
    kinds = COMBATS if options.combat == BOTH else (options.combat,)
    odds = {kind: forecast(with_combat(battle, kind), TERMINAL, options.seconds, options.seed) for kind in kinds}
    if options.json:
        data = {kind: one.data for kind, one in odds.items()}
        print(json.dumps(data if options.combat == BOTH else data[options.combat], indent=2))
    else:
        print(log.as_text([one.passage for one in odds.values()], TERMINAL).strip())


def _convert(options: argparse.Namespace) -> None:
    conversion = converted(with_combat(_load(options.fight, _dice(None)).battle, options.combat))
    if options.json:
        print(json.dumps({"scale": conversion.scale, "mr": conversion.used, "printed": conversion.printed}, indent=2))
    else:
        print("\n".join(conversion_lines(conversion.scale, conversion.printed, conversion.used)))


def _run(options: argparse.Namespace) -> int | None:
    import aiohttp
    import discord

    from bot.host.config import read_settings
    from bot.host.process import serve, start_log, until_stopped

    settings = read_settings()
    if options.or_demo and not settings.token:
        print("There is no DISCORD_TOKEN in the environment or in .env, so this is the demo.")
        return main(["demo"])
    start_log(settings.log_level, settings.token)
    try:
        asyncio.run(until_stopped(serve(settings)))
    except aiohttp.ClientConnectorCertificateError as error:
        print(f"fracas: Could not check Discord's certificate: {error}. {_CERTIFICATE_ADVICE}", file=sys.stderr)
        return 1
    except (aiohttp.ClientError, OSError, discord.DiscordException) as error:
        print(f"fracas: Could not stay connected to Discord: {error}. Check the network.", file=sys.stderr)
        return 1
    return None


def _demo(options: argparse.Namespace) -> None:
    from bot.host.process import start_log, until_stopped

    try:
        from bot.host.demo import run_demo
    except ImportError:
        raise SetupError("The demo needs the demo extra. In the checkout: pip install '.[demo]'") from None
    start_log("WARNING")
    asyncio.run(until_stopped(run_demo(options.port, open_browser=not options.no_browser)))


def _doctor(_: argparse.Namespace) -> None:
    from bot.host.config import read_settings
    from bot.host.upkeep import examine

    asyncio.run(examine(read_settings(), print))


def _backup(options: argparse.Namespace) -> None:
    from bot.host.config import read_settings
    from bot.storage.backup import back_up
    from bot.storage.database import Database

    database = Database(read_settings().database_url)
    back_up(database, options.file)
    print(f"Backed {database} up to {options.file}.")


def _prune(options: argparse.Namespace) -> None:
    from bot.host.config import read_settings
    from bot.host.upkeep import prune

    url = read_settings().database_url
    print(asyncio.run(prune(url, finished=options.finished, left=options.left, dry_run=options.dry_run)))


def _copy(options: argparse.Namespace) -> None:
    from bot.host.config import read_settings
    from bot.host.upkeep import copy

    print(asyncio.run(copy(read_settings().database_url, options.target)))


def _upgrade(options: argparse.Namespace) -> None:
    from bot.host.config import read_settings
    from bot.host.upkeep import upgrade

    print(asyncio.run(upgrade(read_settings().database_url, backup=not options.no_backup)))


def _health(_: argparse.Namespace) -> int:
    from bot.host.config import read_settings
    from bot.host.process import trouble

    found = trouble(read_settings())
    print(found or "Connected.")
    return 1 if found else 0
