# yaml-language-server: $schema=../schema/spec.schema.json
# One hand. The two rules against going round in circles are OpenSpiel's.
format: 1
name: Gin Rummy
designer: Elwood T. Baker and C. Graham Baker
about: Draw and discard until your hand is nearly all sets and runs, and then knock.
players: {min: 2, max: 2}

options:
  knock_limit: {about: The most deadwood with which a player may knock., default: 10, min: 0, max: 10}

components:
  enums:
    Suit: [spades, clubs, diamonds, hearts]
    Rank: [ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king]      # lowest first
  pieces:
    Card:
      attributes: {rank: Rank, suit: Suit}
      starts_in: stock
  zones:
    stock: {holds: Card, seen_by: nobody}
    discards: {holds: Card, shows_top: true}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false, capacity: 11}
    runs: {holds: Card, per: Player, ordered: false, capacity: 20}
    sets: {holds: Card, per: Player, ordered: false, capacity: 12}
  variables:
    knocker: {type: Player or none}
    refusals: {type: 0..2}          # of the first upcard
    upcards_taken: {type: 0..50}
    throwbacks: {type: 0..2}        # upcards in a row that were taken and discarded again

terms:
  place(rank): count(other <= rank for other in Rank)
  value(card): min(10, place(card.rank))
  total(cards): sum(value(card) for card in cards)
  run(cards, suit, low, size): card for card in cards if card.suit == suit and place(card.rank) - place(low) in 0..size - 1
  runs_in(cards): run(cards, low.suit, low.rank, size) for low in cards for size in 3..5
    if len(run(cards, low.suit, low.rank, size)) == size
  sets_in(cards): some for rank in Rank for some in subsets([card for card in cards if card.rank == rank], 3..4)
  apart(one, other): not any(card in other for card in one)
  # Eleven cards hold three melds at most. The empty meld stands for one that is not there.
  meldings(melds): a + b + c for a in melds for b in melds if apart(a, b) for c in melds if apart(a + b, c)
  leftovers(cards): cards - melded for melded in meldings(runs_in(cards) + sets_in(cards) + [[]])
  deadwood(cards): min(total(rest) for rest in leftovers(cards))
  can_knock(cards): any(total(rest) - max(0, [value(card) for card in rest]) <= knock_limit for rest in leftovers(cards))
  may_lay(meld): me != knocker or deadwood(hand[me] - meld) <= knock_limit
  extends_a_run(card): any(other.suit == card.suit and abs(place(other.rank) - place(card.rank)) == 1 for other in runs[knocker])
  fills_a_set(card): count(other.rank == card.rank for other in sets[knocker]) == 3
  lead: total(hand[next(me)]) - total(hand[me])

setup:
  - shuffle: stock
  - for: player in Player
    quietly: true
    do:
      - move: top(stock, 10)
        to: hand[player]
  - say: Each player is dealt ten cards
  - move: top(stock)
    to: discards
    quietly: true

phases:
  opening:
    about: Each player in turn may take the first upcard. If neither does, the first draws from the stock.
    turns: clockwise
    turn:
      - ask: me
        one_of:
          take_upcard:
            when: refusals < 2
            do: [call: take_and_discard, end: phase]
          pass:
            when: refusals < 2
            do: [{set: refusals += 1, quietly: true}]
          draw:
            when: refusals == 2
            do: [call: draw_and_discard, end: phase]
  playing:
    about: Take the upcard or draw from the stock. Then discard, or knock.
    when: knocker == none
    turns: clockwise
    actions: [take_upcard, draw]
    until: knocker != none or len(stock) == 2
  wall:
    about: The last two cards are never drawn. The next player may still take the upcard, but only to knock.
    when: knocker == none
    turns: clockwise
    turn:
      - ask: me
        one_of:
          knock:
            when: can_knock(hand[me] + top(discards, 1))
            do:
              - move: top(discards)
                to: hand[me]
              - call: knock
              - end: phase
          pass: [end: stock_exhausted]
  showdown:
    about: The knocker lays down melds. Unless that is gin, the other may add cards to them. Then the other lays down melds.
    before:
      - ask: knocker
        actions: [lay_run, lay_set]
        repeat_until: done
      - show: hand[knocker]
      - if: len(hand[knocker]) > 0
        then:
          - ask: next(knocker)
            actions: [lay_off]
            repeat_until: done
      - ask: next(knocker)
        actions: [lay_run, lay_set]
        repeat_until: done
      - show: hand[next(knocker)]

actions:
  take_upcard:
    about: Take the top card of the discard pile.
    do:
      - {set: upcards_taken += 1, quietly: true}
      - {if: upcards_taken == 50, then: [end: going_in_circles]}
      - call: take_and_discard
  draw:
    about: Take the top card of the stock.
    do:
      - call: draw_and_discard
  lay_run:
    about: Lay down three to five cards of a suit in a row. The knocker must be able to get down to the limit.
    choose: {low: Rank, suit: Suit, size: 3..5}
    when: ["len(run(hand[me], suit, low, size)) == size", "may_lay(run(hand[me], suit, low, size))"]
    do:
      - move: run(hand[me], suit, low, size)
        to: runs[me]
  lay_set:
    about: Lay down three or four cards of a rank. The knocker must be able to get down to the limit.
    choose: {rank: Rank, suits: "subsets(Suit, 3..4)"}
    when:
      - count(card.rank == rank and card.suit in suits for card in hand[me]) == len(suits)
      - may_lay([card for card in hand[me] if card.rank == rank and card.suit in suits])
    do:
      - move: card for card in hand[me] if card.rank == rank and card.suit in suits
        to: sets[me]
  lay_off:
    about: Add a card to one of the knocker's melds.
    choose:
      card: hand[me]
    when: extends_a_run(card) or fills_a_set(card)
    do:
      - move: card
        to: runs[knocker] if extends_a_run(card) else sets[knocker]
  done:
    about: Lay down no more. What is left is your deadwood, and the knocker's must be within the limit.
    when: me != knocker or total(hand[me]) <= knock_limit

