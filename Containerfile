# podman build -t dicegate .
# podman secret create discord ./discord.token
# podman run -v ./dicegate.toml:/etc/dicegate/dicegate.toml:ro -v dicegate:/var/lib/dicegate \
#     --secret discord,uid=10001,mode=0400 \
#     -e DICEGATE_METRICS__LISTEN=0.0.0.0:9464 -p 127.0.0.1:9464:9464 dicegate
#
# In the settings, that secret is `token_file = "/run/secrets/discord"`. The metrics must listen on
# every address of the container, as its own loopback cannot be reached from outside.
FROM docker.io/library/rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package dicegate

FROM docker.io/library/debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -m 700 -o 10001 -g 10001 /var/lib/dicegate
COPY --from=build /source/target/release/dicegate /usr/bin/
USER 10001:10001
ENV STATE_DIRECTORY=/var/lib/dicegate
VOLUME /var/lib/dicegate
ENTRYPOINT ["dicegate"]
