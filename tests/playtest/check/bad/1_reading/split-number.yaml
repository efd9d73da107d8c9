# A warning: in a list or between parentheses, the comma of `1,000` separates two numbers.
extends: ../base.yaml
terms:
  prizes: [500, 1,000]  # warning: split-number
scoring:
  parts:
    prize: prizes[2]
