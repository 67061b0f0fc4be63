# The site on a rented machine: HTTPS, restarts and nightly backups. See docs/hosting.md.
# Write DOMAIN=grader.example.org in a file `.env` beside this one, then run `docker compose up -d` in this folder.

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local  # Unlike the default one, it removes old lines.

services:
  site:
    <<: *confined
    build: ..
    init: true
    command: [grader, serve]
    environment:
      GRADER_DATA: /data
      GRADER_BACKUPS: /backups
      GRADER_HOST: 0.0.0.0
      GRADER_PORT: "8000"
      GRADER_URL: https://${DOMAIN:?Write DOMAIN=your.domain.name in the file .env}
      # The proxy's address changes from one start to the next. Never give this service `ports`: any client could then
      # claim any address.
      GRADER_TRUSTED_PROXY: any
      GRADER_METRICS_TOKEN: ${GRADER_METRICS_TOKEN-}
    tmpfs: [/tmp]
    volumes: ["data:/data", "backups:/backups"]
    stop_grace_period: 30s

  proxy:
    <<: *confined
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?Write DOMAIN=your.domain.name in the file .env}
      XDG_DATA_HOME: /data
      XDG_CONFIG_HOME: /config
    # IPv4 only. Docker would relay IPv6 itself, and all those clients would then seem to have one address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    tmpfs: [/config]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  data:
  backups:
  certificates:
