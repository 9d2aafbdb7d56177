services:
  pcalab:
    build: .
    init: true
    environment:
      PCALAB_PORT: ${PCALAB_PORT:-8888}
      TZ: ${TZ:-UTC}
    ports:
      # Without the address, formgrader would be open to the whole network.
      - 127.0.0.1:${PCALAB_PORT:-8888}:${PCALAB_PORT:-8888}
    volumes:
      - .:/work
