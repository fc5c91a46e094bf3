# Three nodes on PostgreSQL and NATS, behind Caddy. Use letters and digits in the passwords.
#   DOMAIN=cards.example.org DB_PASSWORD=... NATS_PASSWORD=... \
#     docker compose -f deploy/compose.cluster.yaml up -d --build
name: samedeal-cluster

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  environment:
    SAMEDEAL_DB: postgresql://samedeal:${DB_PASSWORD:?Set DB_PASSWORD}@postgres/samedeal
    SAMEDEAL_NATS: nats://samedeal:${NATS_PASSWORD:?Set NATS_PASSWORD}@nats:4222
    SAMEDEAL_TRUSTED_PROXY: 172.29.88.0/24,fd5a:3ede:a1:88::/64
    SAMEDEAL_LOG_FORMAT: json
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: { nofile: 65536 }

services:
  # Named one by one, so that each can be restarted in its turn.
  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: samedeal
      POSTGRES_PASSWORD: ${DB_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, samedeal]
      interval: 2s
      retries: 30

  nats:
    image: nats:2
    restart: unless-stopped
    command: [--user, samedeal, --pass, "${NATS_PASSWORD}"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN to the name of your site}
      UPSTREAMS: node1:8765 node2:8765 node3:8765
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    ulimits: { nofile: 65536 }

networks:
  default:
    # Without it, all IPv6 visitors would come from Docker's own address and share one set of limits.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.29.88.0/24 }, { subnet: "fd5a:3ede:a1:88::/64" }] }

volumes:
  database:
  certificates:
