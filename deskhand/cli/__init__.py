"""The command line. `app` only parses; the work is imported when a command needs it."""
