FROM python:3.11-slim-trixie AS build
ENV PIP_NO_CACHE_DIR=1
WORKDIR /src
COPY requirements/build.txt requirements/runtime.txt ./
RUN python -m venv /opt/builder \
    && /opt/builder/bin/pip install --requirement build.txt \
    && python -m venv /opt/shutbox \
    && /opt/shutbox/bin/pip install --requirement runtime.txt
COPY pyproject.toml openapi.yaml README.md LICENSE ./
COPY shutbox shutbox
COPY precompute precompute
COPY service service
RUN /opt/builder/bin/hatchling build --target wheel \
    && /opt/shutbox/bin/pip install --no-deps dist/*.whl \
    && /opt/shutbox/bin/shutbox-precompute --tables /opt/shutbox/tables

FROM python:3.11-slim-trixie
COPY --from=build /opt/shutbox /opt/shutbox
ENV PATH=/opt/shutbox/bin:$PATH \
    SHUTBOX_TABLES=/opt/shutbox/tables \
    SHUTBOX_HOST=0.0.0.0 \
    SHUTBOX_PORT=8000 \
    SHUTBOX_ADDRESS_FILE=/tmp/shutbox.address
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=15s \
    CMD ["python", "-c", "import http.client, os; server = http.client.HTTPConnection(open(os.environ['SHUTBOX_ADDRESS_FILE']).read().strip()); server.request('GET', '/health'); raise SystemExit(server.getresponse().status != 200)"]
ENTRYPOINT ["shutbox-serve"]
