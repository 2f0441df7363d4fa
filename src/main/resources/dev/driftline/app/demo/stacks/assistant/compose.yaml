services:
  chat:
    image: example/chat:1.8
    restart: unless-stopped
    environment:
      MODEL_URL: http://model:11434
      SPEECH_URL: http://speech:9000
      DB_HOST: db
    networks: [default, shared]

  model:
    image: ollama/ollama:0.12
    restart: unless-stopped
    gpus:
      - driver: nvidia
        device_ids: [GPU-aaaa]

  speech:
    image: example/speech:3
    restart: unless-stopped
    networks: [audio]
    gpus: [{driver: nvidia, device_ids: [GPU-bbbb]}]

  db:
    image: postgres:17
    restart: unless-stopped
    networks: [shared]

networks:
  audio:
  shared:
    external: true
