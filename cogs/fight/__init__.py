"""Starting a fight, and weighing one: `/fight`, the next fight, saved encounters and odds."""
