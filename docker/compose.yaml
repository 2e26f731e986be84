# An open server with Prometheus and Grafana. docs/deployment.md says how to make it public.
#   docker compose -f docker/compose.yaml up
#   docker compose -f docker/compose.yaml --profile bots up
name: seamless

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-build: &build
  context: ..
  dockerfile: docker/Dockerfile
  target: server

services:
  # Makes up the admin token, the first time.
  token:
    <<: *confined
    build: *build
    entrypoint: [sh, -c]
    command:
      - umask 077; test -s /data/admin-token || head -c 24 /dev/urandom | base64 >/data/admin-token
    network_mode: none
    healthcheck: { disable: true }
    volumes: ["data:/data"]

  server:
    <<: *confined
    build: *build
    depends_on:
      token: { condition: service_completed_successfully }
    environment:
      SEAMLESS_OPEN: "true"
      SEAMLESS_MODE: ${SEAMLESS_MODE:-sandbox}
      SEAMLESS_ADMIN_TOKEN_FILE: /data/admin-token
      SEAMLESS_RESULTS_FILE: /data/results.jsonl
      SEAMLESS_DRAIN_TIMEOUT: "30"
    # Longer than the drain, or Docker would kill it halfway.
    stop_grace_period: 45s
    restart: unless-stopped
    ports:
      - ${GAME_IP:-127.0.0.1}:7777:7777/udp
      # The play page and WebSocket, and WebTransport.
      - ${GAME_IP:-127.0.0.1}:7779:7779/tcp
      - ${GAME_IP:-127.0.0.1}:7779:7779/udp
      - 127.0.0.1:7778:7778
    volumes:
      - ../levels:/levels:ro
      - data:/data

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    image: grafana/grafana:11.2.0
    restart: unless-stopped
    environment:
      # Anyone on this machine may look, and there is no account with a default password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/seamless.json
    ports: ["127.0.0.1:3000:3000"]
    tmpfs: [/tmp]
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/seamless.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/seamless.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/seamless.json:ro
      - grafana:/var/lib/grafana

  bots:
    <<: *confined
    profiles: [bots]
    build:
      <<: *build
      target: loadtest
    depends_on:
      server: { condition: service_healthy }
    # They all come from one address, which may make only so many handshakes a second.
    command: run --server server:7777 --bots ${BOTS:-200} --join-rate 25 --duration 3600

volumes:
  data:
  prometheus:
  grafana:
