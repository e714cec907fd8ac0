from .saved import read_saved as read_saved
from .saved import write_post as write_post
