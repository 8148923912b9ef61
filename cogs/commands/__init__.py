"""Slash commands, each beside the buttons that do the same. Discord shows a command's docstring to users."""
