# yaml-language-server: $schema=../schema/spec.schema.json
# The base set, second edition. Three things differ from the table: discard piles lie open, all the Treasures in a hand
# are played at once, and a game that nobody can finish stops.
format: 1
name: Dominion
designer: Donald X. Vaccarino
about: Build up a deck of ten poor cards until it can buy Provinces.
players: {min: 2, max: 4}

options:
  kingdom_set:
    about: The ten kingdom cards. 1 First Game, 2 Size Distortion, 3 Deck Top, 4 Sleight of Hand, 5 Improvements,
      6 Silver and Gold.
    default: 1
    min: 1
    max: 6

components:
  enums:
    Sort: [action, treasure, victory, junk]
  tables:
    Design:
      columns:
        sort: action
        cost: 0
        pile: 10
        points: 0
        plus_cards: 0
        plus_actions: 0
        plus_buys: 0
        plus_coins: 0
        effect: []
        is_attack: false
        harm(victim): []
      rows:
        copper: {sort: treasure, plus_coins: 1, pile: 60, about: 1 coin.}
        silver: {sort: treasure, cost: 3, plus_coins: 2, pile: 40, about: 2 coins.}
        gold: {sort: treasure, cost: 6, plus_coins: 3, pile: 30, about: 3 coins.}
        estate: {sort: victory, cost: 2, points: 1, pile: victory_pile + 3 * players, about: 1 point.}
        duchy: {sort: victory, cost: 5, points: 3, pile: victory_pile, about: 3 points.}
        province: {sort: victory, cost: 8, points: 6, pile: victory_pile, about: 6 points.}
        curse: {sort: junk, points: -1, pile: 10 * (players - 1), about: Costs you a point.}
        cellar:
          about: +1 action. Discard as many cards as you like, and draw as many.
          cost: 2
          plus_actions: 1
          effect:
            - {pick: dropped, from: "hand[me]", to: "discard[me]", as: discard}
            - call: draw(me, len(dropped))
        chapel:
          about: Trash up to four cards of your hand.
          cost: 2
          effect:
            - {pick: trashed, from: "hand[me]", to: trash, count: 0..4, as: trash}
        moat:
          about: +2 cards. Show it from your hand to be spared an attack.
          cost: 2
          plus_cards: 2
          triggers:
            attack: [end: event]
        harbinger:
          about: +1 card, +1 action. You may move a card of your discard pile to the top of your deck.
          cost: 3
          plus_cards: 1
          plus_actions: 1
          effect:
            - {pick: fetched, from: "discard[me]", to: "deck[me]", count: 0..1, as: put_on_deck}
        merchant:
          about: +1 card, +1 action. Your first Silver this turn gives a coin more.
          cost: 3
          plus_cards: 1
          plus_actions: 1
          effect:
            - set: silver_bonus += 1
        vassal:
          about: +2 coins. Discard your deck's top card. If that is an action, you may play it.
          cost: 3
          plus_coins: 2
          effect:
            - call: restock(me, 1)
            - for: card in top(deck[me], 1)
              do:
                - move: card
                  to: discard[me]
                - if: card.design.sort == action
                  then:
                    - ask: me
                      one_of:
                        play_it:
                          - move: card
                            to: in_play[me]
                          - call: resolve(card.design)
                        leave_it: {}
        village: {cost: 3, plus_cards: 1, plus_actions: 2, about: "+1 card, +2 actions."}
        workshop:
          about: Gain a card that costs 4 or less.
          cost: 3
          effect:
            - call: gain_up_to(4, Sort, discard[me])
        bureaucrat:
          about: Gain a Silver on top of your deck. Each rival puts a victory card from hand on their deck, or shows that they have none.
          cost: 4
          effect:
            - call: gain(silver, deck[me])
          is_attack: true
          harm:
            - pick: found
              by: victim
              from: card for card in hand[victim] if card.design.sort == victory
              to: revealed[victim]
              count: 1
              as: put_on_deck
            - move: found
              to: deck[victim]
            - if: len(found) == 0
              then: [show: "hand[victim]"]
        gardens:
          about: A point for every full ten cards that you own.
          sort: victory
          cost: 4
          pile: victory_pile
          points: len(owned) // 10
        militia:
          about: +2 coins. Each rival discards down to three cards.
          cost: 4
          plus_coins: 2
          is_attack: true
          harm:
            - pick: dropped
              by: victim
              from: hand[victim]
              to: discard[victim]
              count: max(0, len(hand[victim]) - 3)
              as: discard
        moneylender:
          about: You may trash a Copper from your hand for 3 coins.
          cost: 4
          effect:
            - pick: trashed
              from: card for card in hand[me] if card.design == copper
              to: trash
              count: 0..1
              as: trash
            - set: coins += 3 * len(trashed)
        poacher:
          about: +1 card, +1 action, +1 coin. Discard one card for each empty supply pile.
          cost: 4
          plus_cards: 1
          plus_actions: 1
          plus_coins: 1
          effect:
            - {pick: dropped, from: "hand[me]", to: "discard[me]", count: empty_piles, as: discard}
        remodel:
          about: Trash a card of your hand, and gain one that costs at most 2 more.
          cost: 4
          effect:
            - {pick: trashed, from: "hand[me]", to: trash, count: 1, as: trash}
            - for: card in trashed
              do:
                - call: gain_up_to(card.design.cost + 2, Sort, discard[me])
        smithy: {cost: 4, plus_cards: 3, about: +3 cards.}
        throne_room:
          about: You may play an action from your hand, and carry it out twice.
          cost: 4
          effect:
            - pick: chosen
              from: card for card in hand[me] if card.design.sort == action
              to: in_play[me]
              count: 0..1
              as: play_twice
            - for: card in chosen
              do:
                - call: resolve(card.design)
                - call: resolve(card.design)
        bandit:
          about: Gain a Gold. Each rival turns up two cards of their deck, trashes a Silver or a Gold among them, and discards the rest.
          cost: 5
          effect:
            - call: gain(gold, discard[me])
          is_attack: true
          harm:
            - call: take(victim, 2, revealed[victim])
            - pick: stolen
              by: victim
              from: card for card in revealed[victim] if card.design.sort == treasure and card.design != copper
              to: trash
              count: 1
              as: trash
            - move: revealed[victim]
              to: discard[victim]
        council_room:
          about: +4 cards, +1 buy. Each rival draws a card.
          cost: 5
          plus_cards: 4
          plus_buys: 1
          effect:
            - for: rival in others
              do:
                - call: draw(rival, 1)
        festival: {cost: 5, plus_actions: 2, plus_buys: 1, plus_coins: 2, about: "+2 actions, +1 buy, +2 coins."}
        laboratory: {cost: 5, plus_cards: 2, plus_actions: 1, about: "+2 cards, +1 action."}
        library:
          about: Draw up to a hand of seven. You may pass over any actions that you draw, which are then discarded.
          cost: 5
          effect:
            - while: len(hand[me]) < 7 and len(deck[me]) + len(discard[me]) > 0
              do:
                - call: take(me, 1, looked_at[me])
                - ask: me
                  one_of:
                    keep: [{move: "looked_at[me]", to: "hand[me]"}]
                    set_aside:
                      when: first(looked_at[me]).design.sort == action
                      do: [{move: "looked_at[me]", to: "revealed[me]"}]
            - move: revealed[me]
              to: discard[me]
        market:
          about: +1 card, +1 action, +1 buy, +1 coin.
          cost: 5
          plus_cards: 1
          plus_actions: 1
          plus_buys: 1
          plus_coins: 1
        mine:
          about: You may trash a treasure from your hand, and gain into your hand one that costs at most 3 more.
          cost: 5
          effect:
            - pick: trashed
              from: card for card in hand[me] if card.design.sort == treasure
              to: trash
              count: 0..1
              as: trash
            - for: card in trashed
              do:
                - call: gain_up_to(card.design.cost + 3, [treasure], hand[me])
        sentry:
          about: +1 card, +1 action. Look at your deck's top two cards. Trash or discard any, and put the rest back in any order.
          cost: 5
          plus_cards: 1
          plus_actions: 1
          effect:
            - call: take(me, 2, looked_at[me])
            - {pick: trashed, from: "looked_at[me]", to: trash, as: trash}
            - {pick: dropped, from: "looked_at[me]", to: "discard[me]", as: discard}
            - {pick: kept, from: "looked_at[me]", to: "deck[me]", count: 2, as: put_on_deck}
        witch:
          about: +2 cards. Each rival gains a Curse.
          cost: 5
          plus_cards: 2
          is_attack: true
          harm:
            - call: gain(curse, discard[victim])
        artisan:
          about: Gain into your hand a card that costs 5 or less. Then put a card of your hand on your deck.
          cost: 6
          effect:
            - call: gain_up_to(5, Sort, hand[me])
            - {pick: returned, from: "hand[me]", to: "deck[me]", count: 1, as: put_on_deck}
  pieces:
    Card:
      attributes: {design: Design}
      box:
        all: {design: on_sale, copies: design.pile}
      starts_in: supply[design]
  zones:
    supply: {holds: Card, per: Design, ordered: false, capacity: 60}
    trash: {holds: Card, ordered: false}
    deck: {holds: Card, per: Player, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    in_play: {holds: Card, per: Player, ordered: false}
    discard: {holds: Card, per: Player, ordered: false}
    revealed: {holds: Card, per: Player, ordered: false}
    looked_at: {holds: Card, per: Player, seen_by: owner, ordered: false, capacity: 2}
  variables:
    actions_left: {type: 0..}
    buys_left: {type: 0..}
    coins: {type: 0..}
    silver_bonus: {type: 0..}
    turns: {type: 0..150, per: Player}

terms:
  kingdoms:
    - [cellar, moat, merchant, village, workshop, militia, remodel, smithy, market, mine]
    - [chapel, workshop, bureaucrat, gardens, throne_room, bandit, festival, sentry, witch, artisan]
    - [harbinger, vassal, village, bureaucrat, moneylender, council_room, festival, laboratory, sentry, artisan]
    - [cellar, harbinger, gardens, militia, poacher, smithy, throne_room, council_room, festival, library]
    - [cellar, moat, merchant, moneylender, poacher, remodel, market, mine, witch, artisan]
    - [chapel, harbinger, merchant, vassal, bureaucrat, moneylender, throne_room, bandit, laboratory, mine]
  kingdom: kingdoms[kingdom_set]    # a house rule can list any others
  on_sale: "[copper, silver, gold, estate, duchy, province, curse] + kingdom"
  victory_pile: 8 if players <= 2 else 12
  empty_piles: count(len(supply[design]) == 0 for design in on_sale)
  provinces_left: len(supply[province])
  owned: deck[me] + hand[me] + in_play[me] + discard[me] + revealed[me] + looked_at[me]

setup:
  - for: player in Player
    about: Each player shuffles seven Coppers and three Estates as their deck, and draws five cards.
    quietly: true
    do:
      - move: first(supply[copper], 7) + first(supply[estate], 3)
        to: discard[player]
      - call: draw(player, 5)
  - say: Everyone shuffles seven Coppers and three Estates, and draws five cards

phases:
  playing:
    about: Play an action, buy a card, and draw a new hand. The game ends after the turn in which the Provinces, or any
      three piles, run out.
    turns: clockwise
    turn:
      - call: begin_turn
        about: You have one action and one buy.
        quietly: true
      - while: actions_left > 0
        about: Play an action card for each action that you have, or stop early.
        do:
          - ask: me
            actions: [play, go_shopping]
      - call: play_treasures
        about: Put down all your treasures, for their coins.
      - while: buys_left > 0
        about: Spend your coins on up to one card for each buy.
        do:
          - ask: me
            actions: [buy, end_turn]
      - call: clean_up
        about: Discard your hand and all that you played, and draw five cards. When your deck runs out, shuffle your
          discards as a new one.
        quietly: true
    until: provinces_left == 0 or empty_piles >= 3 or all(turns[player] == 150 for player in Player)

actions:
  play:
    about: Play an action card from your hand.
    choose:
      card: hand[me]
    when: card.design.sort == action
    do:
      - {set: actions_left -= 1, quietly: true}
      - {move: card, to: "in_play[me]", quietly: true}
      - call: resolve(card.design)
  go_shopping:
    about: Play no more actions, and put down your treasures.
    quietly: true
    do:
      - set: actions_left = 0
  buy:
    about: Pay for a card of the supply, which goes on your discard pile.
    choose:
      design: on_sale
    when: [design.cost <= coins, "len(supply[design]) > 0"]
    say: "{me} buys {design}"
    quietly: true
    do:
      - set: buys_left -= 1
      - set: coins -= design.cost
      - call: gain(design, discard[me])
  end_turn:
    about: Buy nothing more.
    do:
      - {set: buys_left = 0, quietly: true}

events:
  attack(design, victim):
    about: Show a Moat, to be spared this attack.
    when: moat in kingdom
    reactions: hand[victim]
    do:
      - call: design.harm(victim)

procedures:
  resolve(design):
    - call: draw(me, design.plus_cards)
    - set: actions_left += design.plus_actions
    - set: buys_left += design.plus_buys
    - set: coins += design.plus_coins
    - call: design.effect
    - for: victim in others if design.is_attack
      do:
        - raise: attack(design, victim)

  restock(player, number):          # a deck that is too short gets the shuffled discards beneath it
    - if: len(deck[player]) == 0 and number > 0 and len(discard[player]) > 0
      then:
        - {move: "discard[player]", to: "deck[player]", quietly: true}
        - shuffle: deck[player]
  take(player, number, place):
    - let: missing = max(0, number - len(deck[player]))
    - move: top(deck[player], number)
      to: place
    - call: restock(player, missing)
    - move: top(deck[player], missing)
      to: place
  draw(player, number):
    - call: take(player, number, hand[player])

  gain(design, place):
    - move: first(supply[design])
      to: place
  gain_up_to(limit, sorts, place):
    - ask: me
      if_stuck: skip
      one_of:
        gain:
          choose:
            design: on_sale
          when: [design.cost <= limit, design.sort in sorts, "len(supply[design]) > 0"]
          do:
            - call: gain(design, place)

  begin_turn:
    - set: turns[me] += 1
    - set: actions_left = 1
    - set: buys_left = 1
  play_treasures:
    - let: treasures = [card for card in hand[me] if card.design.sort == treasure]
    - move: treasures
      to: in_play[me]
    - tell: card.design.sort == treasure          # everyone knows that none is left
      about: card in hand[me]
      quietly: true
    - let: bonus = silver_bonus if any(card.design == silver for card in treasures) else 0
    - set: coins += bonus + sum(card.design.plus_coins for card in treasures)
  clean_up:
    - move: in_play[me]
      to: discard[me]
    - move: hand[me]
      to: discard[me]
    - set: coins = 0
    - set: silver_bonus = 0
    - call: draw(me, 5)

scoring:
  parts:
    cards:
      about: The points of all the cards that you own, wherever they lie.
      is: sum(card.design.points for card in owned)
  tie_breaks:
    fewer_turns:
      about: Whoever has had fewer turns wins a tie.
      is: -turns[me]

strategies:
  smithy_duchy:                     # one Smithy at the start, then money, and green cards as the Provinces run out
    - do: play
      best: card.design.plus_cards
    - do: buy
      if: design == province or design == duchy and provinces_left <= 4 or design == estate and provinces_left <= 2
      best: design.cost
    - do: buy
      if: design in [gold, silver] or design == smithy and turns[me] <= 2
      best: design.cost
    - do: react
    - do: discard
      best: -card.design.plus_coins - card.design.plus_cards
    - do: go_shopping
    - do: end_turn
  smithy_money:                     # the usual yardstick: one Smithy, money and Provinces
    - do: play
    - do: buy
      if: design == smithy and coins < 6 and count(card.design == smithy for card in owned) == 0
    - do: buy
      if: design in [province, gold, silver]
      best: design.cost
    - do: react
    - do: discard
      best: -card.design.plus_coins - card.design.plus_cards
    - do: go_shopping
    - do: end_turn

examples:
  a Throne Room on a Throne Room plays two actions twice each:
    options: {kingdom_set: 4}
    given:
      hand[P1]: [throne_room, throne_room, smithy, festival]
      deck[P1]: [estate, estate, estate, estate, estate, estate, estate]
    play: [play throne_room, play_twice throne_room, play_twice smithy, play_twice festival]
    expect:
      - len(hand[P1]) == 6 and actions_left == 4 and buys_left == 3 and coins == 4
  a Moat stops a Militia, and without one the hand goes down to three:
    players: 3
    given:
      hand[P1]: [militia]
      hand[P2]: [moat, copper, copper, estate, estate]
      hand[P3]: [gold, copper, copper, estate, duchy]
    play: [play militia, react moat, pass, discard estate, discard duchy]
    expect:
      - len(hand[P2]) == 5 and coins == 2
      - hand[P3]: [gold, copper, copper]
  each Merchant adds a coin to the first Silver:
    given:
      hand[P1]: [merchant, merchant, silver, silver]
      deck[P1]: [estate, estate]
    play: [play merchant, play merchant, go_shopping, refused: buy province]
    expect: [coins == 6]
  the discards are shuffled only when the deck runs out:
    given:
      hand[P1]: [smithy]
      deck[P1]: [province]
      discard[P1]: [duchy, duchy, duchy]
    play: [play smithy]
    expect:
      - hand[P1]: [province, duchy, duchy]
        deck[P1]: [duchy]
  a Mine turns Silver into Gold, and a Remodel Gold into a Province:
    given:
      hand[P1]: [village, mine, remodel, silver]
      deck[P1]: [estate]
    play: [play village, play mine, trash silver, refused: gain duchy, gain gold, play remodel, trash gold, gain province]
    expect:
      - trash: [silver, gold]
        discard[P1]: [province]
  a Bandit takes a Gold but no Copper, and a Bureaucrat sends back an Estate:
    options: {kingdom_set: 2}
    given:
      hand[P1]: [festival, bandit, bureaucrat]
      hand[P2]: [estate, copper]
      deck[P2]: [copper, gold]
    play: [play festival, play bandit, trash gold, play bureaucrat, put_on_deck estate]
    expect:
      - trash: [gold]
        discard[P1]: [gold]
        discard[P2]: [copper]
        deck[P2]: [estate]
  a Sentry trashes one card and keeps the other, which a Vassal then plays:
    options: {kingdom_set: 3}
    given:
      hand[P1]: [sentry, vassal]
      deck[P1]: [festival, curse, estate]
    play: [play sentry, trash curse, done, done, put_on_deck festival, play vassal, play_it]
    expect:
      - trash: [curse]
      - coins == 4 and actions_left == 2
  a Library may pass over actions:
    options: {kingdom_set: 4}
    given:
      hand[P1]: [library, estate, estate, estate, estate, estate]
      deck[P1]: [gold, duchy, smithy, duchy]
    play: [play library, refused: set_aside, keep, set_aside, keep]
    expect:
      - len(hand[P1]) == 7
      - discard[P1]: [smithy]
        deck[P1]: [gold]
  the last Province ends the game, and Gardens count every ten cards:
    options: {kingdom_set: 2}
    given:
      trash: [province, province, province, province, province, province, province]
      hand[P1]: [gold, gold, gold, gardens]
      deck[P1]: [copper, copper, copper, copper, curse]
    play: [go_shopping, buy province]
    expect:
      - over and score[P1] == 6 + 1 - 1

display:
  labels: {in_play: play area}
  pieces:
    Card: {text: "{design} ${design.cost}"}
  colours: {copper: yellow, silver: yellow, gold: yellow, estate: green, duchy: green, province: green, gardens: green,
    curse: purple, moat: blue}
  places:
    supply: {as: pile, omit_empty: true}
    trash: {as: pile, size: small}
    discard: {as: pile, size: small}
    turns: {as: hidden}
    silver_bonus: {as: hidden}
