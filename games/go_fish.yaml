# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Go Fish
about: Ask your rivals for cards, and collect books of four of a rank. The most books win.
players: {min: 2, max: 5, default: 3}

options:
  hand_size:
    about: The cards dealt to each of two or three players. Four or five players get two fewer.
    default: 7
    min: 3
    max: 10

components:
  enums:
    Rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]
  pieces:
    Card:                           # suits play no part
      attributes: {rank: Rank}
      box:
        pack: {copies: 4}
      starts_in: pond
  zones:
    pond: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    books: {holds: Card, per: Player, ordered: false}

terms:
  book_size: len(Card) // len(Rank)
  held(player, rank): card for card in hand[player] if card.rank == rank

setup:
  - shuffle: pond
  - for: player in Player
    do:
      - move: top(pond, hand_size if players <= 3 else hand_size - 2)
        to: hand[player]
      - call: check_hand(player)

phases:
  fishing:
    about: Take turns to ask. If you get the rank that you asked for, go again.
    turns: clockwise
    skip_if: len(hand[me]) == 0
    actions: [ask]

actions:
  ask:
    about: Ask a rival who has cards for a rank that you hold.
    choose:
      rival: others
      rank: Rank
    when: len(held(me, rank)) > 0 and len(hand[rival]) > 0
    say: "{me} asks {rival} for {rank}s"
    do:
      - show: first(held(me, rank))  # what the question gives away...
        quietly: true
      - tell: card.rank == rank      # ...and what the answer does
        about: card in hand[rival]
        quietly: true
      - if: len(held(rival, rank)) > 0
        then:
          - call: hand_over(rival, rank)
        else:
          - call: go_fish(rank)
      - call: check_hand(me)
      - call: check_hand(rival)

procedures:
  hand_over(rival, rank):
    - show: held(rival, rank)
      quietly: true
    - say: "{rival} hands over {held(rival, rank)}"
    - move: held(rival, rank)
      to: hand[me]
      quietly: true
    - set: next_player = me

  go_fish(rank):
    - say: Go fish!
    - let: catch = top(pond)
    - if: catch != none
      then:
        - tell: card.rank == rank   # everyone sees whether you go again
          about: card in [catch]
          quietly: true
    - if: catch != none and catch.rank == rank
      then:
        - call: draw(me)
        - say: It is what {me} asked for, so they go again
        - set: next_player = me
      else:
        - call: draw(me)

  check_hand(player):               # lay down any book; an empty hand draws
    - for: rank in Rank if len(held(player, rank)) == book_size
      do:
        - move: held(player, rank)
          to: books[player]
          quietly: true
        - say: "{player} lays down a book of {rank}s"
    - if: len(hand[player]) == 0
      then:
        - call: draw(player)

  draw(player):
    - if: len(pond) > 0
      then:
        - let: card = top(pond)
        - if: len(held(player, card.rank)) == book_size - 1
          then:
            - show: card            # the book that follows gives it away
              quietly: true
        - move: card
          to: hand[player]
          quietly: true
        - say: "{player} draws {card}"

end:
  all_books_down:
    when: sum(len(books[player]) for player in Player) == len(Card)

scoring:
  parts:
    books:
      about: 1 point for each book that you have laid down.
      is: len(books[me]) // book_size

strategies:
  attentive:                        # ask for a card that a rival is known to hold, or else at random
    - do: ask
      if: certain(len(held(rival, rank)) > 0)

invariants:
  nobody holds a whole book: all(len(held(me, rank)) < 4 for rank in Rank)
  no hand is empty while the pond has cards: len(hand[me]) > 0 or len(pond) == 0

measures:
  books_of_the_winner: max(score[player] for player in Player)

examples:
  a rival hands over every card of the rank, and you go again:
    players: 2
    given:
      hand[P1]: [7, king]
      hand[P2]: [7, 7, ace]
    play:
      - refused: ask P2 ace         # P1 holds no ace
      - ask P2 7
    expect:
      - hand[P1]: [7, 7, 7, king]
      - actor == P1

  fishing up another rank ends your turn:
    players: 2
    given:
      hand[P1]: [7]
      hand[P2]: [ace]
    chance: [king]
    play: [ask P2 7]
    expect:
      - hand[P1]: [7, king]
      - actor == P2

  fishing up the rank that you asked for lets you go again:
    players: 2
    given:
      hand[P1]: [7]
      hand[P2]: [ace]
    chance: [7]
    play: [ask P2 7]
    expect:
      - hand[P1]: [7, 7]
      - actor == P1

  a book is laid down, and empty hands draw:
    players: 2
    given:
      hand[P1]: [7, 7, 7]
      hand[P2]: [7]
    chance: [king, ace]
    play: [ask P2 7]
    expect:
      - books[P1]: [7, 7, 7, 7]
      - hand[P1]: [king]
      - hand[P2]: [ace]
      - score[P1] == 1 and actor == P1
