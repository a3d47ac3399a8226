# A server with nginx in front of it, for spectators who read segments. See docs/segments.md.
x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

services:
  camdirector:
    <<: *service
    image: ${CAMDIRECTOR_IMAGE:-camdirector}
    build: { context: .., dockerfile: docker/Dockerfile }
    environment:
      CAMDIRECTOR_SECRET: ${CAMDIRECTOR_SECRET:?set it, as to the output of openssl rand -hex 32}
    # There is no TLS, so the ports are published to this machine only.
    ports: ["127.0.0.1:7710:7710", "127.0.0.1:7711:7711"]
  nginx:
    <<: *service
    image: ${CAMDIRECTOR_IMAGE:-camdirector}-tools
    build: cluster
    command: [nginx, -e, stderr, -c, /etc/cache.conf, -g, "daemon off;"]
    volumes: ["./cache/nginx.conf:/etc/cache.conf:ro"]
    tmpfs: ["/tmp:mode=1777"]
    ports: ["127.0.0.1:7712:7712"]
    depends_on:
      camdirector: { condition: service_healthy }
