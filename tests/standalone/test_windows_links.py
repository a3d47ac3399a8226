"""The DLL's certificates and socket errors, which come from Windows."""
import itertools
import socket

import pytest

from adapter import Adapter
from harness import ROOT, Server, eventually
from unpacked import sh

SERIALS = itertools.count()


class Certificate:
    def __init__(self, folder, signer=None, host=None, days=2, use="serverAuth"):
        """One with no host is an authority's."""
        name = f"test{next(SERIALS)}"
        self.pem, self.key, self.chain = (folder / f"{name}.{e}" for e in ["pem", "key", "chain"])
        extensions = ([f"subjectAltName={host}", f"extendedKeyUsage={use}"] if host else
                      ["basicConstraints=critical,CA:true", "keyUsage=keyCertSign"])
        request = sh("openssl", "req", "-new", "-newkey", "rsa:2048", "-nodes", "-keyout", self.key,
                     "-subj", f"/CN={name}", *(f"-addext={line}" for line in extensions))
        signing = ["-CA", signer.pem, "-CAkey", signer.key] if signer else ["-key", self.key]
        sh("openssl", "x509", "-req", "-copy_extensions", "copy", "-days", days, "-out", self.pem,
           *signing, input=request)
        # What a server sends: everything but the root.
        self.chain.write_text(self.pem.read_text() + signer.chain.read_text() if signer else "")


@pytest.fixture(scope="module")
def trusted_root(windows, tmp_path_factory):
    root = Certificate(tmp_path_factory.mktemp("root"))
    der = root.pem.with_suffix(".der")
    sh("openssl", "x509", "-in", root.pem, "-outform", "der", "-out", der)
    with windows.start(windows.program(ROOT / "tests/standalone/trust_root.c", "-lcrypt32"),
                       der) as adding:
        adding.finish()
    return root


@pytest.fixture
def dll(windows, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_ADAPTER", windows.adapter)
    with Adapter() as adapter:
        yield adapter


def outcome(dll, address, **options):
    """"connected", or why not."""
    def status():
        return dll.call("poll", "game")

    dll.call("open", "game", role="publisher", session="s", server=address, **options)
    eventually(lambda: status()["state"] == "connected" or status()["reason"])
    return status()["reason"] or "connected"


def outcome_with(dll, certificate, host="127.0.0.1", **options):
    with Server("--tls-cert", certificate.chain, "--tls-key", certificate.key) as server:
        return outcome(dll, server.tcp.replace("127.0.0.1", host), **options)


def test_it_trusts_a_chain_to_a_root_in_windows_store(dll, trusted_root, tmp_path):
    middle = Certificate(tmp_path, trusted_root)
    assert outcome_with(dll, Certificate(tmp_path, middle, "IP:127.0.0.1")) == "connected"
    assert outcome_with(dll, Certificate(tmp_path, middle, "DNS:localhost"),
                        "localhost") == "connected"


@pytest.mark.parametrize("fault, reason", [
    ({"host": "DNS:localhost"}, "IP address mismatch"),
    ({"days": -1}, "certificate has expired"),
    ({"use": "clientAuth"}, "")])
def test_a_trusted_root_does_not_excuse_a_wrong_certificate(dll, trusted_root, tmp_path, fault,
                                                            reason):
    certificate = Certificate(tmp_path, trusted_root, **{"host": "IP:127.0.0.1", **fault})
    assert f"is not trusted: {reason}" in outcome_with(dll, certificate)


def test_another_root_is_trusted_only_from_a_file_which_may_have_any_name(dll, trusted_root,
                                                                          tmp_path):
    root = Certificate(tmp_path)
    certificate = Certificate(tmp_path, root, "IP:127.0.0.1")
    assert "is not trusted" in outcome_with(dll, certificate)
    certificate.chain.write_text(certificate.pem.read_text() + root.pem.read_text())
    assert "is not trusted" in outcome_with(dll, certificate)

    named = root.pem.rename(tmp_path / "Zoë's 証明書.pem")
    path = "Z:" + str(named).replace("/", "\\")
    assert outcome_with(dll, certificate, ca_file=path) == "connected"
    assert "is not trusted" in outcome_with(
        dll, Certificate(tmp_path, trusted_root, "IP:127.0.0.1"), ca_file=path)


def test_a_port_with_no_server_is_called_refused(dll):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "refused" in outcome(dll, f"127.0.0.1:{unused.getsockname()[1]}").lower()
