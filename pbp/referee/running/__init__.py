"""A game's folder: making it, opening it, running it on schedule, backing it up."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
