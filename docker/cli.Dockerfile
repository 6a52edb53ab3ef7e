# Build it from the root of the repository.
FROM node:24-bookworm-slim AS pack
WORKDIR /source
COPY . .
# Packing runs `prepare`, which bundles the CLI with every adapter.
RUN mkdir /packed && npm pack --pack-destination /packed

FROM node:24-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/*
RUN --mount=from=pack,source=/packed,target=/packed \
  npm install --global --no-audit --no-fund /packed/*.tgz && npm cache clean --force
# Under `--user` the home would be `/`, where DuckDB's extensions and the lake's cache cannot go.
ENV HOME=/home/node
RUN chmod 1777 /home/node
USER node
WORKDIR /project
ENTRYPOINT ["headrace"]
