from . import posting as posting
from .posting import shown_draft as shown_draft
