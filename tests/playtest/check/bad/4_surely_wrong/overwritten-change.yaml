# A variant that a house rule inherits replaces a list that the house rule changes.
extends: abluxxen
players: {max: 2}
procedures:
  snatching:  # warning: overwritten-change
    append:
      - say: That is all the snatching
