x-app: &app
  restart: unless-stopped
  depends_on:
    db:
      condition: service_healthy

services:
  web:
    <<: *app
    image: example/shop-web:2.4
    ports:
      - 127.0.0.1:8000:8000
    environment:
      LOG_LEVEL: info
      CACHE_URL: redis://cache:6379/0
    mem_limit: 512m

  worker:
    <<: *app
    image: example/shop-jobs:2.4
    command: [work, --queue, orders]
    mem_limit: 256m
    deploy:
      replicas: 2

  mailer:
    <<: *app
    image: example/shop-jobs:2.4
    command: [work, --queue, mail]

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: shop
      POSTGRES_PASSWORD: only-a-demo
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready]
      interval: 2s

  cache:
    image: docker.io/library/redis:7
    restart: unless-stopped

volumes:
  db:
