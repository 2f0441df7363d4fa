services:
  web:
    cap_add: [NET_ADMIN, CHOWN]
    security_opt: ["no-new-privileges:true"]
    dns: !reset []
    labels: {tier: edge}
    volumes: ["./public:/srv/site"]
