import os

from hypothesis import settings

# The terminal follows the locale, and this variable outranks the others. Subprocesses inherit it.
os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
