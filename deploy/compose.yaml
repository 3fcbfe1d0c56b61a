# Copy duet.env.example to .env in this folder and fill it in, then: docker compose up -d --build
name: duet

x-duet: &duet
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://duet:${POSTGRES_PASSWORD:?set it in .env}@postgres/duet
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data # holds the generated secret key, which every process must share
  init: true
  restart: unless-stopped

services:
  serve:
    <<: *duet
    ports: # for a proxy with TLS and a mail server on this machine
      - 127.0.0.1:8000:8000
      - 127.0.0.1:2525:2525
    stop_grace_period: 70s # mail that is on its way out gets a minute
    depends_on:
      postgres:
        condition: service_healthy

  worker:
    <<: *duet
    command: celery -A duet_site worker --concurrency 2
    healthcheck:
      disable: true # the image's check is for the site; /healthz/mail covers the workers
    stop_grace_period: 70s
    depends_on:
      serve:
        condition: service_healthy # it has migrated
      redis:
        condition: service_started

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: duet
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username duet
      interval: 5s
      retries: 24
    restart: unless-stopped

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it only wakes workers, so it needs no disk
    restart: unless-stopped

volumes:
  data:
  postgres:
