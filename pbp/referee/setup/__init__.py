"""What the GM decides: the config, the schedule, and what stands where in a game's folder."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
