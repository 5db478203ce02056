"""Reads a database's URL as providers write it. libpq would refuse every option that is not its own."""

import os
import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import psycopg
from psycopg.conninfo import conninfo_to_dict

from bot.errors import Problem
from bot.store.address import BAD_URL, name_of

_LIBPQ = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
_OTHER_NAMES = {"database": "dbname", "schema": "search_path"}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # Weakest first.
# How other drivers ask for TLS, and the least `sslmode` that honours each.
_OTHER_MODES = {
    ("ssl", "false"): "disable",
    ("ssl", "true"): "require",
    ("sslaccept", "accept_invalid_certs"): "disable",
    ("sslaccept", "strict"): "verify-full",
}
_SECURITY = re.compile("ssl|tls|cert|encrypt|secur|verify|auth|binding", re.IGNORECASE)


class Url(NamedTuple):
    """A URL's parts."""

    libpq: dict[str, str]
    others: dict[str, str]  # Settings of the server's, such as `search_path`, and other programs' options.


def read_url(url: str) -> Url:
    """Raises a `Problem` if the URL is malformed, or asks for security that cannot be had."""
    name = name_of(url)
    try:
        options = _options(url)
    except (ValueError, psycopg.ProgrammingError):
        raise Problem(BAD_URL) from None
    options["sslmode"] = _tls_mode(options, name)
    _find_certificates(options, name)
    others = {key: options.pop(key) for key in list(options) if key not in _LIBPQ}
    if unknown := next(filter(_SECURITY.search, others), None):
        raise Problem(
            f'The URL of {name} has "{unknown}", which the bot cannot honour. Ask for security with '
            "sslmode, sslrootcert, sslcert, sslkey or channel_binding instead."
        )
    return Url(options, others)


def _options(url: str) -> dict[str, str]:
    parts = urlsplit(url)
    query = {_OTHER_NAMES.get(key, key): value for key, value in parse_qsl(parts.query, strict_parsing=True)}
    for key in query.keys() & {"ssl_min_protocol_version", "ssl_max_protocol_version"}:
        query[key] = query[key].replace("_", ".")  # Python writes TLSv1.2 as TLSv1_2.
    host = query.pop("host", "")
    hosts = parts.netloc.rpartition("@")[2] or quote(host, safe="" if host.startswith("/") else ":,[]")
    named = {"user": parts.username, "password": parts.password, "dbname": parts.path[1:]}
    return (
        query
        | {key: str(value) for key, value in conninfo_to_dict(f"postgresql://{hosts}").items()}
        | {key: unquote(value) for key, value in named.items() if value}
    )


def _tls_mode(options: dict[str, str], name: str) -> str:
    """The strictest mode that any option asks for. It takes other drivers' options out."""
    # Under `prefer`, libpq meets a certificate that fails its check by going on without TLS.
    usual = "require" if options.keys() & _FILES else "prefer"
    modes = [(options.get("sslmode") or os.environ.get("PGSSLMODE") or usual).replace("_", "-")]
    if modes[0] not in _MODES:
        raise Problem(f"In the URL of {name}, sslmode must be one of {', '.join(_MODES)}.")
    modes += [_OTHER_MODES[key, options.pop(key)] for key, value in _OTHER_MODES if options.get(key) == value]
    if options.get("sslrootcert") == "system":
        modes.append("verify-full")
    return max(modes, key=_MODES.index)


def _find_certificates(options: dict[str, str], name: str) -> None:
    for key in filter(options.get, _FILES):
        # libpq would skip a file that is missing, and the check with it.
        if (key, options[key]) != ("sslrootcert", "system") and not os.access(options[key], os.R_OK):
            raise Problem(f"Cannot read {Path(options[key]).absolute()}, the {key} in the URL of {name}.")
    home = Path(os.path.expanduser("~"), ".postgresql")  # noqa: PTH111
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    lacks_roots = options["sslmode"] == "verify-full" and not (roots or os.access(home / "root.crt", os.R_OK))
    if roots == "system" or lacks_roots:
        # The driver brings an OpenSSL of its own, which does not know where this system keeps its roots.
        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
    if _is_forbidden(home / "postgresql.crt") and not (options.get("sslcert") or os.environ.get("PGSSLCERT")):
        # As under systemd's ProtectHome. libpq would give up TLS because it may not look for that file.
        options.setdefault("sslcertmode", "disable")


def _is_forbidden(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False
