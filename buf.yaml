version: v2
modules:
  - path: proto
lint:
  use: [STANDARD]
  # The health protocol's names are fixed by gRPC.
  ignore: [proto/grpc]
breaking:
  use: [FILE]
