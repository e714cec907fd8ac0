from .interim import interim_context as interim_context
from .lost_posts import lost_parts as lost_parts
from .lost_posts import posts_of as posts_of
from .private_posts import told_in_private as told_in_private
from .secret_rolls import still_sealed as still_sealed
from .secret_rolls import to_open as to_open
from .summaries import last_word as last_word
