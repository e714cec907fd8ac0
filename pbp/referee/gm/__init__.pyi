from . import config_editing as config_editing
from . import rulings as rulings
from .config_editing import log_in as log_in
from .config_editing import replace_account as replace_account
from .rulings import close_now as close_now
from .rulings import correct as correct
from .rulings import hand_over as hand_over
from .rulings import set_prose as set_prose
