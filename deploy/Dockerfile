# Build from the repository's root: docker build -f deploy/Dockerfile -t samedeal .
FROM python:3.15-slim AS build
WORKDIR /src
COPY requirements-cluster.txt ./
RUN python -m venv /opt/samedeal \
    && /opt/samedeal/bin/pip install --no-cache-dir -r requirements-cluster.txt
COPY . .
# pip fetches Node for the browser client into a passing environment, so the image has none.
RUN /opt/samedeal/bin/pip install --no-cache-dir --no-deps .

FROM python:3.15-slim
RUN install -d -o 10001 -g 10001 -m 700 /data
COPY --from=build /opt/samedeal /opt/samedeal
ENV PATH=/opt/samedeal/bin:$PATH SAMEDEAL_HOST=0.0.0.0 SAMEDEAL_DB=/data/samedeal.db
USER 10001:10001
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=15s --timeout=5s --start-period=15s \
    CMD python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:${SAMEDEAL_PORT:-8765}/healthz')"
ENTRYPOINT ["samedeal-server"]
CMD ["run"]
