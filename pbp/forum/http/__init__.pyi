from .cache import Cache as Cache
from .credentials import Credentials as Credentials
from .credentials import SecretKind as SecretKind
from .credentials import is_in_environment as is_in_environment
from .credentials import load_credentials as load_credentials
from .credentials import save_secret as save_secret
from .gateway import Gateway as Gateway
