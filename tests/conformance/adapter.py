"""The program that stands for an SDK."""
import json
import os
import shlex
import subprocess
import threading

from harness import PATIENCE, ROOT


def address_for(proxy_port):
    address = f"127.0.0.1:{proxy_port}"
    return address if speaks_tcp() else f"ws://{address}/v1/stream"


def speaks_tcp():
    transport = os.environ.get("CONFORMANCE_TRANSPORT")
    if transport not in ("tcp", "websocket"):
        raise RuntimeError("set CONFORMANCE_TRANSPORT to tcp or websocket")
    return transport == "tcp"


class Adapter:
    def __init__(self):
        command = shlex.split(os.environ.get("CONFORMANCE_ADAPTER", ""))
        if not command:
            raise RuntimeError("set CONFORMANCE_ADAPTER to the adapter's command line")
        self._popen = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE,
                                       stdout=subprocess.PIPE, encoding="utf-8")
        # No case lasts this long, unless a call never returns.
        self._watchdog = threading.Timer(2 * PATIENCE, self._popen.kill)
        self._watchdog.start()

    def call(self, op, client, **fields):
        request = json.dumps({"op": op, "client": client, **fields}, ensure_ascii=False)
        print(request, file=self._popen.stdin, flush=True)
        answer = self._popen.stdout.readline()
        if not answer:
            raise RuntimeError(f"the adapter ended on {request[:200]}")
        return json.loads(answer)

    def finish(self):
        """Returns its exit status."""
        self._popen.stdin.close()
        return self._popen.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._watchdog.cancel()
        self._popen.kill()
        self._popen.wait()
