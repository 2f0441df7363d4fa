# rendered.json and rendered.yaml are what Compose 5 prints for this folder, with HOME=/home/op
# and the folder's path written as /local/shop.
name: Shop
include:
  - billing/compose.yaml
x-logging: &logging
  driver: json-file
  options: {max-size: 10m, max-file: 3}
services:
  web:
    extends: {file: common/base.yaml, service: base}
    image: registry.example.com/web:${TAG:-1.0}
    build:
      args: [TAG, UNSET]
      ssh: [default]
      additional_contexts: [assets=./assets, tools=docker-image://busybox]
    command: serve --title "Tom's <shop>" --price $$5
    entrypoint: ""
    logging: *logging
    env_file:
      - web.env
      - {path: absent.env, required: false}
    environment:
      RATIO: 1.10
      SINCE: 2024-02-01
      DEBUG: yes
      EMPTY:
      URL: ${DATABASE_URL}
    labels: [tier=front, bare]
    ports: [80, "127.0.0.1:8443:443", "9-10:9-10/udp", "[::1]:9000-9005:90"]
    volumes:
      - ./site:/srv/site/:ro,z
      - ~/cache:/cache
      - data:/data:nocopy
      - /scratch
      - {type: tmpfs, target: /tmp, tmpfs: {size: 1.5m, mode: 01777}}
      - {type: bind, source: /etc/ssl, target: /ssl, bind: {create_host_path: false}}
    extra_hosts: {gateway: ["10.0.0.1", "[fd00::1]"]}
    devices: [/dev/fuse, "/dev/sda:/dev/xvda:r"]
    ulimits: {nproc: 100, nofile: {soft: 0, hard: 2048}}
    healthcheck: {test: curl -f localhost, interval: 90s, retries: "3"}
    blkio_config:
      device_read_bps: [{path: /dev/sda, rate: 1mb}]
    deploy:
      resources:
        limits: {cpus: "0.1", memory: 512M}
        reservations:
          devices: [{capabilities: [gpu]}]
    configs: [{source: motd, mode: 0440}]
    secrets: [token]
    links: ["invoices:billing"]
    post_start: [{command: touch /ready}]
    x-owner: storefront
  sidecar:
    image: busybox
    network_mode: service:web
    pull_policy: if_not_present
    privileged: false
    init: false
  debug:
    image: busybox
    profiles: [debug]
    volumes: [traces:/traces]
volumes:
  data:
    external: {name: shop-data}
  traces:
configs:
  motd:
    content: |
      Welcome to ${COMPOSE_PROJECT_NAME}.
      This line is here to be longer than the eighty columns at which other text is folded.
secrets:
  token: {file: ./token.txt, labels: {note: "A sentence that is long enough to pass the eighty columns at which text is folded"}}
