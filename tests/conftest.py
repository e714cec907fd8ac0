import os

from hypothesis import settings

from tests.scheduler.stand_ins import stand_in_folder, system  # noqa: F401

# The terminal follows the locale, and this variable outranks the others. Subprocesses inherit it.
os.environ["LANGUAGE"] = "en"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
