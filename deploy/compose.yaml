# From the repository's root: docker compose -f deploy/compose.yaml up --build
name: sudicka

services:
  sudicka:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: sudicka
    pull_policy: build
    ports:
      - 127.0.0.1:8000:8000
    environment:
      # Not published: a Prometheus on this network scrapes sudicka:9000.
      SUDICKA_METRICS_PORT: "9000"
      # One container has no balancer to wait for.
      SUDICKA_DRAIN: "0"
      # These come from your shell, where it sets them.
      SUDICKA_WORKERS:
      SUDICKA_API_KEYS:
      SUDICKA_RATE_LIMIT:
      SUDICKA_TRUSTED_PROXIES:
      SUDICKA_CORS_ORIGINS:
      SUDICKA_ACCESS_LOG:
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 60s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 15s
