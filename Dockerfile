# The default target is fedb-server. The target "clinic" is the sample application. See docs/installing.md.

FROM debian:12 AS build
WORKDIR /src
COPY . .
# The script installs the compilers. The second build adds the sample's fat jar.
RUN scripts/build \
    && mvn --batch-mode --quiet --projects samples/clinic --also-make verify \
        -Dmaven.test.skip -Dmaven.javadoc.skip -Dmaven.source.skip

FROM debian:12-slim AS runtime
# The JRE's installation fails without the directory of manual pages, which the slim image leaves out.
RUN mkdir -p /usr/share/man/man1 \
    && apt-get update \
    && apt-get install --yes --no-install-recommends openjdk-17-jre-headless libssl3 curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home fedb \
    && install -d -o fedb -g fedb -m 700 /etc/fedb
COPY --from=build /src/target/fedb /opt/fedb
ENV PATH=/opt/fedb/bin:$PATH

FROM runtime AS clinic
RUN install -d -o fedb -g fedb -m 700 /var/lib/clinic
COPY --from=build /src/samples/clinic/target/*-application.jar /opt/clinic/clinic.jar
COPY docker/clinic-entrypoint /usr/local/bin/
USER 10001
EXPOSE 8080
ENTRYPOINT ["clinic-entrypoint"]
CMD ["java", "-jar", "/opt/clinic/clinic.jar"]

FROM runtime AS server
COPY docker/server-entrypoint /usr/local/bin/
USER 10001
ENV FEDB_LISTEN_HOST=0.0.0.0 FEDB_MONITOR_PORT=9433
EXPOSE 5433
HEALTHCHECK --start-period=1m CMD curl --fail --silent "http://127.0.0.1:$FEDB_MONITOR_PORT/health" || exit 1
ENTRYPOINT ["server-entrypoint"]
