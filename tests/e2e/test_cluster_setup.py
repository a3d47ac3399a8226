"""Credentials and TLS towards NATS, and what a node refuses to start on."""
from pathlib import Path

import pytest

from cluster import Nats
from harness import VECTORS, Server, make_certificate, rows, run

PASSWORD = "hunter2-hunter2"
KNOWN_RACES = {"TSAN_OPTIONS": f"suppressions='{Path(__file__).with_name('nats_tls.supp')}'"}


def refusal(url, *flags, status=1):
    done = run("serve", "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", "--log-level", "debug",
               "--nats", url, *flags, status=status)
    assert "hunter" not in done.stdout + done.stderr
    return done.stderr


def assert_relays(url, *flags):
    with (Server("--nats", url, *flags, env=KNOWN_RACES) as a,
          Server("--nats", url, *flags, env=KNOWN_RACES) as b):
        with b.watch("s", "program") as watcher:
            a.publish("s", VECTORS / "chase/trace.csv", "--speed", "max")
            assert len(rows(watcher.finish())) == 361


@pytest.fixture
def files(tmp_path):
    return make_certificate(tmp_path, "nats", "IP:127.0.0.1")


@pytest.mark.parametrize("flags, login", [(["--user", "me", "--pass", PASSWORD], f"me:{PASSWORD}"),
                                          (["--auth", PASSWORD], PASSWORD)], ids=["user", "token"])
def test_a_password_is_checked_and_never_shown(flags, login):
    with Nats(*flags) as nats:
        address = f"127.0.0.1:{nats.port}"
        for url in [nats.url, f"nats://{login}-wrong@{address}"]:
            error = refusal(url)
            assert address in error and "authorization" in error.lower()
        url = f"nats://{login}@{address}"
        assert_relays(url)
        with Server("--log-level", "debug", env={"CAMDIRECTOR_NATS": url}) as node:
            nats.kill()
            node.wait_for("NATS cannot be reached")
            nats.start()
            node.wait_for("NATS is back")
            shown = node.get("/metrics")[1] + node.get("/readyz")[1]
        assert PASSWORD not in node.messages + shown
        assert PASSWORD not in run("serve", "--help", env={"CAMDIRECTOR_NATS": url}).stdout


def test_a_url_that_cannot_be_used_is_refused_without_its_password(nats):
    nats.kill()
    address = f"127.0.0.1:{nats.port}"
    assert address in refusal(f"nats://me:{PASSWORD}@{address}")
    for url in [f"nats://me:{PASSWORD}@127.0.0.1:port", f"me:{PASSWORD}@{address}/path",
                f"nats://me:hunter@hunter@{address}", f"nats://me:hunter/hunter@{address}"]:
        assert "--nats" in refusal(url)


def test_tls_checks_the_chain(tmp_path, files):
    other = make_certificate(tmp_path, "other", "IP:127.0.0.1")
    with Nats("--tls", "--tlscert", files[0], "--tlskey", files[1]) as nats:
        url = f"tls://127.0.0.1:{nats.port}"
        assert_relays(url, "--nats-ca", files[0])
        assert "self-signed" in refusal(url, "--nats-ca", other[0])
        assert "self-signed" in refusal(url)
        assert "--nats-ca" in refusal(url, "--nats-ca", tmp_path / "none.pem", status=2)


@pytest.mark.parametrize("host, certified", [("127.0.0.1", "IP:127.0.0.2"),
                                             ("localhost", "DNS:elsewhere.invalid")])
def test_tls_checks_the_host_name(tmp_path, host, certified):
    files = make_certificate(tmp_path, "nats", certified)
    with Nats("--tls", "--tlscert", files[0], "--tlskey", files[1]) as nats:
        assert "mismatch" in refusal(f"tls://{host}:{nats.port}", "--nats-ca", files[0])


def test_tls_never_falls_back_to_plain_text(nats, files):
    for url, flags in [(f"tls://127.0.0.1:{nats.port}", []), (nats.url, ["--nats-ca", files[0]])]:
        assert "secure connection not available" in refusal(url, *flags).lower()


def test_a_client_certificate_lets_a_node_in(tmp_path, files):
    ours, other = (make_certificate(tmp_path, name, "DNS:node") for name in ["node", "other"])
    with Nats("--tlsverify", "--tlscert", files[0], "--tlskey", files[1],
              "--tlscacert", ours[0]) as nats:
        trusting = f"tls://127.0.0.1:{nats.port}", "--nats-ca", files[0]
        assert_relays(*trusting, "--nats-cert", ours[0], "--nats-key", ours[1])
        for flags in [[], ["--nats-cert", other[0], "--nats-key", other[1]]]:
            assert "cannot use --nats" in refusal(*trusting, *flags)
        assert "--nats-key" in refusal(*trusting, "--nats-cert", ours[0], "--nats-key", other[1])


def test_a_missing_credentials_file_is_named(tmp_path):
    with Nats("--auth", PASSWORD) as nats:
        assert "none.creds" in refusal(nats.url, "--nats-creds", tmp_path / "none.creds", status=2)


def test_nats_without_jetstream_is_refused():
    with Nats(jetstream=False) as nats:
        assert "needs JetStream" in refusal(nats.url)


def test_replicas_are_refused_on_a_server_that_cannot_keep_a_lease_safe(nats):
    assert "needs nats-server 2.9.21 or later" in refusal(nats.url, "--nats-replicas", 3)
    assert nats.streams() == {}
