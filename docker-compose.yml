# PostgreSQL, fedb-server and the clinic sample. docs/installing.md says how to start it.

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the superuser of PostgreSQL}
      CLINIC_PASSWORD: &clinic-password ${CLINIC_PASSWORD:?choose a password for the role clinic}
    volumes:
      - database:/var/lib/postgresql
      - ./docker/postgres-init.sql:/docker-entrypoint-initdb.d/clinic.sql:ro
    healthcheck:
      # By TCP, which the image's temporary server does not offer while it runs the script.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 60

  fedb-server:
    <<: *confined
    build:
      context: .
      target: server
    environment:
      PGPASSWORD: *clinic-password
    volumes:
      - server-files:/etc/fedb:ro
    # Longer than the server takes to drain its transactions.
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy

  clinic:
    <<: *confined
    build:
      context: .
      target: clinic
    environment:
      CLINIC_DATABASE: postgresql://clinic@postgres:5432/clinic
      CLINIC_SERVER: fedb-server:5433
      CLINIC_PASSWORD: *clinic-password
      SERVER_ADDRESS: 0.0.0.0
    volumes:
      - client-key:/var/lib/clinic
      - server-files:/etc/fedb
    # The sample's API has no authentication, so it stays on this machine.
    ports:
      - 127.0.0.1:8080:8080
    depends_on:
      postgres:
        condition: service_healthy
      fedb-server:
        condition: service_started

volumes:
  database:
  server-files:
  client-key:
