"""From recorded posts and rulings to one order, or one question, for each actor."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
