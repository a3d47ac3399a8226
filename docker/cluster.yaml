# Three nodes on NATS, behind HAProxy. See docs/cluster.md.
x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

x-tool: &tool
  <<: *service
  image: ${CAMDIRECTOR_IMAGE:-camdirector}-tools
  build: cluster

x-node: &node
  <<: *service
  image: ${CAMDIRECTOR_IMAGE:-camdirector}
  build: { context: .., dockerfile: docker/Dockerfile }
  environment:
    CAMDIRECTOR_SECRET: ${CAMDIRECTOR_SECRET:?set it, as to the output of openssl rand -hex 32}
    CAMDIRECTOR_NATS: nats://camdirector:${NATS_PASSWORD}@nats:4222
  depends_on:
    nats: { condition: service_healthy }

services:
  nats:
    <<: *tool
    command: nats-server --config /etc/nats.conf
    environment:
      # NATS would read a bare value that starts with a digit as a number.
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?set it, as to the output of openssl rand -hex 16}"'
    volumes: ["./cluster/nats.conf:/etc/nats.conf:ro", "jetstream:/data"]
    healthcheck:
      test: [CMD, bash, -c, "read -r </dev/tcp/127.0.0.1/4222"]
      interval: 2s
  node1: *node
  node2: *node
  node3: *node
  haproxy:
    <<: *tool
    command: haproxy -W -db -f /etc/haproxy.cfg
    volumes: ["./cluster/haproxy.cfg:/etc/haproxy.cfg:ro"]
    # There is no TLS, so the ports are published to this machine only.
    ports: ["127.0.0.1:7710:7710", "127.0.0.1:7711:7711"]
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
      node3: { condition: service_healthy }

volumes:
  jetstream:
