"""One adapter for each game system. Nothing outside these folders knows which system a battle has."""
