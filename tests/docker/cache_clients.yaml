# Added to docker/cache.yaml: a publisher, and a spectator behind the cache.
x-client: &client
  image: ${CAMDIRECTOR_IMAGE}
  volumes: ["${FILES}:/files:ro"]
  healthcheck: { disable: true }

services:
  publisher:
    <<: *client
    command: >
      publish /files/short.csv --config /files/cameras.toml --speed max --session match
      --server camdirector:7710 --token ${PUBLISHER_TOKEN}
  spectator:
    <<: *client
    command: watch --session match --feed program --server http://nginx:7712 --token ${SPECTATOR_TOKEN}

networks:
  default:
    internal: true
