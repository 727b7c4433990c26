# The gateway and every service; the command picks one. From the repository's root:
#   docker build --file deploy/Dockerfile --tag mcp-devtools .
# To install from an npm mirror, add: --secret id=npmrc,src="$HOME/.npmrc"
ARG NODE_IMAGE=docker.io/library/node:24-bookworm-slim

# The bundle is the same on every architecture, so it is never built under emulation.
FROM --platform=$BUILDPLATFORM $NODE_IMAGE AS bundle
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.npm --mount=type=secret,id=npmrc,target=/root/.npmrc \
    npm run build && rm -rf node_modules .nx

FROM $NODE_IMAGE AS assembled
WORKDIR /app
COPY LICENSE package.json package-lock.json ./
RUN --mount=type=cache,target=/root/.npm --mount=type=secret,id=npmrc,target=/root/.npmrc \
    npm ci --omit=dev --workspaces=false --ignore-scripts
COPY --from=bundle /source/dist dist
RUN chmod +x dist/gateway/main.js \
    && ln -s /app/dist/gateway/main.js /usr/local/bin/mcp-devtools \
    && mkdir /data && chown 1000:1000 /data \
    && rm -rf package-lock.json /tmp/* /opt/yarn* /usr/local/include /usr/local/lib/node_modules \
    && rm -f /usr/local/bin/npm /usr/local/bin/npx /usr/local/bin/corepack /usr/local/bin/yarn*

# One layer, so that what was deleted above is really gone.
FROM scratch
COPY --from=assembled / /
ENV PATH=/usr/local/bin:/usr/bin:/bin NODE_ENV=production DEVTOOLS_DATA_DIR=/data
WORKDIR /app
USER 1000:1000
EXPOSE 18080 50051 9464
CMD ["mcp-devtools", "--transport", "http", "--host", "0.0.0.0"]
