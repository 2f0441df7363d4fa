services:
  caddy:
    image: caddy:2
    restart: always
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./sites:/etc/caddy:ro
      - certificates:/data

volumes:
  certificates:
