"""Where a database is: the path of an SQLite file, or the URL of a PostgreSQL database."""

from pathlib import Path
from urllib.parse import urlsplit

from bot.errors import Problem

Address = Path | str

BAD_URL = (
    "The database's URL cannot be read. Write it as postgresql://user:password@host:5432/name. "
    "In the password, write @ as %40, / as %2F, ? as %3F, # as %23, [ as %5B, ] as %5D and % as %25."
)


def name_of(database: Address) -> str:
    """The database as messages name it. Never show a URL itself: it may hold the password."""
    if isinstance(database, Path):
        return str(database)
    try:
        url = urlsplit(database)
        hosts = url.netloc.partition("@")[2] or url.netloc
        for host in hosts.split(","):
            _ = urlsplit(f"//{host}").port
    except ValueError:
        raise Problem(BAD_URL) from None
    # A password with one of these in it would be read, and shown, as part of the host or the name.
    if "@" in hosts + url.path + url.query or "#" in database:
        raise Problem(BAD_URL)
    return f"{url.scheme}://{hosts}{url.path}"
