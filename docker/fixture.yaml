# A server for a game's own tests: no tokens, on ports of this machine that Docker picks.
# See docs/deployment.md.
services:
  camdirector:
    image: ${CAMDIRECTOR_IMAGE:-camdirector}
    build: { context: .., dockerfile: docker/Dockerfile }
    environment:
      CAMDIRECTOR_INSECURE: "true"
      CAMDIRECTOR_DRAIN_SECONDS: "0"
    ports: ["127.0.0.1::7710", "127.0.0.1::7711"]
    read_only: true
    cap_drop: [ALL]
