from .reader import read_post as read_post
from .rules import Rules as Rules
