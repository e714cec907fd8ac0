from .credentials import load_credentials as load_credentials
from .credentials import save_secret as save_secret
from .gateway import Gateway as Gateway
