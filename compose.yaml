# Copy .env.example to .env, fill in the tokens, then: docker compose up -d --build
services:
  puzzlebot:
    build: .
    restart: unless-stopped
    env_file: .env
    # These win over .env, whose values may be meant for running outside Docker.
    environment:
      PUZZLEBOT_DATA_DIR: /data
      PUZZLEBOT_HTTP_ADDR: ":8080"
    volumes:
      - data:/data
    # The bot connects outwards and needs no port. This one is for /readyz and /metrics.
    # ports:
    #   - 127.0.0.1:8080:8080
    stop_grace_period: 10s
    read_only: true
    tmpfs:
      - /tmp:mode=1777
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
