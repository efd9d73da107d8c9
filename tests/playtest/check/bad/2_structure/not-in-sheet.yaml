# A table has a column that its sheet lacks, or a row that is spelt nearly as one of the sheet's.
extends: ../base.yaml
components:
  tables:
    Design:
      rows_from: cards.csv
      columns:
        price: 0
        points: 0  # warning: not-in-sheet
