"""A node ends a subscription while the NATS library is reading a message for it."""
import itertools
from contextlib import closing

import pytest

from cluster import Node
from fan import Fan
from harness import BUILD, eventually
from wire import TcpClient

# Freed memory is overwritten, since the sanitiser does not see the library's own reads.
SLOWED = {"LD_PRELOAD": BUILD / "tests/libslow_nats_reader.so",
          "ASAN_OPTIONS": "exitcode=99:verify_asan_link_order=0:max_free_fill_size=1024"}


@pytest.fixture
def slow_node(nats):
    with Node(nats, env=SLOWED) as node:
        node.wait_for("the NATS reader is slowed")
        yield node


def test_a_node_leaves_a_busy_subject(nats, slow_node):
    subject = "camdirector.news.s"

    def is_subscribed():
        return subject in nats.monitor("/subsz?subs=1")

    def leaves_though_busy():
        nats.publish(subject, b"\xff", times=1)
        return not is_subscribed()

    with closing(TcpClient(slow_node.tcp, "spectator")):
        eventually(is_subscribed)
    eventually(leaves_though_busy)
    with closing(TcpClient(slow_node.tcp, "spectator")):
        eventually(is_subscribed)


def test_a_node_stops_reading_a_stream_that_goes_on(nats, slow_node):
    times_us = itertools.count(5000, 5000)
    with Node(nats) as owner, closing(TcpClient(owner.tcp, "publisher", unpaced=True)) as game:
        def set_level():
            game.send(set_level={"vertices": [0, 0, 0, 1, 0, 0, 0, 1, 0], "triangles": [0, 1, 2],
                                 "time_us": 0})
            game.send(snapshot={"time_us": 0})

        def has_the_level():
            nats.publish(subject, b"\xff", times=1)
            game.send(snapshot={"time_us": next(times_us)})
            assert slow_node.popen.poll() is None, slow_node.messages
            return any(part.corners for part in fan.all("level_part"))

        subject = nats.first_subject("camdirector.level.>", set_level)
        fan = Fan(slow_node, level=True)
        eventually(has_the_level)
        assert len(fan.level()) == 36
