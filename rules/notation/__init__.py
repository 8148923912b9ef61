"""The notation that people type and paste. Any text gives a reading or a `Refusal`, never a guess."""
