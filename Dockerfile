FROM python:3.11-slim

# pg_dump backs PostgreSQL up before a migration. Debian keeps only its current version, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 fracas \
    && install -d -o fracas /data

WORKDIR /opt/source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY cogs cogs
COPY rules rules
RUN python -m venv /opt/fracas \
    && /opt/fracas/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

ENV PATH=/opt/fracas/bin:$PATH DATABASE_URL=sqlite:////data/fracas.db RUN_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=1m --timeout=20s --start-period=5m CMD ["fracas", "health"]
ENTRYPOINT ["fracas"]
CMD ["run"]
