# The compiler runs on the builder's own architecture and cross-compiles, so an
# arm64 image needs no emulation. Builders without BuildKit may leave
# BUILDPLATFORM unset.
FROM --platform=${BUILDPLATFORM:-linux/amd64} docker.io/library/golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH GOGC=400 go build -trimpath -gcflags all=-dwarf=false \
      -ldflags "-s -w -X main.version=$VERSION" -o /out/puzzlebot ./cmd/puzzlebot \
    && mkdir -p /writable/data /writable/tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/puzzlebot /puzzlebot
# A new volume takes its owner from /data. "backup -" makes its copy in /tmp.
COPY --from=build --chown=65532:65532 /writable/ /
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/ PUZZLEBOT_HTTP_ADDR=:8080 PUZZLEBOT_DATA_DIR=/data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/puzzlebot", "health"]
ENTRYPOINT ["/puzzlebot"]
CMD ["serve"]
