"""Reads a database's URL as providers write it, and never asks for less security than libpq would.

libpq reads the URL's own parts. It would refuse every option that is not its own, so those are set aside.
"""

import os
import re
import ssl
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from bot.errors import Problem
from bot.store.address import BAD_URL, name_of

_LIBPQ = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "sslcrldir")
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")  # Weakest first.
# How JDBC and Prisma ask for TLS, and the least `sslmode` that honours each.
_OTHER_MODES = {
    ("ssl", "false"): "disable",
    ("ssl", "true"): "require",
    ("sslaccept", "accept_invalid_certs"): "disable",
    ("sslaccept", "strict"): "verify-full",
}
_SECURITY = re.compile("ssl|tls|cert|encrypt|secur|verify|auth|binding", re.IGNORECASE)
_STRICT_VALUES = ("require", "verify-ca", "verify-full")  # With one of these, an unknown option is a typo.


class Url(NamedTuple):
    """A URL's parts."""

    libpq: dict[str, str]
    others: dict[str, str]  # The server's settings, such as `search_path`, and other programs' options.


def read_url(url: str) -> Url:
    """Raises a `Problem` if the URL is malformed, or asks for security that cannot be had."""
    name = name_of(url)
    try:
        options, others = _split(url)
    except (ValueError, psycopg.ProgrammingError):
        raise Problem(BAD_URL) from None
    _check_files(options, name)
    in_force = _with_defaults(options, name)
    other_modes = [_OTHER_MODES[option] for option in others if option in _OTHER_MODES]
    options["sslmode"] = max([_tls_mode(options, in_force, name), *other_modes], key=_MODES.index)
    options |= _certificates(in_force | options)
    return Url(options, _settings([option for option in others if option not in _OTHER_MODES], name))


def _split(url: str) -> tuple[dict[str, str], list[tuple[str, str]]]:
    """What libpq reads in the URL, and the name and value of each option that it does not know."""
    start, _, query = url.replace(" ", "%20").partition("?")
    known, others = [], []
    for option in filter(None, query.split("&")):
        # A second = raises, so that ?a=1?sslmode=require does not pass for one option to ignore.
        key, value = map(unquote, option.split("="))
        if key in _LIBPQ:
            known.append(option)
        elif value:
            others.append((key, value))
    options = conninfo_to_dict(f"{start}?{'&'.join(known)}")
    return {key: str(value) for key, value in options.items()}, others


def _check_files(options: dict[str, str], name: str) -> None:
    """libpq would skip a file that is missing, and with it the check that the file is for."""
    for key in filter(options.get, _FILES):
        if (key, options[key]) != ("sslrootcert", "system") and not os.access(options[key], os.R_OK):
            raise Problem(f"Cannot read {Path(options[key]).absolute()}, the {key} in the URL of {name}.")


def _with_defaults(options: dict[str, str], name: str) -> dict[str, str]:
    """The options, and all that libpq adds from a service file, PG* variables and its own defaults."""
    # Only a connection tells these. An invalid option stops this one before it reaches any server.
    stopped = make_conninfo("", **options | {"target_session_attrs": "invalid"})
    attempt = psycopg.pq.PGconn.connect_start(stopped.encode())
    try:
        found = {option.keyword.decode(): option.val for option in attempt.info}
        if found["sslmode"] is None:  # The service is missing, or its file is malformed.
            raise Problem(f"Cannot connect to {name}: {attempt.get_error_message()}.")
        return {key: os.fsdecode(value) for key, value in found.items() if value}
    finally:
        attempt.finish()


def _tls_mode(options: dict[str, str], in_force: dict[str, str], name: str) -> str:
    """The mode that libpq would use, or a stricter one if a certificate calls for it."""
    mode = in_force.get("sslmode")
    if mode not in _MODES:
        raise Problem(f"The sslmode for {name} must be one of {', '.join(_MODES)}.")
    if in_force.get("sslrootcert") == "system":
        return "verify-full"
    # Under `prefer`, libpq goes on without TLS when the server's certificate fails its check.
    if mode == "prefer" and "sslmode" not in options and any(map(options.get, _FILES)):
        return "require"
    return mode


def _certificates(in_force: dict[str, str]) -> dict[str, str]:
    """The options that libpq needs where it cannot find certificates by itself."""
    needed = {}
    folder = _libpq_folder()
    roots = in_force.get("sslrootcert")
    has_own_roots = roots or os.access(folder / "root.crt", os.F_OK)
    if roots == "system" or (in_force["sslmode"] == "verify-full" and not has_own_roots):
        # The driver brings an OpenSSL of its own, which does not know where this system keeps its roots.
        needed["sslrootcert"] = ssl.get_default_verify_paths().cafile or "system"
    wants_certificate = in_force.get("sslcert") or in_force.get("sslcertmode") == "require"
    if not wants_certificate and _is_forbidden(folder / "postgresql.crt"):
        # systemd's ProtectHome forbids a look for that file, and libpq would then give up TLS.
        needed["sslcertmode"] = "disable"
    return needed


def _libpq_folder() -> Path:
    """Where libpq looks for the certificates that no option names."""
    if os.name == "nt":
        return Path(os.environ.get("APPDATA", ""), "postgresql")
    return Path(os.path.expanduser("~"), ".postgresql")  # noqa: PTH111 (Path raises for a user with no home.)


def _is_forbidden(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def _settings(others: list[tuple[str, str]], name: str) -> dict[str, str]:
    """The options to offer the server, which ignores unknown ones. Refuses any that is unsafe to ignore."""
    for key, value in others:
        if _SECURITY.search(key) or value in _STRICT_VALUES:
            raise Problem(
                f'The URL of {name} has "{key}", which the bot cannot honour. Ask for security with '
                "sslmode, sslrootcert, sslcert, sslkey or channel_binding instead."
            )
        if key == "database":  # Ignoring it would start an empty game in the user's default database.
            raise Problem(f'The URL of {name} has "database". Write "dbname" instead.')
    return {"search_path" if key == "schema" else key: value for key, value in others}
