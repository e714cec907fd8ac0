from .characters import bare as bare
from .characters import folded as folded
from .characters import visible as visible
from .markup import highlighted as highlighted
from .markup import live_words as live_words
from .markup import set_aside as set_aside
