from .characters import bare as bare
from .characters import folded as folded
from .characters import visible as visible
from .markup import live_words as live_words
