"""The database: its tables, its stored JSON, its migrations and its backups."""
