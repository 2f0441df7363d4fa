spare_managers: false
services:
  web:
    limits: {memory: 128M}
  worker: {}
