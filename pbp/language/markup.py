"""`live_words` under its former name."""

from pbp.language.text import live_words as live_words
