"""Holding a post's readable text to its proof: the figures as drafted, and the turn's true account."""
