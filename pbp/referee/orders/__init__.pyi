from .accounts import Accounts as Accounts
from .counting import tally as tally
from .dice_requests import RequestLine as RequestLine
from .dice_requests import request_lines as request_lines
from .readings import Content as Content
from .readings import ReadPost as ReadPost
from .readings import read_posts as read_posts
