# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Goofspiel
designer: Merrill Flood
about: Bid in secret for one prize after another. Everyone has the same cards, and each card is bid once.
players: {min: 2, max: 4, default: 2}

options:
  size:
    about: The number of prizes, and of cards in each hand.
    default: 13
    min: 2
    max: 13

components:
  pieces:
    Prize:
      attributes: {value: 1..size}
      starts_in: prizes
    Bid:
      attributes: {player: Player, value: 1..size}
      starts_in: hand[player]
  zones:
    prizes: {holds: Prize, seen_by: nobody}
    offer: {holds: Prize, capacity: 1}
    won: {holds: Prize, per: Player, ordered: false}
    tied: {holds: Prize, ordered: false}
    hand: {holds: Bid, per: Player, seen_by: owner, ordered: false, capacity: size}
    bids: {holds: Bid, per: Player, capacity: size}

terms:
  highest_bidders: most(top(bids[player]).value for player in Player)

setup:
  - shuffle: prizes

phases:
  auction:
    about: A prize is turned up, and everyone bids for it at the same time.
    repeat: size - 1
    before:
      - call: turn_up_a_prize
    turns: together                 # nobody sees a bid until all have chosen
    turns_each: 1
    actions: [bid]
    after:
      - call: award_the_prize
  last_prize:
    about: Everyone has one card left, so there is nothing to choose.
    before:
      - call: turn_up_a_prize
      - for: player in Player
        do:
          - move: hand[player]
            to: bids[player]
            quietly: true
          - say: "{player} bids their last card, {top(bids[player]).value}"
      - call: award_the_prize

actions:
  bid:
    about: Bid one of the cards in your hand. It is spent whether or not you win.
    choose:
      value: card.value for card in hand[me]
    say: "{me} bids {value}"
    quietly: true
    do:
      - move: card for card in hand[me] if card.value == value
        to: bids[me]

procedures:
  turn_up_a_prize:
    - move: top(prizes)
      to: offer
      quietly: true
    - say: The prize is worth {top(offer).value}

  award_the_prize:
    - if: len(highest_bidders) == 1
      quietly: true
      then:
        - let: winner = only(highest_bidders)
        - say: "{winner} wins the prize"
        - move: offer
          to: won[winner]
      else:
        - say: The highest bids are equal, so nobody wins the prize
        - move: offer
          to: tied

scoring:
  parts:
    prizes:
      about: The values of the prizes that you have won.
      is: sum(prize.value for prize in won[me])

examples:
  the highest bid takes the prize:
    players: 3
    chance: [9]
    play: [bid 4, bid 11, bid 10]
    expect:
      - score[P2] == 9
      - len(hand[P3]) == 12
  equal bids win nothing:
    play: [bid 7, bid 7]
    expect:
      - len(tied) == 1
      - score[P1] == 0 and score[P2] == 0
  a card is bid only once:
    play:
      - bid 13
      - bid 1
      - refused: bid 13
    expect:
      - actor == P1
  the last cards play themselves:
    options: {size: 2}
    chance: [1]
    play: [bid 2, bid 1]
    expect:
      - score[P1] == 1 and score[P2] == 2
      - winners == [P2]

display:
  pieces:
    Prize: {name: "prize {value}", shape: token}
    Bid: {name: "{value}", text: "{value}", colour: player, filled: true}
  places:
    offer: {size: large}
    bids: {as: pile, at: centre}
