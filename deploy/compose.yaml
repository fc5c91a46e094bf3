# One server behind Caddy, which gets the TLS certificate.
#   DOMAIN=cards.example.org docker compose -f deploy/compose.yaml up -d --build
name: samedeal

services:
  samedeal:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      SAMEDEAL_TRUSTED_PROXY: 172.29.87.0/24,fd5a:3ede:a1:87::/64
      SAMEDEAL_LOG_FORMAT: json
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: { nofile: 65536 }

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN to the name of your site}
      UPSTREAMS: samedeal:8765
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    ulimits: { nofile: 65536 }

networks:
  default:
    # Without it, all IPv6 visitors would come from Docker's own address and share one set of limits.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.29.87.0/24 }, { subnet: "fd5a:3ede:a1:87::/64" }] }

volumes:
  data:
  certificates:
