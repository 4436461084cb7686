"""The subcommands of the scripted conflict."""
