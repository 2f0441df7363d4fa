services:
  wiki:
    image: requarks/wiki:2
    restart: unless-stopped
    environment:
      DB_TYPE: sqlite
    volumes:
      - pages:/wiki/data

volumes:
  pages:
