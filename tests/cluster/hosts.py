"""Nodes and NATS servers, each in a network namespace of its own, behind the example's HAProxy."""
import contextlib
import http.client
import json
import os
import re
import signal
import subprocess

from harness import BINARY, ROOT, Process, Server, eventually

OWN_ADDRESS = "10.77.0.1"  # of the tests and the balancer
NODES = {f"node{number}": f"10.77.0.1{number}" for number in (1, 2, 3)}
NATS_SERVERS = {f"nats{number}": f"10.77.0.2{number}" for number in (1, 2, 3)}


def sh(*command, **more):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **more).stdout


def get(address, path):
    """The status and the body, or 0 if there is no answer."""
    try:
        with contextlib.closing(http.client.HTTPConnection(address, timeout=5)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()
    except OSError:
        return 0, ""


class Network:
    def __init__(self):
        assert not sh("ip", "link", "show", "up"), "use ./run cluster-test, for a new network"
        os.makedirs("/run/netns", exist_ok=True)
        sh("mount", "-t", "tmpfs", "hosts", "/run/netns")
        commands = ["link set lo up", "link add hub up type bridge",
                    f"addr add {OWN_ADDRESS}/24 dev hub"]
        for name, address in {**NODES, **NATS_SERVERS}.items():
            commands += [f"netns add {name}",
                         f"link add {name} up master hub type veth peer name eth0 netns {name}",
                         f"-n {name} addr add {address}/24 dev eth0",
                         f"-n {name} link set eth0 up", f"-n {name} link set lo up"]
        for command in commands:
            sh("ip", *command.split())


class Host:
    """One program that can fail in every way. `process` is its latest run."""

    def __init__(self, name, address, program, *args):
        self.name, self.address = name, address
        self._command = "netns", "exec", name, program, *args
        self._earlier_messages = ""
        self.process = None

    def start(self):
        self._earlier_messages = self.messages
        self.process = Process(*self._command, program="ip")

    @property
    def messages(self):
        return self._earlier_messages + (self.process.messages if self.process else "")

    def kill(self):
        self.process.__exit__()

    def drain(self):
        self.process.popen.terminate()
        self.process.popen.wait()

    def freeze(self):
        self.process.popen.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.popen.send_signal(signal.SIGCONT)

    def partition(self):
        """From the other five. Clients still reach it."""
        self._nft(f"""table ip partition {{
            chain in {{
                type filter hook input priority 0; iif eth0 ip saddr != {OWN_ADDRESS} drop
            }}
            chain out {{
                type filter hook output priority 0; oif eth0 ip daddr != {OWN_ADDRESS} drop
            }}
        }}\n""")

    def rejoin(self):
        self._nft("flush ruleset\n")

    def _nft(self, rules):
        sh("ip", "netns", "exec", self.name, "nft", "-f", "-", input=rules)


class Node(Host):
    request, get, metrics = Server.request, Server.get, Server.metrics

    def __init__(self, name, replicas):
        address = NODES[name]
        self.tcp, self.http = f"{address}:7710", f"{address}:7711"
        urls = ",".join(f"nats://{server}:4222" for server in NATS_SERVERS.values())
        super().__init__(name, address, BINARY, "serve", "--listen", self.tcp, "--http", self.http,
                         "--insecure", "--nats", urls, "--nats-replicas", replicas)

    def start(self):
        super().start()
        self.process.wait_for("listening on http")

    def is_well(self):
        return get(self.http, "/readyz")[0] == 200


class NatsServer(Host):
    def __init__(self, name, folder):
        address = NATS_SERVERS[name]
        routes = ",".join(f"nats://{server}:6222" for server in NATS_SERVERS.values())
        super().__init__(name, address, os.environ["NATS_FOR_REPLICAS"], "-a", address, "-m", 8222,
                         "-js", "-sd", folder / name, "--name", name, "--cluster_name", "test",
                         "--cluster", f"nats://{address}:6222", "--routes", routes)

    def streams(self):
        """JetStream's report on each that it holds, by name."""
        body = get(f"{self.address}:8222", "/jsz?streams=true&config=true")[1]
        return {stream["name"]: stream
                for account in json.loads(body or "{}").get("account_details", [])
                for stream in account.get("stream_detail", [])}

    def is_well(self):
        """Every stream that it holds has a leader, and those that it leads are on all replicas."""
        groups = [stream.get("cluster", {}) for stream in self.streams().values()]
        return get(f"{self.address}:8222", "/healthz")[0] == 200 and all(
            group.get("leader") and (group["leader"] != self.name or all(
                replica["current"] for replica in group.get("replicas", []))) for group in groups)


class Cluster:
    def __init__(self, network, folder, replicas):
        self.lease = 15 if replicas > 1 else 3  # s
        self.tcp = f"{OWN_ADDRESS}:7710"
        self.nats_servers = [NatsServer(name, folder) for name in NATS_SERVERS]
        self.nodes = [Node(name, replicas) for name in NODES]
        self._folder = folder
        self._balancer = None

    def __enter__(self):
        for hosts in (self.nats_servers, self.nodes):
            for host in hosts:
                host.start()
            eventually(lambda: all(host.is_well() for host in hosts))
        config = (ROOT / "docker/cluster/haproxy.cfg").read_text()
        config = re.sub(r"(node\d):", lambda name: NODES[name[1]] + ":", config)
        config = re.sub(r"resolvers docker\n(  .*\n)*| resolvers docker", "", config)
        (self._folder / "haproxy.cfg").write_text(config)
        self._balancer = Process("-f", self._folder / "haproxy.cfg", program="haproxy")
        eventually(lambda: get(f"{OWN_ADDRESS}:7711", "/readyz")[0] == 200)
        return self

    def wait_until_well(self):
        eventually(lambda: all(host.is_well() for host in self.nats_servers + self.nodes))

    def owner(self):
        """Waits until one node runs the only session."""
        def has_one_owner():
            owners[:] = [node for node in self.nodes if node.metrics()["sessions"] > 0]
            return len(owners) == 1

        owners = []
        eventually(has_one_owner)
        return owners[0]

    def carries_publisher(self, node):
        """The publisher is the only client that comes through the balancer."""
        return '"haproxy"' in sh("ss", "-Htnp", "state", "established", "dst", node.tcp)

    def __exit__(self, failed, *error):
        self._balancer.__exit__()
        for host in self.nodes + self.nats_servers:
            host.kill()
            host.rejoin()
            (self._folder / f"{host.name}.log").write_text(host.messages)
        print(f"The logs are in {self._folder}.")
