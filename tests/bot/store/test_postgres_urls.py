"""URLs as providers write them, and the security that they and libpq's other sources ask for."""

import os
import socket
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from bot.errors import Problem
from bot.store import open_store
from bot.store.postgres.url import read_url
from tools.loopback.postgres import PASSWORD, USER, Postgres


@pytest.fixture(autouse=True)
def environment(tmp_path, monkeypatch):
    """Sets libpq's variables, and the options of the service `x`, in a home with nothing else in it."""
    for variable in list(os.environ):
        if variable.startswith("PG"):
            monkeypatch.delenv(variable)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))

    def environment(service="", **variables):
        (tmp_path / "services").write_text(f"[x]\n{service}\n")
        for variable, value in variables.items():
            monkeypatch.setenv(variable, value)

    return environment


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("u:50%25+ é#[@h/my%20game", {"user": "u", "password": "50%+ é#[", "host": "h", "dbname": "my game"}),
        ("other:2,[::1]:1", {"host": "other,::1", "port": "2,1"}),
        ("%2Frun%2Fpostgresql/game", {"host": "/run/postgresql", "dbname": "game"}),
        ("u:pw@/db?host=/a/socket", {"user": "u", "password": "pw", "host": "/a/socket", "dbname": "db"}),
        ("?host=/cloudsql/a:b:c&dbname=game", {"host": "/cloudsql/a:b:c", "dbname": "game"}),
        ("h?password=a+b&", {"host": "h", "password": "a+b"}),
        ("u@h/a?host=other&user=v&dbname=b", {"host": "other", "user": "v", "dbname": "b"}),
        ("h/?options=endpoint%3Dep-1", {"host": "h", "options": "endpoint=ep-1"}),
    ],
)
def test_a_url_is_read_as_libpq_reads_it(url, parts):
    assert read_url(f"postgres://{url}") == ({"sslmode": "prefer"} | parts, {})


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("u:50%@h", "cannot be read"),
        ("u:%ff@h", "cannot be read"),
        ("h/?pgbouncer=true?sslmode=require", "cannot be read"),
        ("h/game\0?sslmode=require", "cannot be read"),
        ("h/?slmode=require", '"slmode", which the bot cannot honour'),
        ("h/?sslmode=verify_full", "must be one of .* verify-full"),
        ("h/?database=game", 'Write "dbname"'),
        ("h/?service=lost", 'service "lost" not found'),
    ],
)
def test_a_mistake_is_refused_and_not_ignored(environment, url, says):
    environment()
    with pytest.raises(Problem, match=says):
        read_url(f"postgres://{url}")


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("ssl=true", "require"),
        ("ssl=true&sslmode=disable", "require"),
        ("ssl=true&ssl=false", "require"),
        ("ssl=false&sslmode=verify-ca", "verify-ca"),
        ("sslmode=require&sslaccept=strict", "verify-full"),
        ("sslmode=require&sslaccept=accept_invalid_certs", "require"),
        ("sslmode=require&sslrootcert=system", "verify-full"),
    ],
)
def test_the_strictest_option_counts(options, mode):
    assert read_url(f"postgres://h/?{options}").libpq["sslmode"] == mode


@pytest.mark.parametrize("options", ["", "&ssl=true", "&ssl=false", f"&sslcert={os.devnull}"])
@pytest.mark.parametrize("source", [{"service": "sslmode=verify-ca"}, {"PGSSLMODE": "verify-ca"}])
def test_no_option_weakens_a_mode_from_elsewhere(environment, source, options):
    environment(**source)
    assert read_url(f"postgres://h/?service=x{options}").libpq["sslmode"] == "verify-ca"


@pytest.mark.parametrize("source", [{"service": "sslrootcert=ca.pem"}, {"PGSSLROOTCERT": "ca.pem"}])
def test_the_systems_roots_never_replace_those_named_elsewhere(environment, source):
    environment(**source)
    assert "sslrootcert" not in read_url("postgres://h/?service=x&sslmode=verify-full").libpq


def test_the_systems_roots_never_replace_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("APPDATA", str(tmp_path))
    folder = tmp_path / ("postgresql" if os.name == "nt" else ".postgresql")
    folder.mkdir()
    (folder / "root.crt").touch()
    assert "sslrootcert" not in read_url("postgres://h/?sslmode=verify-full").libpq


@pytest.mark.parametrize("service", ["sslcertmode=require", "sslcert=mine.pem"])
def test_a_forbidden_home_never_turns_off_a_certificate_that_is_asked_for(environment, monkeypatch, service):
    environment(service)
    monkeypatch.setattr("bot.store.postgres.url._is_forbidden", lambda path: True)
    assert read_url("postgres://h/").libpq["sslcertmode"] == "disable"
    assert "sslcertmode" not in read_url("postgres://h/?service=x").libpq


def test_reading_a_url_connects_to_nothing():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        read_url(f"postgres://127.0.0.1:{ours.getsockname()[1]}/game?target_session_attrs=any")
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()


@pytest.mark.parametrize("option", ["sslidentity", "sslMode", "tls", "ssl", "channelBinding", "sslaccept"])
def test_security_that_cannot_be_honoured_is_refused(option):
    with pytest.raises(Problem, match=f'"{option}", which the bot cannot honour'):
        read_url(f"postgres://h/?{option}=other")


@pytest.mark.parametrize("option", ["sslrootcert", "sslcert", "sslkey", "sslcrl", "sslcrldir"])
def test_a_missing_file_is_named(option, tmp_path):
    with pytest.raises(Problem, match=f"Cannot read {tmp_path}/lost.pem, the {option}"):
        read_url(f"postgres://h/?sslmode=require&{option}={tmp_path}/lost.pem")


def certificate(path):
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", f"{path}.key"]
    subprocess.run(["openssl", "req", "-x509", *subject, *key, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return [certificate(tmp_path_factory.mktemp("tls") / "ca.pem") for _ in ("ours", "a stranger's")]


@pytest.fixture(scope="module")
def tls_url(postgres_programs, certificates):
    with Postgres.running(fsync=False, certificate=certificates[0]) as server:
        yield server.new_database()


async def setting(url, sql="SELECT ssl AS value FROM pg_stat_ssl WHERE pid = pg_backend_pid()"):
    async with open_store(url) as store:
        return (await store.transact(lambda tx: tx._sql.read(sql)))[0]["value"]


@pytest.mark.parametrize(
    ("options", "source"),
    [
        ("", {"PGSSLROOTCERT": "system"}),
        ("sslmode=disable", {"PGSSLROOTCERT": "system"}),
        ("", {"PGSSLMODE": "require"}),
        ("", {"PGREQUIRESSL": "1"}),
        ("", {"PGSERVICE": "x", "service": "sslmode=require"}),
        ("service=x", {"service": "sslmode=require"}),
        ("service=x", {"service": "sslmode=require", "PGSSLMODE": "disable"}),
        ("service=x", {"service": "sslrootcert=system"}),
    ],
)
async def test_a_server_without_tls_is_refused_wherever_libpq_refuses_it(
    empty_url, environment, options, source
):
    assert await setting(empty_url) is False
    with pytest.MonkeyPatch.context() as asking:
        environment(source.get("service", ""))
        for variable in filter(str.isupper, source):
            asking.setenv(variable, source[variable])  # Undone before the fixture drops its database.
        with pytest.raises(psycopg.OperationalError, match=r"(?i)ssl"):
            psycopg.connect(f"{empty_url}?{options}")
        with pytest.raises(Problem, match="server does not support SSL"):
            await setting(f"{empty_url}?{options}")


async def test_a_socket_can_be_named_in_the_options(postgres, empty_url):
    name = empty_url.rpartition("/")[2]
    url = f"postgresql://{USER}:{PASSWORD}@/{name}?host={postgres.folder}&port={postgres.port}"
    assert await setting(url, "SELECT inet_server_addr() IS NULL AS value") is True


async def test_a_services_certificate_is_the_one_that_is_checked(tls_url, certificates, environment):
    environment(f"sslmode=verify-full\nsslrootcert={certificates[0]}")
    assert await setting(f"{tls_url}?service=x") is True
    environment(f"sslmode=verify-full\nsslrootcert={certificates[1]}")
    with pytest.raises(Problem, match="Cannot verify"):
        await setting(f"{tls_url}?service=x")


async def test_neons_options_and_verify_full_connect(tls_url, certificates):
    assert await setting(f"{tls_url}?sslmode=require&channel_binding=require") is True
    assert await setting(f"{tls_url}?sslmode=verify-full&sslrootcert={certificates[0]}") is True


async def test_a_certificate_that_fails_its_check_is_refused(tls_url, certificates):
    for options in (f"sslrootcert={certificates[1]}", "sslrootcert=system", "sslmode=verify-full"):
        with pytest.raises(Problem, match=r"Cannot verify .* add sslrootcert=FILE"):
            await setting(f"{tls_url}?{options}")
    other_name = tls_url.replace("127.0.0.1", "other.invalid")
    with pytest.raises(Problem, match="does not match host name"):
        await setting(f"{other_name}?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert={certificates[0]}")


@pytest.mark.parametrize("options", ["sslrootcert=system", "sslmode=verify-full"])
async def test_the_systems_roots_are_where_python_finds_them(tls_url, certificates, monkeypatch, options):
    paths = ssl.get_default_verify_paths()._replace(cafile=str(certificates[0]))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    assert await setting(f"{tls_url}?{options}") is True


async def test_other_programs_options_are_named_and_ignored_and_settings_hold_through_a_pooler(
    postgres, empty_url, caplog
):
    caplog.set_level("INFO")
    options = "pgbouncer=true&schema=public&connection_limit=1&supa=base-pooler.x&work_mem=7MB"
    with postgres.pooled(empty_url) as url:
        assert await setting(f"{url}?{options}", "SELECT current_setting('work_mem') AS value") == "7MB"
    assert "are ignored: connection_limit, pgbouncer, supa\n" in caplog.text


def test_a_home_that_cannot_be_read_does_not_prevent_tls(tls_url):
    script = """
import asyncio, os, sys
from bot.store import check
asyncio.run(check(sys.argv[1]))  # It imports everything while it can.
os.environ["HOME"] = sys.argv[2]
if os.geteuid() == 0:
    os.setuid(65534)
asyncio.run(check(sys.argv[1]))"""
    with tempfile.TemporaryDirectory() as home:
        Path(home).chmod(0)
        command = [sys.executable, "-c", script, f"{tls_url}?sslmode=require", home]
        assert subprocess.run(command, capture_output=True, text=True).stderr == ""
