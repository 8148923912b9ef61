"""The `fracas` command: its options, and the function of `bot.host` that each command calls with them."""

import argparse
import asyncio
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name

from bot.battle.odds import BUDGET
from bot.games.tnt.combat import BOTH, COMBATS
from bot.storage.errors import SetupError
from rules.errors import Refusal

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(_parser().parse_args(arguments))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)
    try:
        command = resolve_name(options.pop("command"))  # imported only now, so that `play` starts quickly
        result = command(**options)
        code: int | None = asyncio.run(result) if asyncio.iscoroutine(result) else result
    except (Refusal, SetupError) as error:
        print(f"fracas: {error}", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:  # as in `fracas play ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return code or 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fracas", description="A Discord bot that runs tabletop battles.")
    parser.add_argument("--version", action="version", version=f"fracas {version('fracas')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    made = {}
    for name, command, purpose in (
        ("run", "process:run", "connect to Discord"),
        ("demo", "process:demo", "try the bot in the browser, on a simulated Discord"),
        ("play", "play:print_fight", "play a fight in the terminal"),
        ("odds", "play:print_odds", "give a fight's chances"),
        ("convert", "play:print_conversion", "convert a T&T fight's printed MRs for its party"),
        ("doctor", "upkeep:doctor", "check the settings and the database, and print the invite link"),
        ("backup", "upkeep:backup", "copy the database, even while the bot runs"),
        ("prune", "upkeep:prune", "delete old finished battles, and the data of servers that removed the bot"),
        ("copy", "upkeep:copy", "copy the database into an empty one, as from SQLite to PostgreSQL"),
        ("upgrade", "upkeep:upgrade", "bring the database up to this release, as a start would"),
        ("health", "process:health", "exit with 0 if the bot is connected and posting, and 1 if not"),
    ):
        made[name] = commands.add_parser(name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}.")
        made[name].set_defaults(command=f"bot.host.{command}")
    for name in ("play", "odds", "convert"):
        made[name].add_argument(
            "fight", metavar="FILE_OR_FIGHT", help="a scenario file, or '12 orcs vs 6 kobolds home'"
        )
        made[name].add_argument("--json", dest="as_json", action="store_true", help="print JSON")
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
    made["copy"].add_argument("target_url", metavar="URL", help="like postgresql://user:password@host/fracas")
    made["upgrade"].add_argument("--no-backup", action="store_true", help="you have made a backup in another way")
    return parser
