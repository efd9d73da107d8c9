# yaml-language-server: $schema=../schema/spec.schema.json
# A game made for this project, as a pattern for a prototype: the cards are rows of a spreadsheet, and what each sort of
# ability does is written here, once.
format: 1
name: Foundry
designer: The rules-run project
about: Build works that pay for one another, and have the most points after twelve turns.
players: {min: 2, max: 4}

components:
  enums:
    Tag: [fuel, ore, craft, trade]
  tables:
    Design:
      rows_from: foundry_cards.csv
      headings: {about: Text}
      columns: {qty: 1, cost: 0, points: 0, tags: [], ability: plain, of_tag: fuel, amount: 0}
    Ability:
      columns:
        saving(own, card): 0
        bonus(own): 0
      rows:
        plain: {}
        grant:
          triggers:
            built:
              - if: card == this
                then: [set: "coins[me] += this.design.amount"]
        study:
          triggers:
            built:
              - if: card == this
                then: [{move: "top(deck, this.design.amount)", to: "hand[me]"}]
        espionage:
          triggers:
            built:
              - if: card == this
                then:
                  - ask: me
                    one_of:
                      spy_on:
                        choose: {rival: others}
                        do: [{move: "hand[rival]", at_random: this.design.amount, to: "hand[me]"}]
        supplier:
          triggers:
            built:
              - if: owner(card) == me and card != this and suits(this, card)
                then: [set: "coins[me] += this.design.amount"]
        toll:
          triggers:
            built:
              - if: owner(card) != me and suits(this, card)
                then: [set: "coins[me] += this.design.amount"]
        discount:
          saving: own.design.amount if suits(own, card) else 0
        landmark:
          bonus: own.design.amount * count(suits(own, card) for card in works[me])
  pieces:
    Card:
      attributes: {design: Design}
      box:
        all: {copies: design.qty}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    works: {holds: Card, per: Player, capacity: 12}
  variables:
    coins: {type: 0.., per: Player, start: 3}

terms:
  suits(own, card): own.design.of_tag in card.design.tags
  price(card): max(0, card.design.cost - sum(own.design.ability.saving(own, card) for own in works[me]))

events:
  built(card):
    enters: works
    heard_by: own for player in clockwise(me) for own in works[player]

setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 4)
        to: hand[player]

phases:
  playing:
    about: Build a card, earn coins or draw cards.
    turns: clockwise
    turns_each: 12
    actions: [build, earn, survey]

actions:
  build:
    about: Pay for a card of your hand, and add it to your works.
    choose:
      card: hand[me]
    when: price(card) <= coins[me]
    preview: costs {price(card)}
    do:
      - set: coins[me] -= price(card)
      - move: card
        to: works[me]
  earn:
    about: Take 3 coins.
    do:
      - set: coins[me] += 3
  survey:
    about: Draw two cards, and take a coin.
    do:
      - move: top(deck, 2)
        to: hand[me]
      - set: coins[me] += 1

scoring:
  parts:
    works:
      about: The points printed on the cards that you have built.
      is: sum(card.design.points for card in works[me])
    landmarks:
      about: The bonuses that those cards give.
      is: sum(card.design.ability.bonus(card) for card in works[me])
  tie_breaks:
    most_coins:
      about: The coins that you have left.
      is: coins[me]

strategies:
  builder:                          # build the dearest card that you can, and keep some in hand
    - do: build
      best: card.design.cost
    - do: survey
      if: len(hand[me]) < 2
    - do: earn

examples:
  a discount, a supplier and a rival's toll all apply to one card:
    given:
      hand[P1]: [rolling_mill]
      works: {P1: [coal_seam, coke_oven], P2: [toll_bridge]}
      coins: {P1: 4, P2: 0}
    play: [build rolling_mill]
    expect:
      - coins[P1] == 4 - (5 - 1) + 2 and coins[P2] == 1
  a spy takes a card:
    given:
      hand: {P1: [spys_lodging], P2: [clock_tower]}
    play: [build spys_lodging, spy_on P2]
    expect:
      - hand: {P1: [clock_tower], P2: []}
  a landmark counts itself:
    given:
      works[P1]: [exchange, pawn_shop, canal_wharf]
    expect:
      - score[P1] == 3 + 0 + 3 + 3

display:
  pieces:
    Card: {text: "{design} ${design.cost} ★{design.points}"}
