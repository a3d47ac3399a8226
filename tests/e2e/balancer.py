"""A TCP proxy, for an SDK client that must outlive its node."""
import contextlib
import socket
import threading

from wire import connect


def shut(*sockets):
    for end in sockets:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


def pump(source, sink):
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
    shut(source, sink)


class Balancer:
    """Sends each connection to the first of its nodes that accepts it."""

    def __init__(self, nodes):
        self._nodes = list(nodes)
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.tcp = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._thread = threading.Thread(target=self._accept)
        self._thread.start()

    def add(self, node):
        self._nodes = [*self._nodes, node]

    def drop(self, node):
        """As when it fails a health check. Every connection breaks."""
        self._nodes = [other for other in self._nodes if other is not node]
        shut(*self._sockets)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                self._forward(self._listener.accept()[0])

    def _forward(self, client):
        for node in self._nodes:
            if node.popen.poll() is not None:
                continue  # its port may be another's by now
            with contextlib.suppress(ConnectionError):
                ends = client, connect(node.tcp)
                self._sockets += ends
                for source, sink in [ends, reversed(ends)]:
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=pump, args=(source, sink), daemon=True).start()
                return
        client.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        shut(self._listener)
        self._thread.join()
        shut(*self._sockets)
        for end in [self._listener, *self._sockets]:
            end.close()
