# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Liar's Dice
about: Bid on the dice under all the cups, seeing only your own. The last player with dice wins.
players: {min: 2, max: 4, default: 3}

options:
  starting_dice: {about: How many dice each player starts with., default: 5, min: 1, max: 6}

components:
  variables:
    dice_left: {type: 0..starting_dice, per: Player, start: starting_dice, lasts: game}
    pips: {type: 1..sides or none, per: [Player, 1..starting_dice], seen_by: owner}
    bidder: {type: Player or none}
    bid_quantity: {type: 1..players * starting_dice or none}
    bid_face: {type: 1..sides or none}
    opener: {type: Player, lasts: game}

terms:
  sides: 6
  wild_faces: []
  still_in: player for player in Player if dice_left[player] > 0
  all_dice: sum(dice_left[player] for player in Player)
  cup(player): sorted(pips[player, die] for die in 1..dice_left[player])
  held(player, face): count(pip == face or pip in wild_faces for pip in cup(player))
  found: sum(held(player, bid_face) for player in still_in)
  likely(face): held(me, face) + (all_dice - dice_left[me]) * (1 + len(wild_faces)) / sides

rounds:
  until: len(still_in) == 1

setup:
  - for: player in still_in
    quietly: true
    do:
      - for: die in 1..dice_left[player]
        do:
          - roll: pips[player, die]
      - say: "{player} rolls {cup(player)}"
        to: player
  - say: "There are {all_dice} dice under the cups"

phases:
  bidding:
    about: Raise the bid or challenge it, until someone challenges.
    turns: clockwise
    first: opener
    skip_if: me not in still_in
    actions: [bid, challenge]

actions:
  bid:
    about: Claim that at least so many of all the dice show a face. Raise the quantity, or keep it and raise the face.
    choose:
      quantity: 1..all_dice
      face: (1..sides) - wild_faces
    when: bidder == none or quantity > bid_quantity or (quantity == bid_quantity and face > bid_face)
    say: "{me} bids {quantity} {die|dice} showing {face}"
    quietly: true
    do:
      - set: bidder = me
      - set: bid_quantity = quantity
      - set: bid_face = face
  challenge:
    about: Doubt the last bid. All dice are shown, and whoever was wrong gives up a die and opens the next round.
    when: bidder != none
    say: "{me} challenges {bidder}'s bid of {bid_quantity} {die|dice} showing {bid_face}"
    quietly: true
    do:
      - for: player in still_in
        do:
          - show: pips[player, die] for die in 1..dice_left[player]
          - say: "{player} shows {cup(player)}"
      - if: found >= bid_quantity
        then:
          - say: "The count is {found}: the bid was good"
          - call: lose_a_die(me)
        else:
          - say: "The count is {found}: the bid was too high"
          - call: lose_a_die(bidder)
      - end: round

procedures:
  lose_a_die(loser):
    - ask: loser                    # the dice lie open until then
      one_of:
        give_up_a_die: []
    - set: dice_left[loser] -= 1
    - if: loser in still_in
      then:
        - say: "{loser} gives up a die, and has {dice_left[loser]} {die|dice} left"
      else:
        - say: "{loser} gives up their last die, and is out"
    - set: opener = first(player for player in clockwise(loser) if player in still_in)

end:
  last_player_with_dice:
    about: When all the others are out, the player who still has dice wins.
    when: len(still_in) == 1
    winners: still_in

variants:
  wild_ones:
    about: Ones count as whatever face was bid, and cannot be bid themselves.
    terms:
      wild_faces: [1]

invariants:
  each round costs exactly one die: over or all_dice == players * starting_dice - (round - 1)
  a player who is out never decides: over or actor in still_in

measures:
  rounds_played: round
  dice_kept_by_the_winner: all_dice

strategies:
  counter:
    - do: challenge
      if: bid_quantity > likely(bid_face) + 0.5
    - do: bid
      best: likely(face) - quantity
  gambler:                          # as counter, but it challenges by the odds
    - do: challenge
      if: chance(found >= bid_quantity) < 0.4
    - do: bid
      best: likely(face) - quantity

examples:
  a bid raises the quantity, or the face at the same quantity:
    players: 2
    play:
      - refused: challenge
      - bid 2 4
      - refused: bid 2 4
      - refused: bid 2 3
      - refused: bid 1 6
      - refused: bid 11 4
      - bid 2 5
      - bid 3 1
    expect:
      - bidder == P1 and bid_quantity == 3 and bid_face == 1

  a bid that is met exactly costs the challenger a die, and they open:
    players: 2
    options: {starting_dice: 2}
    given:
      pips:
        P1: {1: 4, 2: 1}
        P2: {1: 4, 2: 6}
    play: [bid 2 4, challenge, expect: actor == P2, give_up_a_die]
    expect:
      - dice_left[P1] == 2 and dice_left[P2] == 1
      - round == 2 and actor == P2 and bidder == none

  a bid that is too high costs the bidder a die, and they open:
    players: 2
    options: {starting_dice: 2}
    given:
      pips:
        P1: {1: 4, 2: 1}
        P2: {1: 4, 2: 6}
    play: [bid 3 4, challenge, give_up_a_die]
    expect:
      - dice_left[P1] == 1 and dice_left[P2] == 2
      - round == 2 and actor == P1

  wild ones make the same bid good, and cannot be bid:
    players: 2
    variants: [wild_ones]
    options: {starting_dice: 2}
    given:
      pips:
        P1: {1: 4, 2: 1}
        P2: {1: 4, 2: 6}
    play: [refused: bid 1 1, bid 3 4, challenge, give_up_a_die]
    expect:
      - dice_left[P1] == 2 and dice_left[P2] == 1

  a player without dice is out, and the last one with dice wins:
    players: 3
    options: {starting_dice: 1}
    given:
      pips: {P1: {1: 2}, P2: {1: 3}, P3: {1: 5}}
    chance: [6, 6]
    play:
      - bid 1 4
      - challenge
      - give_up_a_die
      - expect: dice_left[P1] == 0 and actor == P2
      - bid 1 6
      - bid 2 6
      - expect: actor == P2
      - challenge
      - give_up_a_die
    expect:
      - over and winners == [P3]

display:
  labels: {pips: cup}
  places:
    dice_left: {as: number}
    pips: {as: die, count: dice_left}
    bid_face: {as: die}
    opener: {as: hidden}
