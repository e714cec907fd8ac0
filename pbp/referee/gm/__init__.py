"""What the GM can do to a running game: rulings, and changes to its config."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
