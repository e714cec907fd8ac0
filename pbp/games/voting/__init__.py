"""Votes in a thread, for any game that is decided by them and for `pbp votes`."""
