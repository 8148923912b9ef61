"""What users ask of a T&T battle, turned into its actions."""
