# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Kuhn poker
designer: Harold W. Kuhn
about: The smallest poker, with three cards and one bet. Your score is the chips that you win or lose.
players: {min: 2, max: 2}

components:
  enums:
    Rank: [jack, queen, king]       # lowest first
  pieces:
    Card:
      attributes: {rank: Rank}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, capacity: 1}
  variables:
    stake: {type: 1..2, per: Player, start: 1}      # each player starts with an ante of one chip
    winnings: {type: 0..4, per: Player}

terms:
  pot: sum(stake[player] for player in Player)
  rival: next(me)
  facing_a_bet: stake[rival] > stake[me]
  rank_held(player): top(hand[player]).rank

setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck)
        to: hand[player]
        quietly: true
      - say: "{player} is dealt {hand[player]}"

phases:
  betting:
    about: Take turns until both have checked, or a bet is called.
    turns: clockwise
    actions: [check, bet, call, fold]
  showdown:
    about: The higher card takes the pot.
    before:
      - for: player in Player
        do:
          - show: hand[player]
            quietly: true
          - say: "{player} shows {hand[player]}"
      - call: take_pot(only(most(rank_held(player) for player in Player)))

actions:
  check:
    about: Stay in without betting, if nobody has bet.
    when: not facing_a_bet
    say: "{me} checks"
    do:
      - if: me == P2                # so both have checked
        then:
          - end: phase
  bet:
    about: Add a chip to the pot, if nobody has bet.
    when: not facing_a_bet
    say: "{me} bets a chip"
    quietly: true
    do:
      - set: stake[me] += 1
  call:
    about: Match your rival's bet, and go to the showdown.
    when: facing_a_bet
    say: "{me} calls"
    quietly: true
    do:
      - set: stake[me] += 1
      - end: phase
  fold:
    about: Give up the pot to your rival's bet. No card is shown.
    when: facing_a_bet
    say: "{me} folds"
    do:
      - call: take_pot(rival)
      - end: folded

procedures:
  take_pot(player):
    - set: winnings[player] = pot
      quietly: true
    - say: "{player} takes the pot of {pot} chips"

end:
  folded:
    about: A player has folded.

scoring:
  parts:
    chips:
      about: The chips that you won, less those that you put in.
      is: winnings[me] - stake[me]

strategies:
  honest:                           # never bluffs, and never suspects a bluff
    - do: [bet, call]
      if: rank_held(me) == king
    - do: [check, fold]

display:
  colours: {jack: blue, queen: red, king: black}
  symbols: {jack: J, queen: Q, king: K, stake: coin, winnings: coin}

examples:
  after two checks the higher card wins the ante:
    given:
      hand[P1]: [jack]
      hand[P2]: [queen]
    play: [check, check]
    expect:
      - score[P1] == -1 and score[P2] == 1
  a player who has checked may still call:
    given:
      hand[P1]: [king]
      hand[P2]: [queen]
    play:
      - check
      - bet
      - refused: bet
      - call
    expect:
      - score[P1] == 2 and score[P2] == -2
  a bluff wins if the rival folds:
    given:
      hand[P1]: [jack]
      hand[P2]: [queen]
    play:
      - refused: fold
      - bet
      - fold
    expect:
      - ending == folded
      - winners == [P1]
