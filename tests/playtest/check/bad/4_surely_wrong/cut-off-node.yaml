# A node of a graph cannot be reached, or cannot be left.
extends: ../base.yaml
components:
  enums:
    Port: [north, south, island]
  graphs:
    routes:
      nodes: Port
      directed: true
      edges:
        north: [south]
        south: [north, island]  # warning: cut-off-node
