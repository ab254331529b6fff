# See docs/container.md. Your own settings go in a file named .env, beside this one.
name: jobcrawl # The volume is named after it, whatever this folder is called.

services:
  jobcrawl:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    # Crawls get ten seconds, and then the database is stopped cleanly.
    stop_grace_period: 2m
    ports:
      - "127.0.0.1:8765:8765"
    volumes:
      - home:/var/lib/jobcrawl
    env_file:
      - path: .env
        required: false
    environment:
      # A proxy on this machine arrives from the container network's gateway, whose private address
      # varies. Trusting them all is safe only while the port is published on loopback alone.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      # Docker's default seccomp profile denies the namespaces that Chromium's sandbox is made of.
      JOBCRAWL_CHROMIUM_SANDBOX: ${JOBCRAWL_CHROMIUM_SANDBOX:-0}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    shm_size: 256mb # PostgreSQL's parallel queries outgrow the default.
    logging:
      options:
        max-size: 10m

volumes:
  home:
