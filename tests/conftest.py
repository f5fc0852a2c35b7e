import os

from hypothesis import HealthCheck, settings

# Hundreds of tests start the command, which would otherwise compile the package anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
