"""Where a database is: the path of an SQLite file, or the URL of a PostgreSQL database."""

import re
from pathlib import Path

from bot.errors import Problem

Address = Path | str

BAD_URL = (
    "The database's URL cannot be read. Write it as postgresql://user:password@host:5432/name?a=1&b=2. "
    "In the password or an option's value, write @ as %40, / as %2F, ? as %3F, = as %3D, & as %26 "
    "and % as %25."
)

_HOST = r"(\[[^\]@/?]+\]|[^\[\]@/?:,]*)(:[0-9]{0,5})?"
# The only @ allowed is the one before the host. With any other, a piece of the password could pass for the
# host or the database's name, and be shown. This cannot use libpq, which is an optional extra.
_URL = re.compile(rf"(?P<scheme>\w+://)([^@/?]*@)?(?P<place>{_HOST}(,{_HOST})*(/[^@?]*)?)(\?[^@]*)?")


def name_of(database: Address) -> str:
    """The database as messages name it. Never show a URL itself: it may hold the password."""
    if isinstance(database, Path):
        return str(database)
    url = _URL.fullmatch(database)
    if not url or not database.isprintable():
        raise Problem(BAD_URL)
    return url["scheme"] + url["place"]
