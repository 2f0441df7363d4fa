services:
  server:
    image: restic/rest-server:0.14
    restart: unless-stopped
    environment:
      OPTIONS: --append-only
    volumes:
      - ./repositories:/data
