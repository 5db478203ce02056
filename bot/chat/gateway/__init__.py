"""Logging in, shards, registering the commands, and health."""
