"""Everything between Discord and the rules: running battles, storing them, and the `fracas` command."""
