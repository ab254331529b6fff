# See docs/container.md.
ARG BASE=docker.io/library/debian:trixie-slim
FROM ${BASE}

# Named, and not left to the base: a volume opens only with the major version that made it.
ARG POSTGRESQL=17

# jobcrawl makes its own database in the volume, so Debian is told to make none.
RUN export DEBIAN_FRONTEND=noninteractive \
    && mkdir -p /etc/postgresql-common/createcluster.d \
    && echo "create_main_cluster = false" > /etc/postgresql-common/createcluster.d/none.conf \
    && apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates chromium curl fonts-nanum "postgresql-${POSTGRESQL}" python3 python3-venv \
        tesseract-ocr tesseract-ocr-kor tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home jobcrawl \
    && install -d -o jobcrawl -g jobcrawl -m 0700 /var/lib/jobcrawl

COPY . /usr/src/jobcrawl
RUN python3 -m venv /tmp/uv \
    && /tmp/uv/bin/pip install --no-cache-dir uv \
    && UV_PROJECT_ENVIRONMENT=/opt/jobcrawl /tmp/uv/bin/uv sync --project /usr/src/jobcrawl \
        --python /usr/bin/python3 --frozen --no-cache --no-dev --no-editable \
        --extra browser --extra parquet \
    && rm -rf /tmp/uv \
    && ln -s /opt/jobcrawl/bin/jobcrawl /usr/local/bin/jobcrawl

ENV JOBCRAWL_HOME=/var/lib/jobcrawl LANG=C.UTF-8
USER 1000:1000
WORKDIR /home/jobcrawl
VOLUME /var/lib/jobcrawl
EXPOSE 8765

# The first start makes the database, and one after an upgrade copies and migrates it.
HEALTHCHECK --interval=1m --timeout=15s --start-period=10m \
    CMD ["curl", "--silent", "--show-error", "--fail-with-body", "--noproxy", "*", "http://127.0.0.1:8765/healthz"]

# PostgreSQL and Chromium leave orphans, which only the first process can reap.
ENTRYPOINT ["tini", "--"]
CMD ["jobcrawl", "up", "--host", "0.0.0.0", "--port", "8765"]
