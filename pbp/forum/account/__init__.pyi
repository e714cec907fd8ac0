from .discourse_key import KeyRequest as KeyRequest
from .discourse_session import is_topic as is_topic
from .inbox import Envelope as Envelope
from .inbox import InboxFull as InboxFull
from .outcomes import HeldForModeration as HeldForModeration
from .outcomes import NotPosted as NotPosted
