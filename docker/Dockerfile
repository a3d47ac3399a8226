# From the repository's root: docker build -f docker/Dockerfile -t camdirector .
ARG BASE=debian:12-slim
ARG BUILD_BASE=${BASE}

FROM ${BUILD_BASE} AS build
WORKDIR /src
COPY . .
RUN ./run build && strip build/camdirector

FROM ${BASE}
COPY docker/runtime-packages.txt /tmp/
RUN if ! xargs dpkg -s </tmp/runtime-packages.txt >/dev/null 2>&1; then \
      apt-get update && \
      xargs apt-get install -y --no-install-recommends </tmp/runtime-packages.txt; \
    fi && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages.txt
COPY --from=build /src/build/camdirector /usr/local/bin/
USER 10001:10001

# The server refuses these addresses until it has CAMDIRECTOR_SECRET or CAMDIRECTOR_INSECURE.
ENV CAMDIRECTOR_LISTEN=0.0.0.0:7710 CAMDIRECTOR_HTTP=0.0.0.0:7711
EXPOSE 7710 7711

# The certificate is not for 127.0.0.1, and the check sends nothing secret.
HEALTHCHECK --interval=5s --timeout=3s CMD \
  address="127.0.0.1:${CAMDIRECTOR_HTTP##*:}/healthz"; \
  curl -fs --noproxy '*' "http://$address" || curl -fsk --noproxy '*' "https://$address" || exit 1

ENTRYPOINT ["camdirector"]
CMD ["serve"]
