# One server behind Caddy, which gets the TLS certificate.
#   DOMAIN=cards.example.org docker compose -f deploy/compose.yaml up -d --build
name: samedeal

services:
  samedeal:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      SAMEDEAL_TRUSTED_PROXY: 172.29.87.0/24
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
    ipam: { config: [{ subnet: 172.29.87.0/24 }] }

volumes:
  data:
  certificates:
