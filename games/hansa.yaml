# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Hansa
designer: Michael Schacht
about: Share one ship around the Baltic. Buy goods, spend them on booths, and sell them where you have a booth. The map
  is a reconstruction.
players: {min: 2, max: 4, default: 4}

options:
  selling_costs_booth:
    about: Whether the seller takes one booth back from the city after a sale.
    default: false

components:
  enums:
    Colour: [red, orange, yellow, green, blue, brown]
  tables:
    City:
      about: A city's market has room for one marker in each of its slots. If the supply runs short, slots are
        filled in this order.
      columns: {slots: 1}                   # each column with its default
      rows:
        tonsberg: {slots: 2}
        aalborg: {}
        lubeck: {slots: 2}
        copenhagen: {}
        stockholm: {slots: 2}
        kalmar: {}
        danzig: {slots: 2}
        reval: {slots: 2}
        riga: {}
  graphs:
    sea:
      about: The ship sails only in the direction of the arrows.
      nodes: City
      directed: true
      edges:
        tonsberg: [stockholm]
        aalborg: [copenhagen]
        lubeck: [aalborg]
        copenhagen: [tonsberg, lubeck, danzig]
        stockholm: [kalmar]
        kalmar: [copenhagen]
        danzig: [kalmar, reval]
        reval: [riga]
        riga: [danzig]
  pieces:
    Marker:
      about: Each marker shows goods of one colour, in one to three barrels.
      attributes: {colour: Colour, barrels: 1..3}
      box:
        goods:
          where: colour in first(Colour, players + 2)
          copies: 5 if barrels == 2 else 4
      starts_in: supply
  zones:
    supply:
      about: The face-down markers that are not yet in a market, in stacks that are used up one after another.
      holds: Marker
      seen_by: nobody
    market:
      about: The markers for sale in each city.
      holds: Marker
      per: City
      ordered: false
      capacity: most_slots
    goods:
      about: The markers that you have bought. They lie open.
      holds: Marker
      per: Player
      ordered: false
      capacity: goods_limit + all_slots
    sold:
      about: The markers that you have sold. They lie face down.
      holds: Marker
      per: Player
      seen_by: nobody
      ordered: false
    spent:
      about: Markers that have left the game.
      holds: Marker
      ordered: false
  variables:
    ship:
      about: Everyone moves the same ship, and acts in the city where it is. It starts in {home_port}.
      type: City
      start: home_port
    talers:
      about: Your money. You start with 3.
      type: 0..
      per: Player
      start: 3
    spare_booths:
      about: Each player has {booths_each} booths to set up.
      type: 0..booths_each
      per: Player
      start: booths_each
    booths:
      about: The booths that each player has in each city.
      type: 0..booths_each
      per: [City, Player]
    traded_here: {type: Boolean}

terms:
  home_port: copenhagen
  booths_each: 15
  founding_booths: 2
  income: 3
  fare: 1
  taler_limit: 3
  goods_limit: 3
  most_slots: max(city.slots for city in City)
  all_slots: sum(city.slots for city in City)
  stack_count: 5
  last_stack: (len(Marker) - all_slots) // stack_count  # earlier stacks take the odd markers
  last_round: len(supply) < last_stack
  empty_slots(city): city.slots - len(market[city])
  majority: only(most(booths[ship, player] for player in Player))     # none on a tie
  of_colour(player, colour): marker for marker in goods[player] if marker.colour == colour
  sellable: colour for colour in Colour if count(marker.colour == colour for marker in goods[me]) >= 2
  alone_in(city): all(booths[city, player] == 0 for player in others)

setup:
  - shuffle: supply
  - call: fill_markets
    about: Fill all {all_slots} slots of the cities with markers, face up. Make {stack_count} face-down stacks of the
      rest, with {last_stack} in the last and the others as even as can be. Put the ship in {home_port}.

