"""Posts and messages into the record, from the forum or from the GM's pastes."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
