"""Runs the bot on a host: settings, logs, health and the daily clean-up."""
