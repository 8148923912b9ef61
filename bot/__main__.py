"""`python -m bot` is the `fracas` command."""

from bot.cli import main

raise SystemExit(main())
