"""What only PostgreSQL needs. Import it only for a URL, since its driver is an extra."""

from importlib.util import find_spec

from bot.errors import Problem

if not find_spec("psycopg"):
    raise Problem('PostgreSQL needs psycopg. In the project\'s folder, run: pip install ".[postgres]"')
