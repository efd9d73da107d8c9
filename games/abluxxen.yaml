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
      about: A joker counts as the cards that it is laid out with. A set of jokers alone is higher than 13s.
      attributes: {value: Value}
      box:
        numbers: {where: value != joker, copies: 8}
        jokers: {value: joker, copies: 5}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    row:
      about: "{row_length} face-up cards, from which you may draw."
      holds: Card
      per: 1..row_length
      capacity: 1
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    display:
      about: The sets that you have laid out, face up and overlapping. Only the latest, your top set, can be snatched.
      holds: Card
      per: Player
      piles: true
    discards: {holds: Card, ordered: false}

terms:
  cards_dealt: 13
  row_length: 6
  alike(cards, value): card for card in cards if card.value == value
  held(value): count(card.value == value for card in hand[me])
  in_the_box(value): count(card.value == value for card in Card)
  most_copies: max(in_the_box(value) for value in Value)
  top_set(player): top_pile(display[player])
  worth(cards): min(card.value for card in cards)       # a joker is worth the cards that it joins
  beats(mine, theirs): len(mine) == len(theirs) and worth(mine) > worth(theirs)
  used_up: len(deck) == 0 and all(len(row[place]) == 0 for place in 1..row_length)

rounds:
  count: rounds

setup:
  - call: deal
    about: Shuffle the cards, and deal {cards_dealt} to each player.
  - call: refill_row
    about: Lay {row_length} cards face up as the row. The rest are the deck.

phases:
  playing:
    about: Take turns. When you lay out your last cards, the round ends at once, before any snatching. It also ends the
      moment that both the deck and the row are empty, even if cards are still owed.
    turns: clockwise
    actions: [play]

actions:
  play:
    about: Lay out any number of cards of one value, and jokers if you like, as your new top set. Then, going clockwise,
      it snatches each rival's top set that has just as many cards of a lower value. So two 9s snatch two 4s, but not
      one or three. Each snatched set is removed from its display, and you choose whether to take it. All the other
      actions are steps of a snatch.
    choose:
      value: distinct(card.value for card in hand[me])
      cards: 1..min(held(value), most_copies)
      jokers: 0..(0 if value == joker else min(held(joker), in_the_box(joker)))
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
      quietly: true
      do:
        - move: top(deck, cards_dealt)
          to: hand[player]
        - say: "{player} is dealt {hand[player]}"

  refill_row:
    - for: place in 1..row_length if len(row[place]) == 0
      do:
        - move: top(deck, 1)
          to: row[place]
          quietly: true
    - say: "The row: {row[place] for place in 1..row_length}"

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
              about: Take the cards that you have snatched into your hand. Their owner draws as many, one by one, from
                the row or the deck.
              say: "{me} picks up {loot}"
              quietly: true
              do:
                - move: loot
                  to: hand[me]
                - call: draw(victim, len(loot))
            leave:
              about: Leave the cards that you have snatched to their owner, who must take them back or give them up.
              say: "{me} leaves the choice to {victim}"
              do:
                - call: take_back_or_give_up(victim)

  take_back_or_give_up(victim):
    - let: loot = top_set(victim)
    - ask: victim
      one_of:
        take_back:
          about: When your snatched cards are left to you, take them back into your hand.
          say: "{victim} takes back {loot}"
          quietly: true
          do:
            - move: loot
              to: hand[victim]
        give_up:
          about: When your snatched cards are left to you, discard them, and draw as many.
          say: "{victim} discards {loot}"
          quietly: true
          do:
            - move: loot
              to: discards
            - call: draw(victim, len(loot))

  draw(player, owed):
    - for: n in 1..owed
      do:
        - say: "{player} must draw {owed - n + 1} {card|cards} to make up for the snatched set"
          to: player
        - ask: player
          one_of:
            from_row:
              about: To make up for a snatched card, draw one from the row. When you have made up for the whole set,
                the row is refilled from the deck.
              choose:
                place: 1..row_length
              when: len(row[place]) > 0
              say: "{player} draws {row[place]} from the row"
              quietly: true
              do:
                - move: row[place]
                  to: hand[player]
            from_deck:
              about: To make up for a snatched card, draw the top card of the deck.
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
    - if: len(deck) > 0 and any(len(row[place]) == 0 for place in 1..row_length)
      then:
        - call: refill_row

