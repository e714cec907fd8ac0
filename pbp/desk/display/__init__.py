"""Boards, posts and states, laid out for a page."""
