# A step needs positions or faces in a zone that has `ordered: false`.
extends: ../base.yaml
components:
  zones:
    hand: {ordered: false}
actions:
  draw:
    when: top(hand[me]) == none  # error: unordered-zone
