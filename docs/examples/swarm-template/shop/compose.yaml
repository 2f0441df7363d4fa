# What is the same everywhere. deploy.yaml.j2 adds each service's deploy block.
services:
  web:
    image: ${WEB_IMAGE:-nginx:1.27}
  worker:
    image: ${WORKER_IMAGE:-busybox:1.37}
    command: [sleep, "86400"]
    init: true
