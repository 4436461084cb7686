FROM python:3.11-slim-bookworm AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/feint UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies come first, so that a change to Feint does not install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-default-groups --extra postgres --no-install-project
COPY README.md LICENSE ./
COPY bot bot
COPY engine engine
COPY migrations migrations
RUN uv sync --frozen --no-default-groups --extra postgres --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --user-group --home-dir /data feint \
    && install --directory --owner feint --group feint --mode 700 /data
COPY --from=build /opt/feint /opt/feint
ENV PATH=/opt/feint/bin:$PATH \
    FEINT_DATABASE_URL=sqlite:////data/feint.db \
    FEINT_COPIES=/data \
    SQLITE_TMPDIR=/data \
    FEINT_HEALTH_FILE=/tmp/feint-health
USER 10001:10001
WORKDIR /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["feint", "health"]
ENTRYPOINT ["feint"]
CMD ["run"]