phases:
  founding:
    about: Three times round the table, each player sets up {founding_booths} booths in a city.
    turns: clockwise
    turns_each: 3
    actions: [found]
  trading:
    about: Take turns until a marker has been taken from the last stack. Then play on until all have had the same
      number of turns.
    turns: clockwise
    turn:
      - call: begin_turn
        about: Take {income} talers. If a slot is empty, choose whether to replenish.
      - ask: me
        about: Sail as often as you like and can pay for, or not at all. In the city where your turn begins, and in each
          that you sail to, you may take one action, which is to buy, sell or build.
        actions: [sail, buy, sell, build]
        repeat_until: end_turn
      - call: keep_to_the_limits
        about: When you end your turn, keep at most {taler_limit} talers and {goods_limit} unsold markers of your
          choice. The other talers go to the bank, and the other markers leave the game.
    until: last_round and next(me) == starter

actions:
  found:
    about: Set up {founding_booths} booths in a city where you have none, but not in {home_port}.
    choose:
      city: City
    when: city != home_port and booths[city, me] == 0
    say: "{me} sets up {founding_booths} {booth|booths} in {city}"
    quietly: true
    do:
      - call: set_up_booths(city, founding_booths)
  replenish:
    about: Pay 1 taler to fill every empty slot from the supply.
    say: "{me} pays 1 taler to replenish the markets"
    quietly: true
    do:
      - set: talers[me] -= 1
      - call: fill_markets
      - if: last_round
        then:
          - say: The last stack has been started, so this round is the last
  decline:
    about: Leave the empty slots as they are. If all the slots are empty, you must replenish instead.
    when: any(len(market[city]) > 0 for city in City)
    say: "{me} does not replenish"
  sail:
    about: Pay {fare} {taler|talers} to sail the ship along one route, in the direction of its arrow.
    choose:
      port: successors(sea, ship)
    when: talers[me] >= fare
    say: "{me} sails to {port}"
    quietly: true
    do:
      - call: move_the_ship(port, fare)
  buy:
    about: As your one action in this city, buy a marker for 1 taler. Pay it to whoever has the most booths here.
      If that is a tie, or there are none, pay the bank. If you alone have the most, it is free.
    choose:
      marker: market[ship]
    when: not traded_here and (talers[me] > 0 or majority == me)
    quietly: true
    do:
      - let: seller = majority
      - if: seller == me
        then:
          - say: "{me} has the most booths in {ship}, and takes {marker} for free"
        else:
          - set: talers[me] -= 1
          - if: seller == none
            then:
              - say: "{me} buys {marker} in {ship}, paying 1 taler to the bank"
            else:
              - set: talers[seller] += 1
              - say: "{me} buys {marker} in {ship}, paying 1 taler to {seller}"
      - move: marker
        to: goods[me]
      - set: traded_here = true
  sell:
    about: As your one action in a city where you have a booth, sell all your markers of every colour of which you hold
      two or more. They bring points at the end, and no money. For each colour sold, each rival who holds an unsold
      marker of it loses one, that with the fewest barrels. It leaves the
      game.{if selling_costs_booth| Then take back one of your booths from this city.|}
    when: not traded_here and booths[ship, me] > 0 and len(sellable) > 0
    quietly: true
    do:
      - call: sell_goods(sellable)
  build:
    about: As your one action in this city, spend a marker to set up a booth for each barrel, while your booths last.
    choose:
      marker: goods[me]
    when: not traded_here and spare_booths[me] > 0
    quietly: true
    do:
      - call: set_up_booths(ship, min(marker.barrels, spare_booths[me]))
      - say: "{me} builds with {marker} in {ship} (booths there: {booths[ship, me]})"
      - move: marker
        to: spent
      - set: traded_here = true
  end_turn:
    about: End your turn. You keep at most {taler_limit} talers and {goods_limit} markers.
    say: "{me} ends the turn"
  give_up:
    about: If you end your turn with more than {goods_limit} markers, give one up.
    choose:
      marker: goods[me]
    say: "{me} may keep only {goods_limit} markers, and gives up {marker}"
    quietly: true
    do:
      - move: marker
        to: spent

