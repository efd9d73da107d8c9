# Two steps have run together.
extends: ../base.yaml
setup:
  - shuffle: deck
    set: draws = 0  # error: two-verbs
