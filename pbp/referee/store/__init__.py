"""What a game remembers: the append-only record, and the turns that it adds up to."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