procedures:
  fill_markets:
    - for: city in City if empty_slots(city) > 0
      quietly: true
      do:
        - if: len(supply) > 0
          then:
            - move: top(supply, empty_slots(city))      # or as many as there are
              to: market[city]
            - say: "{city} now offers {market[city]}"

  move_the_ship(port, price):
    - set: talers[me] -= price
    - set: ship = port
    - set: traded_here = false

  set_up_booths(city, number):
    - set: spare_booths[me] -= number
    - set: booths[city, me] += number

  begin_turn:
    - set: talers[me] += income
      quietly: true
    - set: traded_here = false
      quietly: true
    - say: "{me} takes {income} talers of income, and has {talers[me]}"
    - if: len(supply) > 0 and any(empty_slots(city) > 0 for city in City)
      then:
        - ask: me
          actions: [replenish, decline]

  sell_goods(colours):
    - for: colour in colours
      do:
        - say: "{me} sells {of_colour(me, colour)} in {ship}"
        - move: of_colour(me, colour)
          to: sold[me]
        - for: rival in others if len(of_colour(rival, colour)) > 0
          do:
            - let: cheapest = first(least(marker.barrels for marker in of_colour(rival, colour)))
            - say: "{rival} loses {cheapest}"
            - move: cheapest
              to: spent
    - if: selling_costs_booth
      then:
        - set: booths[ship, me] -= 1
        - set: spare_booths[me] += 1
        - say: "{me} takes back a booth from {ship} (booths there: {booths[ship, me]})"
    - set: traded_here = true

  keep_to_the_limits:
    - if: talers[me] > taler_limit
      quietly: true
      then:
        - say: "{me} may keep only {taler_limit} talers, and loses {talers[me] - taler_limit}"
        - set: talers[me] = taler_limit
    - while: len(goods[me]) > goods_limit
      do:
        - ask: me
          actions: [give_up]

scoring:
  parts:
    unsold:
      about: 1 point for each marker that you still hold.
      is: len(goods[me])
    sold:
      about: 1 point for each marker that you have sold, and 1 for each of its barrels.
      is: sum(1 + marker.barrels for marker in sold[me])
    cities:
      about: 2 points for each city where you have a booth, or 4 if nobody else has one there.
      is: sum(4 if alone_in(city) else 2 for city in City if booths[city, me] > 0)
  tie_breaks:
    booths:
      about: The number of your booths on the board.
      is: sum(booths[city, me] for city in City)

variants:
  board_game:
    about: As in the printed game, a seller may hold some colours back, and a sale costs a booth.
    options:
      selling_costs_booth: {default: true}
    actions:
      sell:
        about: As your one action in a city where you have a booth, choose any colours of which you hold two or more
          markers, and sell all your markers of those. For each colour sold, each rival who holds an unsold marker of it
          loses their one with the fewest barrels.{if selling_costs_booth| Then take back one of your booths from this
          city.|}
        choose:
          colours: subsets(sellable, 1..len(Colour))
        do:
          - call: sell_goods(colours)

invariants:
  no booth is lost: all(spare_booths[player] + sum(booths[city, player] for city in City) == booths_each
    for player in Player)
  no city offers more than its slots: all(empty_slots(city) >= 0 for city in City)

measures:
  markers_sold: len(sold[me])
  cities_with_a_booth: count(booths[city, me] > 0 for city in City)

strategies:
  merchant:                         # the first line that suits a legal move decides
    - do: found                     # where there are the most goods and the fewest rivals
      best: city.slots - sum(booths[city, rival] for rival in others)
    - do: replenish                 # when there is nothing to buy here or one route away
      if: len(market[ship]) == 0 and all(len(market[port]) == 0 for port in successors(sea, ship))
    - do: decline
    - do: sell
    - do: build                     # in a new city, with a marker that makes no pair
      if: booths[ship, me] == 0 and len(of_colour(me, marker.colour)) == 1
      best: -marker.barrels
    - do: buy                       # for a pair, or else for the most barrels
      best: 3 * len(of_colour(me, marker.colour)) + marker.barrels
    - do: sail
      if: talers[me] > 1
      best: 2 * len(market[port]) + min(booths[port, me], 1)
    - do: end_turn
    - do: give_up
      best: -3 * len(of_colour(me, marker.colour)) - marker.barrels

