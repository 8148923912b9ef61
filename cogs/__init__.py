"""Discord: slash commands, buttons, posts, pictures and timers."""
