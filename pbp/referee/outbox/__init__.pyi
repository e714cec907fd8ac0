from . import posting as posting
from .shown import chosen_draft as chosen_draft
from .shown import outdated_copy as outdated_copy
from .shown import shown_draft as shown_draft
from .unmarking import last_mark as last_mark
from .unmarking import take_back as take_back
