from .clipboard import clipping_with_posts as clipping_with_posts
from .saved import read_saved as read_saved
from .saved import write_post as write_post
