# Deskhand on one machine. docs/deploying.md explains it.
name: deskhand

x-service: &service
  restart: unless-stopped
  logging:
    driver: local  # rotates

x-deskhand: &deskhand
  <<: *service
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://deskhand@postgres:5432/deskhand
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put one in .env, as docs/deploying.md shows}
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_NAMESPACE: deskhand
    DESKHAND_TEMPORAL_UI: ${DESKHAND_TEMPORAL_UI:-http://localhost:${TEMPORAL_UI_PUBLISHED_PORT:-8233}}
    DESKHAND_HTTP_LOCAL_URL: http://127.0.0.1:${API_PUBLISHED_PORT:-8000}
    DESKHAND_HOME: /tmp/deskhand
    DESKHAND_METRICS_HOST: 0.0.0.0
    DESKHAND_METRICS_PORT: 9464
    DESKHAND_SHUTDOWN_GRACE: 30
  stop_grace_period: 75s
  depends_on:
    postgres: {condition: service_healthy}
    temporal-namespace: {condition: service_completed_successfully}

x-temporal-job: &temporal-job
  image: temporalio/admin-tools:1.31.4
  restart: on-failure:10
  volumes: ["./docker:/deskhand:ro"]

services:
  api:
    <<: *deskhand
    command: [deskhand, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:${API_PUBLISHED_PORT:-8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')
      <<: &patience {interval: 10s, timeout: 5s, retries: 6, start_period: 60s}

  worker:
    <<: *deskhand
    command: [deskhand, worker]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          from urllib.request import urlopen;
          assert b'\ndeskhand_worker_up 1' in urlopen('http://127.0.0.1:9464/metrics').read()
      <<: *patience

  postgres:
    <<: *service
    image: pgvector/pgvector:0.8.7-pg18
    # An error's detail quotes the row, so it is kept out of the log.
    command: [postgres, -c, max_connections=300, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: deskhand
      POSTGRES_DB: deskhand
      POSTGRES_PASSWORD: *password
    volumes: ["postgres:/var/lib/postgresql"]
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      # Over TCP, since the server that first sets up the volume listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, deskhand]
      <<: *patience

  temporal-schema:
    <<: *temporal-job
    command: [sh, /deskhand/temporal-schema.sh]
    environment:
      SQL_PASSWORD: *password
    depends_on:
      postgres: {condition: service_healthy}

  temporal:
    <<: *service
    image: temporalio/server:1.31.4
    environment:
      DB: postgres12
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: deskhand
      POSTGRES_PWD: *password
      SQL_MAX_CONNS: 10
      SQL_MAX_IDLE_CONNS: 10
      BIND_ON_IP: 0.0.0.0
      LOG_LEVEL: warn
      DYNAMIC_CONFIG_FILE_PATH: /deskhand/temporal-tuning.yaml
    volumes: ["./docker:/deskhand:ro"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "7233"]
      <<: *patience
    depends_on:
      temporal-schema: {condition: service_completed_successfully}

  temporal-namespace:
    <<: *temporal-job
    command: [sh, /deskhand/temporal-namespace.sh]
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: deskhand
    depends_on:
      temporal: {condition: service_healthy}

  temporal-ui:
    <<: *service
    image: temporalio/ui:2.56.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: deskhand
    ports: ["127.0.0.1:${TEMPORAL_UI_PUBLISHED_PORT:-8233}:8080"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "8080"]
      <<: *patience
    depends_on:
      temporal: {condition: service_healthy}

volumes:
  postgres:
