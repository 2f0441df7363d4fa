spare_managers: true
services:
  web:
    replicas: 4
    zone: dmz
    limits: {cpus: "0.5", memory: 256M}
  worker: {}
