"""The subcommands of `/party`, beside their buttons."""
