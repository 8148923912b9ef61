"""The `Game` that the application plays, and its two subclasses, each in a folder of its own."""
