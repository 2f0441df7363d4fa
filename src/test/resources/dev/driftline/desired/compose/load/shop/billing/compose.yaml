services:
  invoices:
    build: {target: "${STAGE}"}
    environment: [STAGE]
    networks: [back]
networks:
  back:
    ipam:
      config: [{subnet: 10.9.0.0/24}]
