"""A T&T battle in words."""