display:
  labels:
    tonsberg: Tønsberg
    aalborg: Aalborg
    lubeck: Lübeck
    copenhagen: Copenhagen
    stockholm: Stockholm
    kalmar: Kalmar
    danzig: Danzig
    reval: Reval
    riga: Riga
    traded_here: traded on this visit
    sea: routes
  colours: {P1: yellow, P2: grey, P3: white, P4: purple,
    Marker: "#6b5335", ship: "#7a2e22", talers: yellow, spare_booths: sand}
  symbols: {ship: ship, talers: coin, spare_booths: house}
  pieces:
    Marker: {shape: token}
  places:
    supply:
      stacks: (len(Marker) - all_slots + stack_count - stack) // stack_count for stack in 1..stack_count
    market:
      slots: city.slots for city in City
    goods: {as: fan, size: normal}
    sold: {recalled: false}                 # only their number shows
    spent: {as: pile}
    traded_here: {as: hidden}
  readouts:
    markers_before_the_last_round: max(0, len(supply) - last_stack)
  clicks: {replenish: supply}
  boards:
    City:
      colour: water
      size: [112, 90]
      positions:                            # across and down
        tonsberg: [19, 14]
        aalborg: [12, 42]
        lubeck: [15, 80]
        copenhagen: [36, 59]
        stockholm: [59, 14]
        kalmar: [58, 39]
        danzig: [68, 79]
        reval: [99, 19]
        riga: [100, 52]
      areas:                                # the land
        scandinavia:
          outline: [[-11, -22], [-11, 31], [3, 34], [13, 24], [19, 21], [21, 12], [23, 24], [27, 37], [33, 48],
            [31, 54], [34, 63], [41, 62], [41, 54], [50, 54], [54, 41], [54, 28], [63, 23], [68, 13], [57, 4],
            [58, -22]]
        finland:
          outline: [[80, -22], [80, 6], [87, 9], [90, 13], [104, 8], [123, 4], [123, -22]]
        mainland:
          outline: [[-11, 110], [-11, 82], [8, 82], [11, 75], [6, 59], [7, 44], [15, 42], [20, 34], [18, 47], [22, 52],
            [15, 59], [16, 70], [23, 73], [22, 78], [35, 69], [40, 79], [52, 73], [63, 66], [66, 75], [73, 67],
            [80, 65], [78, 48], [82, 37], [87, 35], [93, 45], [98, 42], [97, 30], [92, 28], [92, 19], [104, 15],
            [123, 18], [123, 110]]
        zealand:
          outline: [[22, 57], [31, 53], [31, 63], [27, 69], [23, 65]]
        gotland:
          outline: [[62, 37], [68, 32], [66, 41], [63, 46]]
        osel:
          outline: [[83, 28], [91, 25], [89, 31], [84, 34]]

