"""One match goes through fifty faults, one after another."""
import collections
import os
import random
import time

from audience import Audience
from match import Match

FAULTS = 50
REMEDIES = {"kill": "start", "drain": "start", "freeze": "thaw", "partition": "rejoin"}
LENGTHS = [1, 6, 18]  # s: less than a node takes to notice, less than a lease, and more
BRIEF_SILENCE = 0.5  # s: the most for a drain, or for a node with neither session nor publisher


def faults(choose):
    """Each kind of fault for each kind of host, in an order of their own each time round."""
    kinds = [(host, fault) for host in ("owner", "owner", "relay", "nats", "nats")
             for fault in REMEDIES]
    while True:
        yield from choose.sample(kinds, len(kinds))


def test_no_fault_loses_or_repeats_anything_or_is_silent_for_long(cluster, tmp_path):
    choose = random.Random(int(os.environ["FAULT_SEED"]))
    match = Match(tmp_path, seconds=60 + 40 * FAULTS)
    silences = collections.defaultdict(list)
    with match.publish(cluster.tcp) as game:
        audience = Audience(cluster.nodes)
        for number, (kind, fault) in zip(range(1, FAULTS + 1), faults(choose)):
            owner = cluster.owner()
            host = choose.choice({"owner": [owner], "nats": cluster.nats_servers, "relay": [
                node for node in cluster.nodes if node is not owner]}[kind])
            if kind == "relay" and not cluster.carries_publisher(host):
                kind = "bystander"
            length = choose.choice(LENGTHS)
            audience.excuse(host)
            began = time.monotonic()
            getattr(host, fault)()
            time.sleep(max(0, began + length - time.monotonic()))
            getattr(host, REMEDIES[fault])()
            cluster.wait_until_well()
            if kind != "nats":
                audience.seat(host)
            audience.wait_for_calm()
            silence = max(watcher.longest_silence_between(began, time.monotonic())
                          for watcher in audience.present())
            silences[kind, fault].append(silence)
            print(f"{number:2} {time.strftime('%T')} {fault} {host.name} ({kind}) for {length} s: "
                  f"silent for {silence:.2f} s", flush=True)
            assert game.popen.poll() is None, game.messages
            for watcher in audience.present():
                watcher.assert_every_step()
        metres, degrees = audience.assert_whole(match)
    print(f"No frame was further than {metres:.4f} m and {degrees:.4f}° from an undisturbed run's.")
    for (kind, fault), lengths in sorted(silences.items()):
        print(f"{kind:10}{fault:10}{len(lengths):2} times, silent for up to {max(lengths):5.2f} s")
    for (kind, fault), lengths in silences.items():
        is_brief = kind == "bystander" or (fault == "drain" and kind != "nats")
        assert max(lengths) <= (BRIEF_SILENCE if is_brief else cluster.lease + 3), (kind, fault)
