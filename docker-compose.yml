# The secrets and any other settings go in a file named .env, beside this one.
# docs/operating.md shows how to write it.
name: spades-arena

x-part: &part
  build:
    context: .
    args:
      TOOLCHAINS: ${TOOLCHAINS:-}
      LIBRARIES: ${LIBRARIES:-}
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: [no-new-privileges=true]
  env_file: .env
  environment:
    ARENA_PUBLIC_URL: ${ARENA_PUBLIC_URL:?set it in .env, like https://spades.example.org}
    ARENA_SECRET_KEY: ${ARENA_SECRET_KEY:?set it in .env, from `openssl rand -hex 32`}
    DATABASE_URL: postgres://arena:${POSTGRES_PASSWORD}@postgres:5432/arena
    ARENA_BROKER_URL: redis://:${REDIS_PASSWORD}@redis:6379/0
  volumes:
    - files:/files
  logging:
    driver: local # It rotates the logs.
  depends_on:
    web: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  # It migrates the database before it serves, and the other parts wait until it is healthy.
  web:
    <<: *part
    command: [arena, serve, --only, web, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${WEB_ADDRESS:-127.0.0.1:8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/health/?only=site')
      interval: 15s
      start_period: 5m

  scheduler:
    <<: *part
    command: [arena, serve, --only, scheduler]
    healthcheck:
      test: find /data/scheduler.alive -mmin -1 | grep -q .
      start_period: 1m

  # Each plays one match at a time, on one core.
  worker:
    <<: *part
    command: [arena, worker]
    deploy:
      replicas: ${WORKERS:-2}
    # Docker's default profiles forbid the namespaces that the sandbox is made of. The container
    # still has no capability and no root, and each bot gets the arena's own seccomp filter.
    security_opt:
      - no-new-privileges=true
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    # Room for four bots at their limits, and for the referee.
    mem_limit: ${WORKER_MEMORY:-3g}
    pids_limit: 1024
    healthcheck:
      test: find /data/worker.alive -mmin -1 | grep -q .
      start_period: 1m

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: arena
      POSTGRES_DB: arena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, from `openssl rand -hex 32`}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --port 5432 --username arena
      interval: 5s
      start_period: 1m

  # The database is the queue of record, so Redis needs no volume.
  redis:
    image: redis:7.0
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env, from `openssl rand -hex 32`}
    healthcheck:
      test: redis-cli -p 6379 ping | grep -q PONG
      interval: 5s

volumes:
  database:
  files:
