# For one machine and a few classes, `grader serve` alone is enough. See docs/scaling.md.
# Set GRADER_DB_PASSWORD in a file `.env` beside this one: PostgreSQL does not start without it.

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [inside]

x-settings: &settings
  GRADER_DATABASE: postgresql://grader@database:5432/grader
  GRADER_BROKER: redis://broker:6379/0
  PGPASSWORD: ${GRADER_DB_PASSWORD-}

x-grader: &grader
  <<: *confined
  build: .
  init: true
  tmpfs: [/tmp]
  environment: *settings
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}
    broker: {condition: service_healthy}

services:
  web:
    <<: *grader
    command: [grader, serve]
    environment:
      <<: *settings
      GRADER_DATA: /data
      GRADER_HOST: 0.0.0.0
      GRADER_PORT: "8000"
      GRADER_URL: ${GRADER_URL:-http://127.0.0.1:8000}
      GRADER_METRICS_TOKEN: ${GRADER_METRICS_TOKEN-}
    ports:
      - "${GRADER_BIND:-127.0.0.1}:8000:8000"
    networks: [inside, outside]
    volumes: ["web:/data"]
    healthcheck:
      # With no proxy: Docker passes the host's http_proxy on to its containers.
      test:
        - CMD
        - python
        - -c
        - from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/healthz')
      interval: 10s
      start_period: 30s

  worker:
    <<: *grader
    command: [grader, worker, --alive, /tmp/alive]
    deploy:
      replicas: ${GRADER_WORKERS:-2}
    healthcheck:
      test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 30s

  migrate:
    <<: *grader
    command: [grader, migrate]
    restart: "no"
    depends_on:
      database: {condition: service_healthy}
    healthcheck: {disable: true}

  database:
    <<: *confined
    image: postgres:17
    user: postgres
    command: [postgres, -c, max_connections=300, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: grader
      POSTGRES_PASSWORD: ${GRADER_DB_PASSWORD-}
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, grader]
      interval: 5s
      start_period: 30s

  broker:
    <<: *confined
    image: redis:7
    user: redis
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  inside:
    internal: true
  outside:

volumes:
  database:
  web:
