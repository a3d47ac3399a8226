# A server and its clients, with tokens and TLS, on a network with no way out.
x-client: &client
  image: ${CAMDIRECTOR_IMAGE}
  volumes: ["${FILES}:/files:ro"]
  healthcheck: { disable: true }

services:
  server:
    image: ${CAMDIRECTOR_IMAGE}
    volumes: ["${FILES}:/files:ro"]
    read_only: true
    environment:
      CAMDIRECTOR_SECRET: ${SECRET}
      CAMDIRECTOR_TLS_CERT: /files/server.pem
      CAMDIRECTOR_TLS_KEY: /files/server.key
      CAMDIRECTOR_LOG_FORMAT: json
  publisher:
    <<: *client
    command: >
      publish /files/${TRACE} --config /files/cameras.toml --speed ${SPEED} --session match
      --server tls://server:7710 --ca /files/server.pem --token ${PUBLISHER_TOKEN}
  spectator:
    <<: *client
    command: >
      watch --session match --feed program
      --server tls://server:7710 --ca /files/server.pem --token ${SPECTATOR_TOKEN}
  crew:
    <<: *client
    command: >
      watch --session match --feed program
      --server tls://server:7710 --ca /files/server.pem --token ${CREW_TOKEN}

networks:
  default:
    internal: true
