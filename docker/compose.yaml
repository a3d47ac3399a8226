# The demo: docker compose -f docker/compose.yaml up
services:
  demo:
    image: ${CAMDIRECTOR_IMAGE:-camdirector}
    build: { context: .., dockerfile: docker/Dockerfile }
    # It takes no tokens, so its ports are published to this machine only.
    command: demo --insecure
    ports: ["127.0.0.1:7710:7710", "127.0.0.1:7711:7711"]
    read_only: true
    cap_drop: [ALL]
