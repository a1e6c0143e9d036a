import gc

from hypothesis import settings

from kibitz.games import register

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")

register("higher")

gc.set_threshold(50_000)  # Numba makes so many objects that collecting slows its compiling by a tenth.
