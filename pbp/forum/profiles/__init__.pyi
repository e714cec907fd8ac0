from .reading_profile import Profile as Profile
from .reading_profile import Profiles as Profiles
