"""What every running battle has: joining it, its rounds, its reports, its settings and the GM's changes."""
