from .checker.page import checker_of as checker_of
from .checker.page import checker_page as checker_page
from .sealed_turns import orders_played as orders_played
from .thread_check import verify as verify
