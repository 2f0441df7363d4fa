services:
  base:
    restart: always
    cap_add: [CHOWN]
    security_opt: ["no-new-privileges:true"]
    dns: 10.0.0.2
    volumes: [./certs:/certs]
