"""Raw Protobuf clients, on classes that protoc makes from the schema."""
import importlib
import socket
import struct
import subprocess
import sys
import tempfile

import websockets
from google.protobuf.json_format import ParseDict

from harness import PATIENCE, ROOT

with tempfile.TemporaryDirectory() as generated:
    subprocess.run(["protoc", "-I", ROOT / "proto", "--python_out", generated,
                    *(ROOT / "proto").rglob("*.proto")], check=True)
    sys.path.insert(0, generated)
    common = importlib.import_module("camdirector.v1.common_pb2")
    ClientMessage = importlib.import_module("camdirector.v1.client_pb2").ClientMessage
    ServerMessage = importlib.import_module("camdirector.v1.server_pb2").ServerMessage
    SavedShow = importlib.import_module("camdirector.v1.log_pb2").SavedShow
    Pack = importlib.import_module("camdirector.v1.segments_pb2").Pack


def encode(**message):
    return ParseDict(message, ClientMessage()).SerializeToString()


def framed(data):
    return struct.pack(">I", len(data)) + data


def hello(role, session, **more):
    return {"version": 1, "role": f"ROLE_{role.upper()}", "session": session, **more}


def connect(address):
    host, port = address.split(":")
    return socket.create_connection((host, int(port)), PATIENCE)


class TcpClient:
    def __init__(self, address, role=None, session="s", **more):
        self.socket = connect(address)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._file = self.socket.makefile("rb")
        if role:
            self.send(hello=hello(role, session, **more))
            self.welcome = self.read()

    def send(self, **message):
        self.socket.sendall(framed(encode(**message)))

    def read(self):
        """None once the server has closed."""
        length = self._file.read(4)
        if not length:
            return None
        return ServerMessage.FromString(self._file.read(struct.unpack(">I", length)[0]))

    def next(self, kind):
        while not (message := self.read()).HasField(kind):
            assert not message.HasField("close"), message
        return getattr(message, kind)

    def close(self):
        self._file.close()
        self.socket.close()


async def open_websocket(url, session, feed):
    """A spectator in binary frames, whose subscription the server has."""
    stream = await websockets.connect(url, ping_interval=None)
    await stream.send(encode(hello=hello("spectator", session)))
    await stream.send(encode(sequence=1, subscribe={"feed": feed}))
    while not ServerMessage.FromString(await stream.recv()).HasField("ack"):
        pass
    return stream
