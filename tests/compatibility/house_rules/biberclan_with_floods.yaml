extends: biberclan
name: BiberClan with floods
about: A new special card washes the upper cards off every castle that is not complete.

components:
  tables:
    Kind:
      rows:
        flood:
          effect:
            - for: player in Player if not complete(player)
              do:
                - move: castle[player, upper_left]
                  to: discards
                - move: castle[player, upper_right]
                  to: discards
  pieces:
    Card:
      box:
        floods: {kind: flood, value: none, copies: 2}

display:
  pieces:
    Card:
      names: {flood: Flood}
  colours: {flood: blue}
  symbols: {flood: wave}

examples:
  a flood takes an upper card, and leaves those under it:
    players: 2
    given:
      castle[P2, left]: [number 1]
      castle[P2, middle]: [number 2]
      castle[P2, upper_left]: [number 9]
    chance: [flood, number 5]
    expect:
      - discards: [number 9]
      - size(P2) == 2
