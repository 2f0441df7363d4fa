# Every key that docker stack deploy converts. No task runs: only the specs matter.
services:
  plain:
    image: lab/app:1
    deploy: {replicas: 0}
  process:
    image: docker.io/lab/app:1
    entrypoint: /bin/sh -c
    command: ["echo $$HOME; sleep 9", "two words"]
    environment: [B=2, A=with space, BARE, EMPTY=]
    env_file: [vars.env]
    labels: {tier: front, empty: ""}
    user: "1000:1000"
    working_dir: /data
    hostname: "{{.Node.Hostname}}-{{.Task.Slot}}"
    init: true
    tty: true
    stdin_open: true
    read_only: true
    isolation: default
    stop_signal: SIGINT
    stop_grace_period: 1m30s
    cap_add: [net_admin, CAP_SYS_TIME]
    cap_drop: [ALL]
    sysctls: {net.core.somaxconn: 1024}
    ulimits: {nproc: 512, nofile: {soft: 1000, hard: 2000}}
    oom_score_adj: 100
    healthcheck:
      {test: test -e /, interval: 5s, timeout: 2s, retries: 4, start_period: 3s, start_interval: 1s}
    logging: {driver: json-file, options: {max-size: 1m, max-file: 3}}
    restart: on-failure:3
    deploy: {replicas: 0}
  wired:
    image: lab/app
    dns: [10.0.0.2, 10.0.0.1]
    dns_search: example.com
    extra_hosts: ["db:10.1.1.1", "six:::1"]
    healthcheck: {disable: true}
    cap_add: [chown, all]
    cap_drop: [kill]
    restart: unless-stopped
    ports:
      - "24100:80"
      - "24101-24102:81"
      - "24103-24104:82-83/udp"
      - "84"
      - 127.0.0.1:24105:85
      - {target: 86, published: 24106, mode: host}
    networks:
      back: {aliases: [second, first], driver_opts: {com.docker.network.endpoint.sysctls: net.ipv4.conf.IFNAME.log_martians=1}}
      named:
      outside:
    volumes:
      - /anonymous
      - store:/store/
      - cached:/cached:ro,nocopy
      - given:/given
      - ./here:/here:ro
      - /etc:/host/etc:rslave
      - {type: tmpfs, target: /scratch, tmpfs: {size: 1000000}}
      - {type: volume, source: store, target: /part, volume: {subpath: part}}
    configs: [page, {source: template, target: /etc/t.conf, uid: "10", gid: "20", mode: 0440}, theirs]
    secrets: [key, {source: key, target: again, mode: 0400}, {source: vault, target: /opt/vault}]
    deploy: {replicas: 0}
  scheduled:
    image: lab/app@sha256:4bcff63911fcb4448bd4fdacec207030997caf25e9bea4045fa6c8c44de311d1
    deploy:
      replicas: 0
      endpoint_mode: dnsrr
      labels: [route=/shop]
      resources:
        limits: {cpus: "0.33", memory: 1.5G, pids: 100}
        reservations:
          cpus: "0.1"
          memory: 20M
          generic_resources: [{discrete_resource_spec: {kind: NVIDIA-GPU, value: 1}}]
      restart_policy: {condition: on-failure, delay: 0s, max_attempts: 2, window: 2m}
      placement:
        constraints: [node.role==worker, node.labels.Zone != East]
        preferences: [{spread: node.labels.zone}, {spread: node.labels.rack}]
        max_replicas_per_node: 2
      update_config:
        {parallelism: 0, delay: 3s, failure_action: rollback, monitor: 20s, max_failure_ratio: 0.3, order: start-first}
      rollback_config: {delay: 1s}
  everywhere:
    image: lab/app:1
    networks: [host]
    credential_spec: {config: page}
    deploy: {mode: global, restart_policy: {}, placement: {constraints: [node.hostname == nowhere]}}
  batch:
    image: lab/app:1
    command: "true"
    deploy: {mode: replicated-job, replicas: 2}
  sweep:
    image: lab/app:1
    command: "true"
    deploy: {mode: global-job}
  ignoring:
    image: lab/app:1
    build: .
    container_name: one
    depends_on: [absent]
    network_mode: host
    privileged: true
    tmpfs: /run
    expose: [80]
    restart: "no"
    deploy: {replicas: 0}
networks:
  back:
    attachable: true
    internal: true
    labels: {zone: back}
    driver_opts: {com.docker.network.driver.mtu: "1400"}
    ipam: {config: [{subnet: 10.213.7.0/24}]}
  named: {name: "@P-named"}
  outside: {external: true, name: "@P-outside"}
  host: {external: true}
volumes:
  store: {labels: {keep: always}}
  cached: {driver: local, driver_opts: {type: tmpfs, device: tmpfs}}
  given: {external: true}
configs:
  page: {file: page.txt, labels: {kind: page}}
  template: {file: page.txt, template_driver: golang, name: "@P-template"}
  theirs: {external: true, name: "@P-theirs"}
secrets:
  key: {file: key.txt}
  vault: {file: key.txt, template_driver: golang}
