"""Connecting to the server, and naming what goes wrong with it."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import asyncpg

from bot.errors import Problem
from bot.store.address import BAD_URL, name_of

DRIVER_ERRORS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
CONNECT_SECONDS = 10
_SETTINGS = """
    SET application_name = blackjack;
    SET synchronous_commit = on;
    SET default_transaction_isolation = 'read committed';
    -- A plan that was made for an empty table would go on scanning it, however it grows.
    SET enable_seqscan = off;
    SET jit = off;
    -- Frees the locks of a machine that has vanished.
    SET tcp_keepalives_idle = 10;
    SET tcp_keepalives_interval = 5;
    SET tcp_keepalives_count = 3"""
# PostgreSQL's text cannot hold NUL, so it is stored as this noncharacter and a 0.
_ESCAPE = "\uffff"


async def connect(url: str, settings: str = "", answer_seconds: float | None = None) -> asyncpg.Connection:
    """A statement that gets no answer within `answer_seconds` raises TimeoutError."""
    db = await asyncpg.connect(
        url,
        timeout=CONNECT_SECONDS,
        command_timeout=answer_seconds,
        statement_cache_size=500,
        max_cached_statement_lifetime=0,
    )
    try:
        await db.set_type_codec(
            "text", schema="pg_catalog", encoder=_encode, decoder=_decode, format="binary"
        )
        await db.execute(f"{_SETTINGS}; {settings}")
    except BaseException:
        db.terminate()
        raise
    return db


async def hang_up(db: asyncpg.Connection) -> None:
    """Never raises. The server rolls back whatever was not committed, and frees its locks."""
    with suppress(*DRIVER_ERRORS):
        if db.is_in_transaction():
            db.terminate()
        await db.close(timeout=1)


@asynccontextmanager
async def session(url: str) -> AsyncIterator[asyncpg.Connection]:
    """A connection for one task, such as a backup. Whatever goes wrong is raised as a `Problem`."""
    with _connection_errors(name_of(url)):
        db = await connect(url)
    try:
        yield db
    except DRIVER_ERRORS as error:
        raise Problem(f"Cannot use the database {name_of(url)}: {cause_of(error)}.") from None
    finally:
        await hang_up(db)


def cause_of(error: Exception) -> str:
    """The error's first line. The server's details are left out, since they may quote a row."""
    if isinstance(error, TimeoutError):
        return "it does not answer"
    return str(error).partition("\n")[0].rstrip(".")


@contextmanager
def _connection_errors(name: str) -> Iterator[None]:
    try:
        yield
    except asyncpg.InvalidPasswordError:
        raise Problem(f"{name} refused the user or the password. Check both in the URL.") from None
    except asyncpg.InvalidCatalogNameError:
        raise Problem(f"There is no database {name}. Create it, or correct its name in the URL.") from None
    except asyncpg.UndefinedObjectError as error:
        raise Problem(f"{name} refused an option: {cause_of(error)}. Take it out of the URL.") from None
    except asyncpg.ClientConfigurationError as error:
        raise Problem(f"Cannot connect to {name}: {cause_of(error)}.") from None
    except OSError as error:
        raise Problem(
            f"Cannot reach {name}: {cause_of(error)}. Check the host and the port, and that PostgreSQL runs."
        ) from None
    except DRIVER_ERRORS as error:
        raise Problem(f"Cannot connect to {name}: {cause_of(error)}.") from None
    except (ValueError, IndexError):
        raise Problem(BAD_URL) from None


def _encode(text: str) -> bytes:
    return text.replace(_ESCAPE, _ESCAPE + "1").replace("\0", _ESCAPE + "0").encode()


def _decode(data: bytes) -> str:
    return data.decode().replace(_ESCAPE + "0", "\0").replace(_ESCAPE + "1", _ESCAPE)
