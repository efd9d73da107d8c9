# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Leduc poker
about: A small hold'em, with six cards and two rounds of betting. Your score is the chips that you win or lose.
players: {min: 2, max: 2}

components:
  enums:
    Rank: [jack, queen, king]       # lowest first
    Suit: [spades, hearts]
  pieces:
    Card:
      attributes: {rank: Rank, suit: Suit}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, capacity: 1}
    board: {holds: Card, capacity: 1}
  variables:
    stake: {type: 1..13, per: Player, start: 1}     # each player starts with an ante of one chip
    raises: {type: 0..2}                            # in this round of betting
    winnings: {type: 0..26, per: Player}

terms:
  pot: sum(stake[player] for player in Player)
  rival: next(me)
  facing_a_bet: stake[rival] > stake[me]
  raise_size: 2 if len(board) == 0 else 4
  rank_held(player): top(hand[player]).rank
  pairs: player for player in Player if any(card.rank == rank_held(player) for card in board)
  best_hands: pairs if len(pairs) > 0 else most(rank_held(player) for player in Player)

setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck)
        to: hand[player]
        quietly: true
      - say: "{player} is dealt {hand[player]}"

phases:
  first_betting:
    about: Take turns until both have checked, or a raise is called.
    turns: clockwise
    actions: [check, raise, call, fold]
  second_betting:
    about: One card is turned up for both players to share. Bet again, with raises twice as large.
    before:
      - move: top(deck)
        to: board
        quietly: true
      - say: The board shows {board}
      - set: raises = 0
        quietly: true
    turns: clockwise
    first: P1
    actions: [check, raise, call, fold]
  showdown:
    about: A pair with the board takes the pot, or else the higher card. Equal hands split it.
    before:
      - for: player in Player
        do:
          - show: hand[player]
            quietly: true
          - say: "{player} shows {hand[player]}"
      - for: player in best_hands
        do:
          - call: take(player, pot // len(best_hands))

actions:
  check:
    about: Stay in without adding chips, if there is no raise to match.
    when: not facing_a_bet
    say: "{me} checks"
    do:
      - if: me == P2                # so both have checked
        then:
          - end: phase
  raise:
    about: Match your rival's stake and add 2 chips, or 4 once the board is shown. A round has at most two raises.
    when: raises < 2
    say: "{me} raises by {raise_size}"
    quietly: true
    do:
      - set: stake[me] = stake[rival] + raise_size
      - set: raises += 1
  call:
    about: Match your rival's raise, which ends this round of betting.
    when: facing_a_bet
    say: "{me} calls"
    quietly: true
    do:
      - set: stake[me] = stake[rival]
      - end: phase
  fold:
    about: Give up the pot to your rival's raise. No card is shown.
    when: facing_a_bet
    say: "{me} folds"
    do:
      - call: take(rival, pot)
      - end: folded

procedures:
  take(player, share):
    - set: winnings[player] = share
      quietly: true
    - say: "{player} takes {share} chips from the pot"

end:
  folded:
    about: A player has folded.

scoring:
  parts:
    chips:
      about: The chips that you won, less those that you put in.
      is: winnings[me] - stake[me]

variants:
  no_suits:
    about: The two cards of each rank look the same. Play is unchanged, and a solver has less to do.
    components:
      pieces:
        Card:
          attributes: {suit: null}
          box:
            twins: {copies: 2}
    display:
      pieces: null

measures:
  chips_at_stake: abs(score[P1])

strategies:
  honest:                           # never bluffs
    - do: raise
      if: rank_held(me) == king or any(card.rank == rank_held(me) for card in board)
    - do: [check, call]

examples:
  a pair beats a higher card:
    given:
      hand[P1]: [jack spades]
      hand[P2]: [king spades]
    chance: [jack hearts]
    play: [raise, call, check, raise, call]
    expect:
      - score[P1] == 7 and score[P2] == -7
  equal hands split the pot:
    given:
      hand[P1]: [queen spades]
      hand[P2]: [queen hearts]
    play: [raise, call, check, check]
    expect:
      - over
      - score[P1] == 0 and score[P2] == 0
  a round has at most two raises:
    play:
      - raise
      - raise
      - refused: raise
      - call
    expect:
      - phase == second_betting
      - actor == P1
      - pot == 10
  a fold loses what was staked so far:
    play:
      - refused: fold
      - raise
      - raise
      - fold
    expect:
      - ending == folded
      - score[P1] == -3 and score[P2] == 3

display:
  pieces:
    Card: {name: "{rank} of {suit}"}
  colours: {spades: black, hearts: red}
  symbols: {spades: spade, hearts: heart, jack: J, queen: Q, king: K, stake: coin, winnings: coin}
