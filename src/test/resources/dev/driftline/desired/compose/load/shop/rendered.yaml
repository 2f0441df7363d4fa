name: shop
services:
  invoices:
    build:
      context: /local/shop/billing
      dockerfile: Dockerfile
      target: prod
    environment:
      STAGE: prod
    networks:
      back: null
  sidecar:
    depends_on:
      web:
        condition: service_started
        restart: true
        required: true
    image: busybox
    init: false
    network_mode: service:web
    pull_policy: missing
  web:
    build:
      context: /local/shop
      dockerfile: Dockerfile
      args:
        TAG: "2.4"
      ssh:
        - default
      additional_contexts:
        assets: /local/shop/assets
        tools: docker-image://busybox
    blkio_config:
      device_read_bps:
        - path: /dev/sda
          rate: "1048576"
    cap_add:
      - CHOWN
      - NET_ADMIN
    command:
      - serve
      - --title
      - Tom's <shop>
      - --price
      - $$5
    configs:
      - source: motd
        mode: "0440"
    depends_on:
      invoices:
        condition: service_started
        restart: true
        required: true
    deploy:
      resources:
        limits:
          cpus: 0.1
          memory: "536870912"
        reservations:
          devices:
            - capabilities:
                - gpu
              count: -1
    devices:
      - source: /dev/fuse
        target: /dev/fuse
        permissions: rwm
      - source: /dev/sda
        target: /dev/xvda
        permissions: r
    entrypoint: []
    environment:
      DEBUG: 'yes'
      EMPTY: null
      GREETING: hello $$you
      IMAGE: web:2.4
      RATIO: "1.1"
      SINCE: 2024-02-01 00:00:00 +0000 UTC
      URL: postgres://db/shop
    extra_hosts:
      - gateway=10.0.0.1
      - gateway=fd00::1
    healthcheck:
      test:
        - CMD-SHELL
        - curl -f localhost
      interval: 1m30s
      retries: 3
    image: registry.example.com/web:2.4
    labels:
      bare: ""
      tier: edge
    links:
      - invoices:billing
    logging:
      driver: json-file
      options:
        max-file: "3"
        max-size: 10m
    networks:
      default: null
    ports:
      - mode: ingress
        target: 80
        protocol: tcp
      - mode: ingress
        host_ip: 127.0.0.1
        target: 443
        published: "8443"
        protocol: tcp
      - mode: ingress
        target: 10
        published: "10"
        protocol: udp
      - mode: ingress
        target: 9
        published: "9"
        protocol: udp
      - mode: ingress
        host_ip: ::1
        target: 90
        published: 9000-9005
        protocol: tcp
    restart: always
    secrets:
      - source: token
        target: /run/secrets/token
    security_opt:
      - no-new-privileges:true
    ulimits:
      nofile:
        soft: 0
        hard: 2048
      nproc: 100
    volumes:
      - type: bind
        source: /local/shop/common/certs
        target: /certs
        bind: {}
      - type: bind
        source: /local/shop/public
        target: /srv/site
        bind: {}
      - type: bind
        source: /home/op/cache
        target: /cache
        bind: {}
      - type: volume
        source: data
        target: /data
        volume:
          nocopy: true
      - type: volume
        target: /scratch
        volume: {}
      - type: tmpfs
        target: /tmp
        tmpfs:
          size: "1572864"
          mode: 1023
      - type: bind
        source: /etc/ssl
        target: /ssl
        bind:
          create_host_path: false
    post_start:
      - command:
          - touch
          - /ready
    x-owner: storefront
networks:
  back:
    name: shop_back
    ipam:
      config:
        - subnet: 10.9.0.0/24
  default:
    name: shop_default
volumes:
  data:
    name: shop-data
    external: true
secrets:
  token:
    name: shop_token
    file: /local/shop/token.txt
    labels:
      note: A sentence that is long enough to pass the eighty columns at which text
        is folded
configs:
  motd:
    name: shop_motd
    content: |
      Welcome to shop.
      This line is here to be longer than the eighty columns at which other text is folded.
x-logging:
  driver: json-file
  options:
    max-file: 3
    max-size: 10m
