# `./run lint` checks the schema by these rules, and against proto/promised.binpb.
# After an addition, `./run promise` renews that image.
version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
breaking:
  use:
    # The strictest: names are config keys and JSON, and the SDKs export generated code.
    - FILE
