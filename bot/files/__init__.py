"""The YAML files that Fracas reads and writes: scenarios, sheets and the bestiary."""
