"""The d6 system, as the application uses it."""
