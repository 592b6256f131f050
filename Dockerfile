FROM rust:1.95-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends busybox-static
WORKDIR /src
COPY . .
RUN packaging/build pipo-static && packaging/image-root pipo-static /image

FROM scratch
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /image/dados /dados
USER 65532:65532
ENV PATH=/bin PIPO_DADOS=/dados
VOLUME /dados
HEALTHCHECK --interval=5m --start-period=5m CMD ["pipo", "doutor", "--vivo"]
CMD ["start"]
