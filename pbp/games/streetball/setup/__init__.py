"""What the GM writes or changes: options, sheets, overrides and rule cases."""
