# No step calls the procedure.
extends: ../base.yaml
procedures:
  mix:  # warning: unused-procedure
    - shuffle: deck
