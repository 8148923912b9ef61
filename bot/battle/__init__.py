"""Running battles: who may do what, the clock, undo, and the transaction around each action."""
