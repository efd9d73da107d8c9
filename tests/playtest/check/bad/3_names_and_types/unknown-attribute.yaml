# A piece has no such attribute, or a table no such column.
extends: ../base.yaml
actions:
  draw:
    when: any(card.color == red for card in hand[me])  # error: unknown-attribute
