"""PostgreSQL as hosting services offer it: behind PgBouncer, in session mode, with TLS."""

import asyncio
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import sqlalchemy as sa

from engine.errors import Unreadable
from engine.store.admin.backups import back_up
from engine.store.admin.migrate import migrate
from engine.store.backends import election
from tests.databases import SERVER, sql
from tests.engine.store.backends.test_election import Office
from tests.engine.store.playing import ANN, ATTACKS, duel, referee_of
from tests.fake_discord import until

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

pytestmark = [
    pytest.mark.skipif(not (SERVER and PGBOUNCER), reason="needs PostgreSQL and PgBouncer"),
    pytest.mark.parametrize("backend", ["postgres"]),
]

SETTINGS = """\
[databases]
* = host={server.host} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_file = users
pool_mode = session
client_tls_sslmode = require
client_tls_key_file = ours.key
client_tls_cert_file = ours.pem
"""


def make_certificate(folder, name):
    """A self-signed one for the name `localhost`."""
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
        f"-subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout {name}.key "
        f"-out {name}.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def pooler():
    """Gives PgBouncer's port, and the folder with its certificate and a stranger's."""
    server = sa.make_url(SERVER)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as name:
        folder = Path(name)
        make_certificate(folder, "ours")
        make_certificate(folder, "strangers")
        (folder / "users").write_text(f'"{server.username}" "{server.password}"')
        (folder / "settings.ini").write_text(SETTINGS.format(server=server, port=port))
        user = "nobody" if os.geteuid() == 0 else None  # PgBouncer refuses to run as root.
        for path in (folder, *folder.iterdir()) if user else ():
            shutil.chown(path, user)
        with subprocess.Popen([PGBOUNCER, "-q", "settings.ini"], cwd=folder, user=user) as process:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield port, folder
            process.kill()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def pooled(pooler, address, connect):
    """Opens the test's database through PgBouncer, with some options after the `?`."""
    port, folder = pooler

    def open_(options="", host="localhost"):
        url = sa.make_url(address).set(host=host, port=port)
        return connect(url.update_query_string(options.format(folder=folder)))

    return open_


async def test_feint_migrates_plays_and_backs_up_through_the_pooler(pooled, tmp_path):
    database = pooled()
    await migrate(database)
    referee = referee_of(database)
    await referee.play(await duel(referee), ANN, ATTACKS)
    assert await back_up(database, tmp_path / "backup.db") == 1
    async with database.write() as connection:
        assert await connection.scalar(sa.text("SHOW lock_timeout")) == "5s"


async def test_one_process_sends_and_hears_of_the_others_commits(pooled, database, monkeypatch):
    monkeypatch.setattr(election, "BEAT_SECONDS", 0.01)
    first, second = Office(pooled()), Office(pooled())
    await first.election.start()
    await until(lambda: first.open)
    await second.election.start()
    await duel(referee_of(second.database))
    await until(lambda: first.woken)
    assert not second.open
    await first.election.stop()
    await until(lambda: second.open)
    await asyncio.wait_for(second.election.stop(), 5)


@pytest.mark.parametrize(
    ("options", "host", "trusted"),
    [
        ("sslmode=require&connect_timeout=9&application_name=mine", "127.0.0.1", True),
        ("sslmode=verify-full&sslrootcert={folder}/ours.pem", "localhost", True),
        ("sslmode=verify-full&sslrootcert={folder}/ours.pem", "127.0.0.1", False),
        ("sslrootcert={folder}/strangers.pem", "localhost", False),
        ("sslrootcert=system", "localhost", False),
        ("sslmode=require&channel_binding=prefer", "localhost", True),
        ("sslmode=require&channel_binding=require", "localhost", False),
        ("channel_binding=require&sslrootcert={folder}/ours.pem", "localhost", True),
        ("channel_binding=require&sslrootcert={folder}/ours.pem", "127.0.0.1", False),
    ],
)
async def test_the_server_is_checked_as_strictly_as_the_address_asks(
    pooled, options, host, trusted
):
    if trusted:
        assert await sql(pooled(options, host), "SELECT 1") == [(1,)]
    else:
        with pytest.raises(Unreadable, match="certificate verify failed"):
            await sql(pooled(options, host), "SELECT 1")


async def test_channel_binding_is_met_by_a_certificate_that_the_system_trusts(
    pooled, pooler, monkeypatch
):
    monkeypatch.setenv("SSL_CERT_FILE", str(pooler[1] / "ours.pem"))
    assert await sql(pooled("sslmode=require&channel_binding=require"), "SELECT 1") == [(1,)]
