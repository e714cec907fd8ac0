from .copied_posts import uncertain_authors as uncertain_authors
from .hints import ReadingHints as ReadingHints
