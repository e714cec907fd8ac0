from .hints import ReadingHints as ReadingHints
