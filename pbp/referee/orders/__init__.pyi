from .accounts import Accounts as Accounts
from .readings import Content as Content
from .readings import ReadPost as ReadPost
from .readings import read_posts as read_posts
