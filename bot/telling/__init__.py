"""Battles in words, for Discord, the log and the terminal alike. Nothing here computes a rule."""
