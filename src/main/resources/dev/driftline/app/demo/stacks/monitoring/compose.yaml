services:
  prometheus:
    image: prom/prometheus:v3
    restart: unless-stopped
    command: [--storage.tsdb.retention.time=30d]
    volumes:
      - metrics:/prometheus

  alerts:
    image: prom/alertmanager:v0.28
    restart: unless-stopped
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:9093/-/ready"]
      interval: 2s
      retries: 2

  grafana:
    image: grafana/grafana:12.1
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    depends_on: [prometheus]

volumes:
  metrics:
