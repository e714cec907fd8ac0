"""What changes no game: the demo, rule cases, and trying out a post or a page."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
