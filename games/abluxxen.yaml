# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Abluxxen
designer: Wolfgang Kramer, Michael Kiesling
about: Lay out sets of equal cards, and snatch the lower sets of your rivals.
players: {min: 2, max: 5, default: 4}

options:
  rounds:
    about: The number of rounds whose scores are added up.
    default: 1
    min: 1
    max: 10

components:
  enums:
    Value: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, joker]     # jokers on their own beat 13s
  pieces:
    Card:
      attributes: {value: Value}
      box:
        numbers: {where: value != joker, copies: 8}
        jokers: {value: joker, copies: 5}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    row: {holds: Card, per: 1..6, capacity: 1}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    display: {holds: Card, per: Player, piles: true}    # each set is laid on top of the last
    discards: {holds: Card, ordered: false}

terms:
  alike(cards, value): card for card in cards if card.value == value
  held(value): count(card.value == value for card in hand[me])
  top_set(player): top_pile(display[player])
  worth(cards): min(card.value for card in cards)       # a joker is worth the cards that it joins
  beats(mine, theirs): len(mine) == len(theirs) and worth(mine) > worth(theirs)
  used_up: len(deck) == 0 and all(len(row[place]) == 0 for place in 1..6)

rounds:
  count: rounds

setup:
  - call: deal
  - call: refill_row

phases:
  playing:
    about: Take turns until a hand is played out, or the deck and the row are both used up.
    turns: clockwise
    actions: [play]

actions:
  play:
    about: Lay out cards of one value from your hand. Give the value, how many of them, and how many jokers join them.
    choose:
      value: distinct(card.value for card in hand[me])
      cards: 1..min(held(value), 8)
      jokers: 0..(0 if value == joker else min(held(joker), 5))
    quietly: true
    do:
      - move: first(alike(hand[me], value), cards) + first(alike(hand[me], joker), jokers)
        to: display[me]
      - say: "{me} lays out {top_set(me)}"
      - if: len(hand[me]) == 0
        then:
          - say: "{me} has no cards left, which ends the round"
          - end: round
      - call: snatching

procedures:
  deal:
    - shuffle: deck
    - for: player in Player
      do:
        - move: top(deck, 13)
          to: hand[player]

  refill_row:
    - for: place in 1..6 if len(row[place]) == 0
      do:
        - move: top(deck, 1)
          to: row[place]
          quietly: true
    - say: The row is now {card for place in 1..6 for card in row[place]}

  snatching:
    - for: victim in others
      do:
        - call: snatch(victim)

  snatch(victim):
    - if: beats(top_set(me), top_set(victim))
      then:
        - let: loot = top_set(victim)
        - say: "{me} snatches {loot} from {victim}"
        - ask: me
          one_of:
            take:
              about: Take the snatched cards into your hand. Their owner draws as many.
              say: "{me} takes {loot} into their hand"
              quietly: true
              do:
                - move: loot
                  to: hand[me]
                - call: draw(victim, len(loot))
            leave:
              about: Leave the snatched cards to their owner, who takes them back or gives them up.
              say: "{me} leaves the choice to {victim}"
              do:
                - call: take_back_or_give_up(victim)

  take_back_or_give_up(victim):
    - let: loot = top_set(victim)
    - ask: victim
      one_of:
        take_back:
          about: Take the snatched cards back into your hand.
          say: "{victim} takes back {loot}"
          quietly: true
          do:
            - move: loot
              to: hand[victim]
        give_up:
          about: Discard the snatched cards, and draw as many.
          say: "{victim} discards {loot}"
          quietly: true
          do:
            - move: loot
              to: discards
            - call: draw(victim, len(loot))

  draw(player, owed):
    - for: n in 1..owed
      do:
        - ask: player
          one_of:
            from_row:
              about: Draw what lies at a place in the row. The row is refilled when you have finished drawing.
              choose:
                place: 1..6
              when: len(row[place]) > 0
              say: "{player} draws {row[place]} from the row"
              quietly: true
              do:
                - move: row[place]
                  to: hand[player]
            from_deck:
              about: Draw the top card of the deck.
              when: len(deck) > 0
              quietly: true
              do:
                - let: card = top(deck)
                - move: card
                  to: hand[player]
                - say: "{player} draws {card} from the deck"
        - if: used_up
          then:
            - say: The deck and the row are used up, which ends the round
            - end: round
    - if: len(deck) > 0 and any(len(row[place]) == 0 for place in 1..6)
      then:
        - call: refill_row

scoring:
  parts:
    displayed: len(display[me])
    in_hand: -len(hand[me])

variants:
  duel:
    about: Two players, and a shadow player whose open hand can be snatched from.
    players: {min: 2, max: 2, default: 2}
    components:
      zones:
        row: {capacity: 2}                              # a pair is drawn as if it were one card
        shadow: {holds: Card, ordered: false, capacity: 13}
        removed: {holds: Card, ordered: false}
    terms:
      singles: place for place in 1..6 if len(row[place]) == 1
      too_high: card for card in shadow if card.value >= 13
    setup:
      - call: deal
      - call: refill_row
      - call: refill_shadow
    procedures:
      deal:
        - for: player in Player
          do:
            - move: first(alike(deck, joker), 2)
              to: hand[player]
        - shuffle: deck
        - for: player in Player
          do:
            - move: top(deck, 11)
              to: hand[player]
      refill_shadow:
        - while: len(shadow) < 13 and len(deck) > 0
          quietly: true
          do:
            - move: top(deck, 13 - len(shadow))
              to: shadow
            - for: card in too_high
              do:
                - call: pass_on(card)
        - say: The shadow player holds {shadow}
      pass_on(card):
        - if: len(singles) > 0
          then:
            - let: lowest = first(least(worth(row[place]) for place in singles))
            - say: The shadow player's {card} is paired with the {row[lowest]} in the row
            - move: card
              to: row[lowest]
          else:
            - say: The shadow player's {card} leaves the game
            - move: card
              to: removed
      snatching:
        - ask: me
          if_stuck: skip
          one_of:
            from_shadow:
              about: Take all the shadow player's cards of one value. They must be as many as you laid out, and lower.
              choose:
                value: distinct(card.value for card in shadow)
              when: beats(top_set(me), alike(shadow, value))
              say: "{me} snatches {alike(shadow, value)} from the shadow player"
              quietly: true
              do:
                - move: alike(shadow, value)
                  to: hand[me]
                - call: refill_shadow
        - call: snatch(next(me))

invariants:
  a set has one value, jokers aside: all(card.value in [worth(top_set(player)), joker]
    for player in Player for card in top_set(player))

measures:
  cards_displayed: len(display[me])
  cards_left_in_hand: len(hand[me])
  cards_left_in_deck: len(deck)

display:
  labels:
    displayed: cards laid out
    in_hand: cards in hand
    shadow: shadow player's hand