examples:
  four players begin with 78 markers, fourteen of them on the board:
    rule: [N1, N2, N4, N5]
    players: 4
    expect:
      - ship == copenhagen and talers[P4] == 3 and spare_booths[P4] == 15
      - len(City) == 9 and len(market[tonsberg]) == 2 and len(market[riga]) == 1
      - count(marker.colour == brown and marker.barrels == 2 for marker in Marker) == 5
      - len(Marker) == 78 and len(supply) == 64 and last_stack == 12
  two players use four colours:
    rule: [N4, N5]
    players: 2
    expect:
      - len(distinct(marker.colour for marker in Marker)) == 4
      - len(supply) == 38 and last_stack == 7
  each player founds in three different cities:
    rule: [N6, N7, N8]
    players: 2
    play:
      - refused: found copenhagen
      - found riga
      - found riga
      - refused: found riga
      - found danzig
      - found lubeck
      - found kalmar
      - found reval
    expect:
      - booths[riga, P1] == 2 and booths[riga, P2] == 2 and spare_booths[P1] == 9
      - actor == P1 and talers[P1] == 6 and talers[P2] == 3
  the ship follows the arrows for a taler a route:
    rule: [N3, N12, N13]
    players: 2
    given:
      phase: trading
      talers[P1]: 1
    play:
      - refused: sail aalborg
      - sail danzig
      - refused: sail copenhagen
      - sail reval
      - sail riga
      - sail danzig
      - refused: sail kalmar
      - end_turn
    expect:
      - ship == danzig and talers[P1] == 0 and actor == P2
      - sum(len(successors(sea, city)) for city in City) == 12
  replenishing fills the slots in the order of the cities, while the supply lasts:
    rule: [N9, N11]
    players: 2
    given:
      phase: trading
      market[tonsberg]: [red 1]
      market[danzig]: []
      market[riga]: []
      supply: [red 3, yellow 2]               # the top marker is the last
    play: [replenish]
    expect:
      - market[tonsberg]: [red 1, yellow 2]
      - market[danzig]: [red 3]
      - market[riga]: []
      - talers[P1] == 5
  replenishing comes first or not at all, and needs an empty slot:
    rule: [N9, N11]
    players: 2
    given:
      phase: trading
      market[copenhagen]: [red 1]
    play:
      - refused: replenish
      - buy red 1
      - refused: replenish
      - end_turn
      - decline
      - refused: replenish
  an empty board must be replenished:
    rule: N10
    players: 2
    given:
      phase: trading
      market[tonsberg]: []
      market[aalborg]: []
      market[lubeck]: []
      market[copenhagen]: []
      market[stockholm]: []
      market[kalmar]: []
      market[danzig]: []
      market[reval]: []
      market[riga]: []
    play:
      - refused: decline
      - replenish
    expect:
      - all(empty_slots(city) == 0 for city in City)
  one action a visit, and sailing back is a new visit:
    rule: [N14, N16, N22]
    players: 2
    given:
      phase: trading
      market[copenhagen]: [red 2]
    play:
      - buy red 2
      - refused: build red 2
      - sail lubeck
      - sail aalborg
      - sail copenhagen
      - build red 2
    expect:
      - booths[copenhagen, P1] == 2 and spare_booths[P1] == 13
      - len(goods[P1]) == 0
      - talers[P1] == 2 and talers[P2] == 3
  a new turn is a new visit:
    rule: N14
    players: 2
    given:
      phase: trading
      goods[P1]: [red 2]
      goods[P2]: [green 1]
    play: [build red 2, end_turn, build green 1]
    expect:
      - booths[copenhagen, P1] == 2 and booths[copenhagen, P2] == 1
  the price goes to the player with the most booths, who keeps it for their turn:
    rule: [N15, N24]
    players: 2
    given:
      phase: trading
      market[copenhagen]: [red 2]
      booths[copenhagen, P2]: 1
      spare_booths[P2]: 14
    play:
      - buy red 2
      - expect: talers[P1] == 5 and talers[P2] == 4
      - end_turn
    expect:
      - talers[P1] == 3 and talers[P2] == 7
  on a tie the price goes to the bank:
    rule: N16
    players: 2
    given:
      phase: trading
      market[copenhagen]: [red 2]
      booths[copenhagen, P1]: 2
      booths[copenhagen, P2]: 2
      spare_booths[P1]: 13
      spare_booths[P2]: 13
    play: [buy red 2]
    expect:
      - talers[P1] == 5 and talers[P2] == 3
  the player with the most booths buys without a taler:
    rule: N17
    players: 2
    given:
      phase: trading
      talers[P1]: 0
      market[riga]: [red 2]
      booths[riga, P1]: 1
      spare_booths[P1]: 14
    play: [sail danzig, sail reval, sail riga, buy red 2]
    expect:
      - goods[P1]: [red 2]
      - talers[P1] == 0
  selling needs a booth and two of a colour:
    rule: N18
    players: 2
    given:
      phase: trading
      goods[P1]: [red 1, red 2]
      goods[P2]: [red 1, green 2]
      booths[copenhagen, P2]: 1
      spare_booths[P2]: 14
    play:
      - refused: sell
      - end_turn
      - refused: sell
  a sale takes every pair, costs no booth, and costs each rival their cheapest marker:
    rule: [N19, N20, N21]
    players: 3
    given:
      phase: trading
      goods[P1]: [red 1, red 2, red 3, green 1, green 3, yellow 2]
      goods[P2]: [red 2, red 3, yellow 1]
      goods[P3]: [red 3, green 2]
      booths[copenhagen, P1]: 2
      spare_booths[P1]: 13
    play: [sell]
    expect:
      - sold[P1]: [red 1, red 2, red 3, green 1, green 3]
      - goods[P1]: [yellow 2]
      - goods[P2]: [red 3, yellow 1]
      - goods[P3]: []
      - booths[copenhagen, P1] == 2 and spare_booths[P1] == 13
  a sale may be made to cost one booth, however many colours it covers:
    rule: N21
    players: 2
    options: {selling_costs_booth: true}
    given:
      phase: trading
      goods[P1]: [red 1, red 2, green 1, green 3]
      booths[copenhagen, P1]: 2
      spare_booths[P1]: 13
    play: [sell]
    expect:
      - booths[copenhagen, P1] == 1 and spare_booths[P1] == 14
  the last booth is built short, and is the last:
    rule: N23
    players: 2
    given:
      phase: trading
      goods[P1]: [red 3, green 1]
      booths[riga, P1]: 14
      spare_booths[P1]: 1
    play:
      - build red 3
      - sail lubeck
      - refused: build green 1
    expect:
      - booths[copenhagen, P1] == 1 and spare_booths[P1] == 0
  a player keeps three talers and three markers:
    rule: [N24, N25]
    players: 2
    given:
      phase: trading
      goods[P1]: [red 1, red 2, green 1, green 3, yellow 2]
    play: [end_turn, give_up green 3, give_up red 1]
    expect:
      - goods[P1]: [red 2, green 1, yellow 2]
      - talers[P1] == 3 and actor == P2
  the round in which the last stack is started is played out:
    rule: N26
    players: 3
    given:
      phase: trading
      turn: P2
      market[riga]: []
      supply: [red 1, red 1, red 1, red 1, red 2, red 2, red 2, red 2, red 2, red 3]    # just the last stack
    play:
      - decline
      - end_turn
      - decline
      - end_turn
      - replenish
      - end_turn
      - end_turn
      - expect: not over
      - end_turn
    expect: [over]
  markers and cities score, and talers do not:
    rule: [N27, N28, N29]
    players: 2
    given:
      phase: trading
      turn: P2
      supply: []
      goods[P1]: [green 3]
      sold[P1]: [red 1, red 3]
      booths[riga, P1]: 1
      booths[danzig, P1]: 1
      booths[danzig, P2]: 5
      spare_booths[P1]: 13
      spare_booths[P2]: 10
    play: [end_turn]
    expect:
      - score[P1] == 1 + (2 + 4) + (4 + 2)
      - score[P2] == 2
      - winners == [P1]
  more booths break a tie:
    rule: N29
    players: 3
    given:
      phase: trading
      turn: P3
      supply: []
      booths[riga, P1]: 1
      booths[riga, P2]: 2
      booths[riga, P3]: 2
      spare_booths[P1]: 14
      spare_booths[P2]: 13
      spare_booths[P3]: 13
    play: [end_turn]
    expect:
      - winners == [P2, P3]
  in the board game the seller may keep a colour back, and takes back a booth:
    rule: [N30, N31]
    players: 2
    variants: [board_game]
    given:
      phase: trading
      goods[P1]: [red 1, red 2, green 1, green 3, yellow 2]
      goods[P2]: [red 3, green 2]
      booths[copenhagen, P1]: 1
      spare_booths[P1]: 14
    play:
      - refused: sell yellow
      - refused: sell none
      - sell green
    expect:
      - goods[P1]: [red 1, red 2, yellow 2]
      - goods[P2]: [red 3]
      - booths[copenhagen, P1] == 0 and spare_booths[P1] == 15
