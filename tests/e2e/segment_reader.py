"""Reads segments as docs/protocol.md says to, with none of the SDKs' code."""
import gzip
import http.client
import itertools
import json

from harness import PATIENCE
from wire import Pack


def fetch(server, path, headers=None):
    connection = http.client.HTTPConnection(server.http, timeout=PATIENCE)
    connection.request("GET", path, headers=headers or {})
    with connection.getresponse() as response:
        answer = response.status, response.read(), response.headers
    connection.close()
    return answer


def list_path(query="", feed="program", session="s"):
    return f"/v1/sessions/{session}/feeds/{feed}/segments?{query}"


def listed(server, query="", headers=None):
    status, body, _ = fetch(server, list_path(query), headers)
    assert status == 200, body
    return json.loads(body)


def follow(server, path):
    """Yields the bytes of each segment from that one to the session's last."""
    while path:
        status, body, _ = fetch(server, path)
        assert status in (200, 204), body
        if status == 200:
            yield body
            path = Pack.FromString(gzip.decompress(body)).next


def quaternion(a, b, c):
    scale = 2 / (1 + a * a + b * b + c * c)
    return [scale * a, scale * b, scale * c, scale - 1]


def tables_of(message):
    if message.HasField("frame"):
        return [("frame", message.frame.feed, 0)]
    body = message.entity_frame
    return [("entities", body.feed, 0), *(("body", body.feed, id) for id in body.ids),
            *(("aim", body.feed, id) for id in body.aimed)] * message.HasField("entity_frame")


def read_rows(pack):
    mm = pack.millimetre
    steps = {"frame": [1] * 3 + [mm / 10] * 3 + [1e-5] * 3 + [1e-4, mm / 10] + [mm] * 7,
             "entities": [1, 1], "body": [mm] * 3 + [4e-5] * 3, "aim": [4e-5] * 3}
    counts = {}
    for message in pack.messages:
        for table in tables_of(message):
            counts[table] = counts.get(table, 0) + 1
    numbers = iter(pack.numbers)

    def column(count, step):
        first, *rest = itertools.islice(numbers, count)
        changes = itertools.accumulate(rest)
        return [step * value for value in itertools.accumulate([first, *changes])]
    rows = {table: zip(*[column(count, step) for step in steps[table[0]]])
            for table, count in counts.items()}
    assert not list(numbers)
    return rows


def restore_frame(frame, row):
    frame.tick, frame.time_us = row[:2]
    frame.position.x, frame.position.y, frame.position.z = row[3:6]
    turn = frame.rotation
    turn.x, turn.y, turn.z, turn.w = quaternion(*row[6:9])
    frame.focus_distance, frame.pivot.x, frame.pivot.y, frame.pivot.z = row[11:15]
    if frame.HasField("replay"):
        frame.replay.time_us = row[2]
    setattr(frame, frame.WhichOneof("projection"), row[9 if frame.HasField("fov") else 10])
    if frame.HasField("anchor"):
        frame.anchor.position.x, frame.anchor.position.y, frame.anchor.position.z = row[15:]


def unpack(data):
    pack = Pack.FromString(gzip.decompress(data))
    entity_frames = [item.entity_frame for item in pack.messages if item.HasField("entity_frame")]
    last = {}
    for frame, same in zip(entity_frames, pack.same_entities, strict=True):
        for name in ("ids", "stretches", "aimed") * same:
            getattr(frame, name).extend(getattr(last[frame.feed], name))
        last[frame.feed] = frame
    rows = read_rows(pack)
    for message in pack.messages:
        for table in tables_of(message):
            row, entities = next(rows[table]), message.entity_frame
            if table[0] == "frame":
                restore_frame(message.frame, row)
            elif table[0] == "entities":
                entities.tick, entities.time_us = row
            elif table[0] == "body":
                entities.positions.extend(row[:3])
                entities.rotations.extend(quaternion(*row[3:]))
            else:
                entities.aims.extend(quaternion(*row))
    return pack


def bodies(packs, kind):
    return [getattr(message, kind) for pack in packs for message in pack.messages
            if message.HasField(kind)]
