# From the repository's root:
#   docker build -f docker/Dockerfile -t seamless-server .
#   docker build -f docker/Dockerfile -t seamless-loadtest --target loadtest .

# Any Debian 12.
ARG BASE=debian:12-slim
# Any image with /bin/micromamba, which installs Emscripten.
ARG MICROMAMBA=mambaorg/micromamba:2.0.5

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS page
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /source
# The compiler has a layer of its own, which a change to the source does not fetch again.
COPY scripts/packages.sh scripts/toolchains.sh scripts/
RUN bash -ec 'source scripts/toolchains.sh; install_packages ca-certificates npm; \
    use_toolchain web; fetch_sources'
COPY . .
RUN scripts/build-sdk web

FROM ${BASE} AS build
COPY scripts/packages.sh /source/scripts/
RUN bash -ec 'source /source/scripts/packages.sh; install_packages "${build_packages[@]}"'
COPY . /source
COPY --from=page /source/build/play-page /source/build/play-page
WORKDIR /source
RUN cmake --preset release -DSEAMLESS_TESTS=OFF \
    && cmake --build build --parallel "$(nproc)" --target seamless-server seamless-loadtest \
    && strip build/bin/seamless-server build/bin/seamless-loadtest \
    && chmod -R a+rX levels games

FROM ${BASE} AS runtime
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        ca-certificates libbox2d2 libfmt9 libgnutls30 libjwt0 liblua5.4-0 libnghttp3-3 libngtcp2-9 \
        libngtcp2-crypto-gnutls2 libprometheus-cpp-core1.0 libpugixml1v5 libsodium23 \
        libspdlog1.10 libssl3 libtomlplusplus3 libzip4 libzstd1 zlib1g \
    && apt-get clean \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-log-init --shell /usr/sbin/nologin seamless \
    && install -d -o seamless -g seamless /data \
    && install -d /usr/local/share/seamless \
    && ln -s /levels /usr/local/share/seamless/levels
# Mount your own over these.
COPY --from=build /source/levels /levels
COPY --from=build /source/games/party /games/party
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001

FROM runtime AS loadtest
COPY --from=build /source/build/bin/seamless-loadtest /usr/local/bin/
ENTRYPOINT ["seamless-loadtest"]
CMD ["--help"]

FROM runtime AS server
COPY --from=build /source/build/bin/seamless-server /usr/local/bin/
ENV SEAMLESS_BIND=0.0.0.0:7777 SEAMLESS_ADMIN=0.0.0.0:7778 SEAMLESS_WEB=0.0.0.0:7779
# The admin port is left out, so that `docker run -P` does not publish it.
EXPOSE 7777/udp 7779/tcp 7779/udp
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["seamless-server", "health"]
ENTRYPOINT ["seamless-server"]
CMD ["serve"]
