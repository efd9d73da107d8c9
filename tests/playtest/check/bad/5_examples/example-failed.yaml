# A move is refused, a `refused` move is allowed, or an expectation does not hold.
extends: ../base.yaml
examples:
  drawing is counted:
    play: [draw]
    expect:
      - draws == 2  # error: example-failed
