"""A T&T battle in a scenario file."""