procedures:
  take_and_discard:
    - let: upcard = top(discards)
    - move: upcard
      to: hand[me]
    - call: discard_or_knock
    - {set: throwbacks = throwbacks + 1 if top(discards) == upcard and knocker == none else 0, quietly: true}
    - {if: throwbacks == 2, then: [end: going_in_circles]}
  draw_and_discard:
    - move: top(stock)
      to: hand[me]
    - {set: throwbacks = 0, quietly: true}
    - call: discard_or_knock
  discard_or_knock:
    - ask: me
      one_of:
        discard:
          choose:
            card: hand[me]
          quietly: true
          do:
            - move: card
              to: discards
            - say: "{me} discards {card}"
        knock:
          about: You may knock if, after a discard, the cards outside your melds add up to no more than the limit.
          when: can_knock(hand[me])
          do: [call: knock]
  knock:
    - {set: knocker = me, quietly: true}
    - ask: me
      one_of:
        discard:
          choose:
            card: hand[me]
          when: deadwood(hand[me] - [card]) <= knock_limit
          do:
            - move: card
              to: discards

end:
  stock_exhausted: {about: Nobody has knocked., winners: nobody}
  going_in_circles: {about: The players only pass upcards to and fro., winners: nobody}

scoring:
  parts:
    deadwood:
      about: After a knock, whoever has less deadwood scores the difference.
      is: 0 if knocker == none else max(0, lead)
    gin:
      about: 25 points for knocking with no deadwood.
      is: 25 if me == knocker and len(hand[me]) == 0 else 0
    undercut:
      about: 25 points for having less deadwood than the knocker.
      is: 25 if knocker == next(me) and lead > 0 else 0

strategies:
  least_deadwood:                   # knock as soon as you can
    - do: knock
    - do: take_upcard
      if: any(top(discards) in meld for meld in runs_in(hand[me] + top(discards, 1)) + sets_in(hand[me] + top(discards, 1)))
        and deadwood(hand[me] + top(discards, 1)) < deadwood(hand[me])
    - do: draw
    - do: discard
      best: -deadwood(hand[me] - [card])
    - do: lay_run
      if: deadwood(hand[me] - run(hand[me], suit, low, size)) == deadwood(hand[me])
    - do: lay_set
      if: deadwood([card for card in hand[me] if card.rank != rank or card.suit not in suits]) == deadwood(hand[me])
    - do: lay_off
      if: deadwood(hand[me] - [card]) <= deadwood(hand[me])
    - do: done
    - do: pass

examples:
  gin earns 25 more, and nothing can be laid off:
    given:
      hand[P1]: [ace spades, 2 spades, 3 spades, 7 clubs, 7 hearts, 7 diamonds, 9 hearts, 10 hearts, jack hearts, king clubs]
      hand[P2]: [4 spades, king spades]
      discards: [queen hearts]
    play: [take_upcard, knock, refused: discard 7 clubs, discard king clubs, lay_run ace spades 3, refused: done,
      lay_set 7 clubs diamonds hearts, lay_run 9 hearts 4, done, refused: lay_off 4 spades, done]
    expect:
      - score[P1] == 25 + 14 and score[P2] == 0
  laying off can undercut the knocker:
    given:
      hand[P1]: [ace spades, 2 spades, 3 spades, 7 clubs, 7 hearts, 7 diamonds, 9 hearts, 10 hearts, 6 clubs, king clubs]
      hand[P2]: [4 spades, 5 spades, 7 spades, 2 clubs]
      discards: [jack hearts]
    play: [take_upcard, knock, discard king clubs, lay_run ace spades 3, lay_set 7 clubs diamonds hearts, lay_run 9 hearts 3, done,
      refused: lay_off 5 spades, lay_off 4 spades, lay_off 5 spades, lay_off 7 spades, done, done]
    expect:
      - score[P2] == 25 + 6 - 2 and score[P1] == 0
  a card counts in only one meld:
    given:
      hand[P1]: [7 spades, 7 clubs, 7 hearts, 8 hearts, 9 hearts]
    expect:
      - deadwood(hand[P1]) == 14

display:
  pieces:
    Card: {name: "{rank} of {suit}", sort_by: [suit, rank]}
  colours: {clubs: black, diamonds: red, spades: black, hearts: red}
  symbols: {clubs: club, diamonds: diamond, spades: spade, hearts: heart, jack: J, queen: Q, king: K, ace: A}
  clicks: {draw: stock, take_upcard: discards}
  places:
    discards: {as: pile}
    refusals: {as: hidden}
    upcards_taken: {as: hidden}
    throwbacks: {as: hidden}
