# From the repository's root: docker build -f deploy/Dockerfile -t duet-by-mail .
FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements/run.lock .
RUN python -m venv /opt/duet && /opt/duet/bin/pip install --no-cache-dir --requirement run.lock
COPY . .
RUN /opt/duet/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home --home-dir /data duet \
    && install --directory --owner duet --group duet --mode 700 /data
COPY --from=build /opt/duet /opt/duet
# With this, glibc gives the memory of a large mail back to the system.
ENV MALLOC_MMAP_THRESHOLD_=524288
ENV PATH=/opt/duet/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DUET_DATA=/data \
    DUET_HTTP=0.0.0.0:8000 \
    DUET_SMTP=0.0.0.0:2525
USER duet
WORKDIR /data
VOLUME /data
EXPOSE 8000 2525
HEALTHCHECK --start-period=60s CMD ["python", "-c", \
    "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=20)"]
CMD ["duet", "serve"]
