"""URLs as providers write them, and as the release took them."""

import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bot.errors import Problem
from bot.store import open_store
from bot.store.postgres.url import read_url
from tools.loopback.postgres import Postgres


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("u:50%+ é@h/my%20game", {"user": "u", "password": "50%+ é", "host": "h", "dbname": "my game"}),
        ("[::1]:1,other:2", {"host": "::1,other", "port": "1,2"}),
        ("%2Frun%2Fpostgresql/game", {"host": "/run/postgresql", "dbname": "game"}),
        ("?host=/cloudsql/a:b:c&database=game", {"host": "/cloudsql/a:b:c", "dbname": "game"}),
        ("?host=h:5&user=u&password=a+b", {"host": "h", "port": "5", "user": "u", "password": "a b"}),
        ("h/?options=endpoint%3Dep-1&sslmode=", {"host": "h", "options": "endpoint=ep-1"}),
    ],
)
def test_a_url_is_read_as_the_release_read_it(url, parts):
    assert read_url(f"postgres://{url}") == ({"sslmode": "prefer"} | parts, {})


@pytest.mark.parametrize(
    ("options", "mode"),
    [
        ("ssl=true", "require"),
        ("ssl=true&sslmode=disable", "require"),
        ("ssl=false&sslmode=verify_ca", "verify-ca"),
        ("sslmode=require&sslaccept=strict", "verify-full"),
        ("sslmode=require&sslaccept=accept_invalid_certs", "require"),
        ("sslmode=require&sslrootcert=system", "verify-full"),
    ],
)
def test_the_strictest_option_counts(options, mode):
    assert read_url(f"postgres://h/?{options}").libpq["sslmode"] == mode


@pytest.mark.parametrize("option", ["sslidentity", "sslMode", "tls", "ssl", "channelBinding", "sslaccept"])
def test_security_that_cannot_be_honoured_is_refused(option):
    with pytest.raises(Problem, match=f'"{option}", which the bot cannot honour'):
        read_url(f"postgres://h/?{option}=other")


@pytest.mark.parametrize("option", ["sslrootcert", "sslcert", "sslkey", "sslcrl"])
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
