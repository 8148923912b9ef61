"""Tunnels & Trolls, as the application uses it."""
