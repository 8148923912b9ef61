"""The application: settings, command line, battle service and storage."""
