from .clipboard import from_clipboard as from_clipboard
from .saved import read_saved as read_saved
from .saved import write_post as write_post
