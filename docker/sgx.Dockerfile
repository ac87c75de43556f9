# fedb-server with an SGX enclave. It takes target/fedb as scripts/build left it, so the signing key enters no image.

# Debian or Ubuntu, with Intel's libsgx-urts, libsgx-dcap-ql and a quote provider.
ARG SGX_BASE_IMAGE
FROM $SGX_BASE_IMAGE AS server
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends openjdk-17-jre-headless \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home fedb \
    && install -d -o fedb -g fedb -m 700 /etc/fedb
COPY target/fedb/bin /opt/fedb/bin
COPY target/fedb/lib /opt/fedb/lib
COPY LICENSE NOTICE /opt/fedb/
COPY docker/server-entrypoint /usr/local/bin/
USER 10001
ENV PATH=/opt/fedb/bin:$PATH FEDB_LISTEN_HOST=0.0.0.0
EXPOSE 5433
ENTRYPOINT ["server-entrypoint"]
