"""Saved characters: `/character`, their sheets, rolling them up and raising them."""
