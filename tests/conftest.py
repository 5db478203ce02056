import os

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# As the bot does. On a busy machine, more threads make the odds many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
