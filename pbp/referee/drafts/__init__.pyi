from .lost_posts import lost_parts as lost_parts
from .lost_posts import posts_of as posts_of
from .private_posts import told_in_private as told_in_private
from .summaries import last_word as last_word
