# The spec passes one of the [limits](limits.md).
extends: ../base.yaml
components:
  grids:
    Cell: {columns: 500, rows: 500}  # error: limit
