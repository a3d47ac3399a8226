# Added to docker/cluster.yaml: a publisher, and a spectator for each node.
x-client: &client
  image: ${CAMDIRECTOR_IMAGE}
  volumes: ["${FILES}:/files:ro"]
  healthcheck: { disable: true }

x-spectator: &spectator
  <<: *client
  command: watch --session match --feed program --server haproxy:7710 --token ${SPECTATOR_TOKEN}

services:
  publisher:
    <<: *client
    command: >
      publish /files/short.csv --config /files/cameras.toml --set delay=3 --session match
      --server haproxy:7710 --token ${PUBLISHER_TOKEN}
  spectator1: *spectator
  spectator2: *spectator
  spectator3: *spectator

networks:
  default:
    internal: true
