# The sheet that `rows_from` names is not there, or cannot be read as a table.
extends: ../base.yaml
components:
  tables:
    Design:
      rows_from: card.csv  # error: bad-sheet
