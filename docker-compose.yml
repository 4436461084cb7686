# Settings come from .env. With COMPOSE_PROFILES=postgres there, PostgreSQL runs too.
name: feint

services:
  feint:
    build: .
    env_file: .env
    environment:
      FEINT_DATABASE_URL: ${FEINT_DATABASE_URL:-sqlite:////data/feint.db}
      FEINT_COPIES: /data
      FEINT_HEALTH_FILE: /tmp/feint-health
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false
    restart: unless-stopped
    stop_grace_period: 30s
    init: true
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

  postgres:
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: feint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    # By default, an error in PostgreSQL's own log can quote a row, with its seed and picks.
    command: [postgres, -c, log_error_verbosity=terse]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, feint]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging: *logging

volumes:
  data:
  postgres:
