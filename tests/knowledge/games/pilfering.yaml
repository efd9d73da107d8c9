format: 1
name: Pilfering
players: {min: 2, max: 2}
components:
  pieces:
    Card: {attributes: {value: 1..9}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    heap: {holds: Card, shows_top: true}
  variables:
    arrivals: {type: 0..}
events:
  gained(card): {enters: hand, do: [set: arrivals += 1]}
setup:
  - shuffle: deck
  - {for: player in Player, do: [{move: "top(deck, 3)", to: "hand[player]"}]}
phases:
  only: {turns: clockwise, turns_each: 6, actions: [bury, steal, dump, cycle, take]}
actions:
  bury: {choose: {card: "hand[me]"}, do: [{move: card, to: deck, at: bottom}, {move: top(deck), to: "hand[me]"}]}
  steal: {do: [{move: "hand[next(me)]", at_random: 1, to: "hand[me]"}]}
  dump: {do: [{move: "top(deck, 2)", to: heap}]}
  cycle: {do: [{move: "top(heap, 2)", to: deck, at: bottom}]}
  take: {do: [{move: top(heap), to: "hand[me]"}]}
