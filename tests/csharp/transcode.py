"""Converts between JSON and binary with Google's Protobuf, for the C# tests to check the SDK by.

`to_binary` takes a ServerMessage in JSON on each line of standard input, and prints each in base64.
`to_json` takes a ClientMessage in base64 on each line, and prints each in JSON.
"""
import base64
import json
import sys
from pathlib import Path

from google.protobuf.json_format import MessageToDict, Parse

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from wire import ClientMessage, ServerMessage  # noqa: E402


def to_binary(line: bytes) -> str:
    return base64.b64encode(Parse(line, ServerMessage()).SerializeToString()).decode()


def to_json(line: bytes) -> str:
    message = ClientMessage.FromString(base64.b64decode(line))
    return json.dumps(MessageToDict(message, preserving_proto_field_name=True))


if __name__ == "__main__":
    convert = {"to_binary": to_binary, "to_json": to_json}[sys.argv[1]]
    print("\n".join(map(convert, sys.stdin.buffer.readlines())))
