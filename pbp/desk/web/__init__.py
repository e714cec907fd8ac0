"""The way of a request: the guard, the language, forms, and the frame of a game's pages."""
