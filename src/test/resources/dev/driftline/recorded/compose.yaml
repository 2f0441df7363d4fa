x-app: &app {image: 'lab/app:1', stop_grace_period: 0s}
services:
  db:
    <<: *app
    mem_limit: 64m
    environment: {DB: one}
    volumes: ['store:/data']
    healthcheck: {test: [CMD, 'true'], interval: 1s}
  seed:
    <<: *app
    command: ['true']
    depends_on: {db: {condition: service_healthy}}
  web:
    <<: *app
    environment: {WEB: one}
    ports: ['28080:80']
    networks: {default: {ipv4_address: 10.219.0.10}}
    depends_on: {db: {condition: service_started, restart: true}, seed: {condition: service_completed_successfully}}
  worker:
    <<: *app
    environment: {WORKER: one}
    deploy: {replicas: 2}
  vpn:
    <<: *app
    environment: {VPN: one}
    ports: ['28081:80']
    networks: {default: {ipv4_address: 10.219.0.11}}
  guest:
    <<: *app
    network_mode: service:vpn
networks:
  default: {labels: {rev: one}, ipam: {config: [{subnet: 10.219.0.0/24}]}}
volumes:
  store: {}