scoring:
  parts:
    displayed:
      about: 1 point for each card that you have laid out and kept, whatever its value.
      is: len(display[me])
    in_hand:
      about: 1 point off for each card that is left in your hand.
      is: -len(hand[me])

variants:
  duel:
    about: Two players, and a shadow player whose open hand can be snatched from.
    players: {min: 2, max: 2, default: 2}
    components:
      zones:
        row: {capacity: 2}                              # a pair is drawn as if it were one card
        shadow:
          about: The open hand of the shadow player, who takes no turns.
          holds: Card
          ordered: false
          capacity: shadow_size
        removed: {holds: Card, ordered: false}
    terms:
      shadow_size: 13
      jokers_dealt: 2
      cards_dealt: inherited - jokers_dealt
      singles: place for place in 1..row_length if len(row[place]) == 1
      too_high: card for card in shadow if card.value >= 13
    setup:
      append:
        - call: refill_shadow
          about: Each player's cards include {jokers_dealt} jokers. The shadow player gets {shadow_size} cards, and
            passes each 13 and joker on to the lowest single card of the row, to be drawn as a pair.
    procedures:
      deal:
        - for: player in Player
          do:
            - move: first(alike(deck, joker), jokers_dealt)
              to: hand[player]
              quietly: true
        - call: inherited
      refill_shadow:
        - while: len(shadow) < shadow_size and len(deck) > 0
          quietly: true
          do:
            - move: top(deck, shadow_size - len(shadow))
              to: shadow
            - for: card in too_high
              do:
                - call: pass_on(card)
        - say: The shadow player holds {shadow}
      pass_on(card):
        - if: len(singles) > 0
          then:
            - let: lowest = first(least(worth(row[place]) for place in singles))
            - say: The shadow player puts {card} on {row[lowest]} in the row
            - move: card
              to: row[lowest]
          else:
            - say: The row is all pairs, so the shadow player removes {card} from the game
            - move: card
              to: removed
      snatching:
        - let: laid = top_set(me)
        - let: height = worth(laid)
        - ask: me
          if_stuck: skip
          one_of:
            from_shadow:
              about: Take all the shadow player's cards of one value. They must be as many as you laid out, and lower.
              choose:
                value: distinct(card.value for card in shadow if card.value < height)
              when: len(alike(shadow, value)) == len(laid)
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

strategies:
  collector:                        # the first line that suits a legal move decides
    - do: play                      # go out
      if: cards + jokers == len(hand[me])
    - do: play                      # a whole set that snatches a value which I hold
      if: cards == held(value) and jokers == 0 and any(worth(top_set(rival)) < value
        for rival in others if len(top_set(rival)) == cards and held(worth(top_set(rival))) > 0)
    - do: play                      # or else my lowest set
      if: cards == held(value) and jokers == 0
    - do: take
      if: any(held(worth(top_set(rival))) > 0 for rival in others if beats(top_set(me), top_set(rival)))
    - do: leave
    - do: take_back
      if: len(top_set(me)) > 1 or held(worth(top_set(me))) > 0
    - do: give_up
    - do: from_row                  # a joker, or a value which I hold
      if: len(alike(row[place], joker)) > 0 or held(worth(row[place])) > 0
      best: worth(row[place])
    - do: from_deck

display:
  labels:
    displayed: cards laid out
    in_hand: cards in hand
    shadow: shadow player's hand
  colours: {joker: rainbow}
  symbols: {joker: star}
  pieces:
    Card: {filled: true}
  places:
    discards: {as: pile}
  clicks: {from_deck: deck}

examples:
  everyone gets thirteen cards, and six lie in the row:
    rule: [A1, A2]
    players: 5
    expect:
      - len(Card) == 109 and len(alike(Card, joker)) == 5 and len(alike(Card, 13)) == 8
      - all(len(hand[player]) == 13 for player in Player)
      - all(len(row[place]) == 1 for place in 1..6)
      - len(deck) == 38
  a set is any number of equal cards, and covers the last one:
    rule: [A3, A6]
    players: 3
    given:
      hand[P1]: [4, 4, 4, 9]
      display[P1]: [[12]]
    play:
      - refused: play 4 4 0
      - refused: play 4 0 0
      - refused: play 4 1 1
      - play 4 2 0                            # two 4s and no joker
    expect:
      - hand[P1]: [4, 9]
      - len(display[P1]) == 3 and len(top_set(P1)) == 2
      - actor == P2
  a joker is worth only the cards that it joins:
    rule: A4
    players: 2
    given:
      hand[P1]: [3, joker, 9]
      display[P2]: [[5, 5]]
    play: [play 3 1 1]
    expect:
      - worth(top_set(P1)) == 3
      - actor == P2
  jokers on their own beat 13s:
    rule: A5
    players: 2
    given:
      hand[P1]: [joker, joker, 9]
      display[P2]: [[13, 13]]
    play: [play joker 2 0, take]
    expect:
      - hand[P1]: [9, 13, 13]
  a set of another size, or of the same value, is safe:
    rule: A7
    players: 4
    given:
      hand[P1]: [7, 7, 2]
      display[P2]: [[3]]
      display[P3]: [[3, 3, 3]]
      display[P4]: [[7, 7]]
    play:
      - play 7 2 0
      - refused: take
    expect: [actor == P2]
  every beaten rival is snatched from, clockwise:
    rule: [A8, A11]
    players: 3
    given:
      turn: P2
      hand[P1]: [1]
      hand[P2]: [7, 2]
      hand[P3]: [1]
      display[P1]: [[4]]
      display[P3]: [[5]]
    play:
      - play 7 1 0
      - refused: play 1 1 0
      - leave
      - expect: actor == P3
      - take_back
      - leave
      - expect: actor == P1
      - take_back
    expect:
      - hand[P1]: [1, 4]
      - hand[P3]: [1, 5]
      - actor == P3
  only the top set is snatched, and its owner draws as many cards:
    rule: [A9, A10, A13, A14]
    players: 2
    given:
      hand[P1]: [7, joker, 2]
      hand[P2]: [1]
      display[P2]: [[3, 3], [5, 5]]
      row[1]: [8]
      deck: [12, 11, 10]                      # the top card is the last
    play:
      - play 7 1 1
      - take
      - from_row 1
      - refused: from_row 1                   # not refilled yet
      - from_deck
      - refused: take
    expect:
      - hand[P1]: [2, 5, 5]
      - hand[P2]: [1, 8, 10]
      - len(display[P2]) == 2
      - row[1]: [11]
      - actor == P2
  the row is refilled between one rival and the next:
    rule: A14
    players: 3
    given:
      hand[P1]: [7, 2]
      hand[P3]: [1]
      display[P2]: [[4]]
      display[P3]: [[5]]
      row[1]: [8]
      deck: [11]
    play: [play 7 1 0, take, from_row 1, take, from_row 1]
    expect:
      - hand[P3]: [1, 11]
      - row[1]: []
  cards that nobody wants are discarded:
    rule: A12
    players: 2
    given:
      hand[P1]: [7, 2]
      hand[P2]: [1]
      display[P2]: [[5]]
      row[4]: [13]
    play: [play 7 1 0, leave, give_up, from_row 4]
    expect:
      - discards: [5]
      - hand[P2]: [1, 13]
  the last cards of a hand end the round and snatch nothing:
    rule: [A15, A17, A18]
    players: 2
    given:
      hand[P1]: [9, 9]
      hand[P2]: [1, 2, 3, 4, joker]
      display[P1]: [[6]]
      display[P2]: [[5, 5]]
    play: [play 9 2 0]
    expect:
      - over
      - score[P1] == 3 and score[P2] == -3
      - winners == [P1]
  the round ends with the last card of deck and row, and a tie is shared:
    rule: [A16, A18]
    players: 2
    given:
      hand[P1]: [7, 7, 2]
      hand[P2]: [1]
      display[P2]: [[9], [5, 5]]
      row[1]: [8]
      row[2]: []
      row[3]: []
      row[4]: []
      row[5]: []
      row[6]: []
      deck: []
    play:
      - play 7 2 0
      - take
      - refused: from_deck
      - from_row 1
    expect:
      - over
      - score[P1] == -1 and score[P2] == -1
      - winners == [P1, P2]
  the next round is dealt afresh, and the next player starts it:
    rule: A19
    players: 3
    options: {rounds: 2}
    given:
      hand[P1]: [9, 9]
    play: [play 9 2 0]
    expect:
      - round == 2 and actor == P2
      - len(hand[P1]) == 13 and len(display[P1]) == 0
      - score[P1] == 2 - 13                   # as it stands, with the new hand counting against it
  a duel begins with two jokers each, and a shadow hand without high cards:
    rule: [A20, A21]
    variants: [duel]
    expect:
      - all(len(hand[player]) == 13 and len(alike(hand[player], joker)) >= 2 for player in Player)
      - len(shadow) == 13 and len(too_high) == 0
  the shadow player is snatched from first, by a whole group:
    rule: [A25, A26, A27]
    variants: [duel]
    given:
      hand[P1]: [8, 8, 1]
      display[P2]: [[6, 6]]
      shadow: [2, 2, 3, 3, 4, 4, 4, 5, 8, 8, 9, 10, 11]
      deck: [12, 7, 7]
    play:
      - play 8 2 0
      - refused: take
      - refused: from_shadow 4
      - refused: from_shadow 5
      - refused: from_shadow 8
      - from_shadow 3
      - refused: from_shadow 2
      - take
    expect:
      - hand[P1]: [1, 3, 3, 6, 6]
      - shadow: [2, 2, 4, 4, 4, 5, 7, 7, 8, 8, 9, 10, 11]
  the shadow's high cards pair with the lowest of the row, and a pair is drawn as one:
    rule: [A22, A24]
    variants: [duel]
    given:
      hand[P1]: [8, 1]
      hand[P2]: [1]
      display[P2]: [[6]]
      shadow: [2, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12]
      row[1]: [7]
      row[2]: [1, 13]
      row[3]: [4]
      row[4]: [4]
      row[5]: [5]
      row[6]: [6]
      deck: [3, 5, joker]
    play:
      - play 8 1 0
      - from_shadow 2
      - expect:
          - row[3]: [4, joker]
          - len(alike(shadow, 5)) == 1
      - take
      - from_row 3
    expect:
      - hand[P2]: [1, 4, joker]
      - row[3]: [3]
  the shadow passes on a 13 before a joker:
    rule: A22
    variants: [duel]
    given:
      hand[P1]: [8, 8, 1]
      hand[P2]: [1]
      shadow: [2, 2, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12]
      row[1]: [7]
      row[2]: [6]
      row[3]: [5]
      row[4]: [4]
      row[5]: [3]
      row[6]: [7]
      deck: [13, joker]
    play: [play 8 2 0, from_shadow 2]
    expect:
      - row[5]: [3, 13]
      - row[4]: [4, joker]
  a high card leaves the game when the row is all pairs:
    rule: [A23, A26]
    variants: [duel]
    given:
      hand[P1]: [8, 1]
      hand[P2]: [1]
      shadow: [2, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12]
      row[1]: [1, 13]
      row[2]: [2, 13]
      row[3]: [3, 13]
      row[4]: [4, 13]
      row[5]: [5, 13]
      row[6]: [6, 13]
      deck: [13]
    play: [play 8 1 0, from_shadow 2]
    expect:
      - removed: [13]
      - len(shadow) == 12
