# A line starts in a column that belongs to no map or list above it.
extends: ../base.yaml
actions:
  draw:
    about: Draw a card.
   when: draws < 6  # error: bad-indentation
