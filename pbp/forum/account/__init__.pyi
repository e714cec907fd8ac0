from .inbox import Envelope as Envelope
from .outcomes import HeldForModeration as HeldForModeration
from .outcomes import NotPosted as NotPosted
