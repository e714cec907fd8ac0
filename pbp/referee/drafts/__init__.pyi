from .lost_posts import posts_of as posts_of
from .summaries import last_word as last_word
