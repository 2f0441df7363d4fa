# A version 1 workspace with every key. Each later release must read it unchanged.
version: 1
hosts:
  local: unix:///var/run/docker.sock
  edge: ssh://deploy@edge.example.com:2222
  gpu: {url: "tcp://gpu.example.com:2376", tls: ~/.docker/gpu}
  prod: {context: prod}
sources:
  infra:
    path: infra
    paths: [edge/*]
    hosts: [edge]
stacks:
  netbox:
    source: infra
    path: stacks/netbox
    hosts: [local, edge]
    mode: compose
    files: [compose.yaml, prod.yaml]
    env_files: [prod.env]
    environment: {TAG: 4.10, DEBUG: False, REGION: null, UNSET: null}
    profiles: [metrics]
    remote_dir: /srv/netbox
    ignore: [web.environment.BUILD, "*.labels.com.example.*"]
    jobs: [migrate]
    on_failure: keep
    overrides:
      edge: {environment: {TAG: "4.0"}, project: netbox-edge, take_over: true, profiles: []}
secret_patterns: [LICENCE]
