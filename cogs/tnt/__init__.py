"""The commands, buttons and panels of T&T alone."""
