# From the repository's root: docker build -f deploy/Dockerfile -t sudicka .
# Behind a private certificate authority, add: --secret id=ca,src=/etc/ssl/certs/ca-certificates.crt
ARG BASE=docker.io/library/python:3.11-slim

FROM ${BASE} AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/sudicka UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src

# The dependencies come first, so that a change of code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca SSL_CERT_FILE=/run/secrets/ca; fi \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install --quiet --no-cache-dir uv==0.13.15 \
    && /opt/uv/bin/uv sync --frozen --no-dev --no-install-project

COPY . .
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export SSL_CERT_FILE=/run/secrets/ca; fi \
    && /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM ${BASE}
LABEL org.opencontainers.image.title="Sudička" \
      org.opencontainers.image.description="Resolves the rules of Czech tabletop games over REST and GraphQL"
COPY --from=build /opt/sudicka /opt/sudicka
ENV PATH=/opt/sudicka/bin:$PATH SUDICKA_HOST=0.0.0.0 SUDICKA_DRAIN=5
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["sudicka"]
CMD ["serve"]
