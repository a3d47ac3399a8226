# Debian's NATS and HAProxy for ../cluster.yaml, and its nginx for ../cache.yaml.
ARG BASE=debian:12-slim

FROM ${BASE}
COPY packages.txt /tmp/
RUN if ! xargs dpkg -s </tmp/packages.txt >/dev/null 2>&1; then \
      apt-get update && \
      xargs apt-get install -y --no-install-recommends </tmp/packages.txt; \
    fi && rm -rf /var/lib/apt/lists/* /tmp/packages.txt && \
    install -d -o 10001 -g 10001 -m 700 /data
USER 10001:10001
