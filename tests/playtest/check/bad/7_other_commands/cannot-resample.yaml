# `resample` needs another deal that fits what a seat has seen, and the rules have given away too much for one to be found.
extends: ../base.yaml
components:
  pieces:
    Card: {attributes: {value: 1..10}}
  variables:
    digest: {type: 0.., seen_by: nobody}
setup:
  - shuffle: deck
  - for: card in deck
    do:
      - set: digest = (digest * 31 + card.value) % 999999937
  - say: The digest is {digest}
name: Digest  # error: cannot-resample
