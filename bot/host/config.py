"""The host's settings, from the environment or `.env`. docs/hosting.md lists them."""

import base64
import os
import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal

from dotenv.parser import parse_stream
from pydantic import BaseModel, BeforeValidator, Field, NonNegativeInt, ValidationError

from bot.jobs import Workers
from bot.storage.claim import Shards
from bot.storage.database import read_url
from bot.storage.errors import SetupError

DEFAULT_DATABASE = "sqlite:///fracas.db"
WHERE_TOKEN = "Copy it from the Bot page of Discord's developer portal into .env, like DISCORD_TOKEN=..."
_SHARDS = "SHARD_COUNT must be 1 or more, and SHARD_IDS under it, like SHARD_COUNT=4 SHARD_IDS=0,1."
_ADVICE = {
    "LOG_LEVEL": "LOG_LEVEL must be one of DEBUG, INFO, WARNING, ERROR, like LOG_LEVEL=INFO.",
    "SHARD_COUNT": _SHARDS,
    "SHARD_IDS": _SHARDS,
    "WORKERS": "WORKERS must be a whole number from 1 to 4, like WORKERS=1.",
    "WORKER_MEMORY_MB": "WORKER_MEMORY_MB must be a whole number from 256 to 65536, like WORKER_MEMORY_MB=256.",
}

Token = Annotated[str, BeforeValidator(lambda text: text.removeprefix("Bot "))]
LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)]
Numbers = Annotated[frozenset[NonNegativeInt], BeforeValidator(lambda text: text.replace(",", " ").split())]


class Settings(BaseModel, frozen=True, alias_generator=str.upper):
    """Each field is read from its name in capitals, unless it has an alias."""

    token: Token = Field(default="", alias="DISCORD_TOKEN", repr=False)
    database_url: str = Field(default=DEFAULT_DATABASE, repr=False)
    log_level: LogLevel = "INFO"
    run_dir: Path | None = None  # for the heartbeat, and the time of the last login
    shard_count: int = Field(default=1, ge=1, le=99_999)
    shard_ids: Numbers = frozenset()
    worker_count: int = Field(default=Workers().count, alias="WORKERS", ge=1, le=4)
    # The least is enough for any one round, and to draw its post.
    worker_memory_mb: int = Field(default=Workers().megabytes, ge=256, le=65_536)

    @property
    def shards(self) -> Shards:
        return Shards(self.shard_count, tuple(sorted(self.shard_ids)) or None)

    @property
    def workers(self) -> Workers:
        return Workers(self.worker_count, self.worker_memory_mb)

    def application_id(self) -> int:
        """A bot's token opens with its id, so the token's shape can be checked without asking Discord."""
        if not self.token:
            raise SetupError(f"DISCORD_TOKEN is not set. {WHERE_TOKEN} To try Fracas without one: fracas demo")
        found = re.fullmatch(r"([\w-]+)\.[\w-]+\.[\w-]+", self.token, re.ASCII)
        try:
            return int(base64.urlsafe_b64decode(f"{found[1] if found else ''}=="))
        except ValueError:
            raise SetupError(
                f"DISCORD_TOKEN is not a bot's token, which has three parts with dots between. {WHERE_TOKEN}"
            ) from None


def read_settings() -> Settings:
    """The environment wins over a `.env` file in the working folder. A blank setting takes its default."""
    given = _dotenv(Path(".env")) | dict(os.environ)
    filled = {name: text.strip() for name, text in given.items() if text and not text.isspace()}
    try:
        settings = Settings.model_validate(filled)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise SetupError(_ADVICE.get(name, f"I cannot read {name}. Type it again.")) from None
    if any(shard >= settings.shard_count for shard in settings.shard_ids):
        raise SetupError(_SHARDS)
    if settings.shard_ids and read_url(settings.database_url).get_backend_name() == "sqlite":
        raise SetupError("SHARD_IDS is for several processes, which need PostgreSQL. Set DATABASE_URL, or unset it.")
    return settings


def _dotenv(path: Path) -> dict[str, str | None]:
    """A line that cannot be read is refused, or a mistyped DATABASE_URL would start the bot on an empty database."""
    try:
        lines = list(parse_stream(StringIO(path.read_text("utf-8-sig")))) if path.is_file() else []
    except (OSError, UnicodeError):
        raise SetupError(f"Cannot read {path}. Check its permissions, and save it as UTF-8 text.") from None
    for line in lines:
        if line.error or (line.key and not re.fullmatch(r"[\w.-]+", line.key)):
            text = line.original.string  # with the blank lines before it. It may hold a secret, so it is not shown
            number = line.original.line + text.count("\n") - text.lstrip().count("\n")
            raise SetupError(f"Cannot read line {number} of {path}. Give one setting a line, like LOG_LEVEL=INFO.")
    return {line.key.upper(): line.value for line in lines if line.key}
