from .progress import advance as advance
from .progress import current_slots as current_slots
