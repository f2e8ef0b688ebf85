# One image for the site, the scheduler and the workers. docker-compose.yml gives each its command.
FROM python:3.11-slim-bookworm

# The sandbox, and the runtimes that bots may name. With RUNTIMES="" only Python is offered.
ARG RUNTIMES="nodejs openjdk-17-jre-headless"
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap libseccomp2 util-linux $RUNTIMES \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /source
COPY requirements-cluster.txt ./
RUN pip install --no-cache-dir -r requirements-cluster.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

# /data is each container's own. /files, with the archives and replays, is shared.
RUN useradd --uid 10001 --create-home arena && install -d -o arena -g arena -m 700 /data /files
USER arena
WORKDIR /data
ENV ARENA_DATA=/data ARENA_FILES=/files PYTHONUNBUFFERED=1

EXPOSE 8000
CMD ["arena", "serve", "--host", "0.0.0.0"]
