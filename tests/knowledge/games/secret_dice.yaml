format: 1
name: Secret dice
about: Bid on the dice under everyone's cups, or doubt the last bid.
players: {min: 2, max: 4, default: 3}
options:
  dice: {default: 3, min: 1, max: 5}
  sides: {default: 6, min: 2, max: 6}
  rounds: {default: 3, min: 1, max: 9}
components:
  variables:
    die: {type: 1..sides, per: [Player, 1..dice], seen_by: owner}
    claimed: {type: 0..20}
    pips: {type: 1..sides}
    bidder: {type: Player or none}
    loser: {type: Player or none}
terms:
  showing: count(die[player, n] == pips for player in Player for n in 1..dice)
  cup(player): die[player, n] for n in 1..dice
rounds:
  count: rounds
setup:
  - for: player in Player
    do:
      - for: n in 1..dice
        do:
          - roll: die[player, n]
phases:
  bidding:
    turns: clockwise
    actions: [bid, doubt]
    until: loser != none
actions:
  bid:
    choose:
      number: 1..players * dice
      side: 1..sides
    when: number > claimed
    do:
      - set: claimed = number
      - set: pips = side
      - set: bidder = me
  doubt:
    when: bidder != none
    do:
      - for: player in Player
        do:
          - say: "{player} has {cup(player)}"
      - set: loser = me if showing >= claimed else bidder
scoring:
  parts:
    lost: -1 if loser == me else 0
