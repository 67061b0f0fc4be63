FROM python:3.13-slim
# hosting/upgrade removes the former images that have this label, and no others.
LABEL grader.image=site

RUN apt-get update \
    && apt-get install -y --no-install-recommends libseccomp2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --no-create-home grader \
    && install -d -o grader -m 700 /data /backups

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[scale,science]"

USER grader
ENV GRADER_DATA=/data GRADER_HOST=0.0.0.0
VOLUME /data
EXPOSE 8000
# With no proxy: Docker passes the host's http_proxy on to its containers.
HEALTHCHECK CMD python -c "from urllib.request import *; \
    build_opener(ProxyHandler({})).open('http://127.0.0.1:${GRADER_PORT:-8000}/healthz')"
CMD ["grader", "serve"]
