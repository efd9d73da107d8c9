# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Rails
about: Collect wagons, spend them on routes between towns, and join the towns on your tickets. The map is three
  spreadsheets, so a house rule can bring its own.
players: {min: 2, max: 4}

options:
  track: {about: The lengths of track that each player can lay., default: 24, min: 5, max: 60}
  hand_limit: {about: The most wagons that a player may hold., default: 12, min: 6, max: 30}

components:
  enums:
    Colour: [red, yellow, green, blue, purple, engine, grey]
  tables:
    Town:
      rows_from: rails_towns.csv
      columns: {across: 0, down: 0}
    Route:
      rows_from: rails_routes.csv
      named_by: [From, To]
      columns: {start: none, goal: none, length: 1, colour: none}
      headings: {start: From, goal: To}
    Trip:
      rows_from: rails_tickets.csv
      named_by: [From, To]
      columns: {start: none, goal: none, points: 0}
      headings: {start: From, goal: To}
  graphs:
    map: {nodes: Town, edges_from: Route, ends: [start, goal]}
  pieces:
    Wagon:
      attributes: {colour: Colour}
      starts_in: deck
      box:
        wagons: {where: colour != any_colour, copies: 8 if colour == engine else 12}
    Ticket:
      attributes: {trip: Trip}
      starts_in: ticket_office
  zones:
    deck: {holds: Wagon, seen_by: nobody}
    siding: {holds: Wagon, ordered: false, capacity: 4}
    spent: {holds: Wagon, ordered: false}
    hand: {holds: Wagon, per: Player, seen_by: owner, ordered: false}
    ticket_office: {holds: Ticket, seen_by: nobody}
    offered: {holds: Ticket, per: Player, seen_by: owner, capacity: 3}
    tickets: {holds: Ticket, per: Player, seen_by: owner, ordered: false}
  variables:
    builder: {type: Player or none, per: Route}
    track_left: {type: 0..track, per: Player, start: track}
    towns_opened: {type: 0.., per: Player}
    passes: {type: 0..players}

terms:
  any_colour: grey
  network(player): route for route in Route if builder[route] == player
  is_served(town): any(town in route.ends for route in Route if builder[route] != none)
  is_joined(trip): trip.goal in region(map, trip.start, network(me))
  longest_line(player): longest_trail(map, [route.length for route in network(player)])
  usable(route): wagon.colour for wagon in hand[me]
    if wagon.colour == engine or wagon.colour == route.colour or route.colour == any_colour
  has_room: len(hand[me]) < hand_limit

setup:
  - shuffle: deck
  - shuffle: ticket_office
  - for: player in Player
    do:
      - move: top(deck, 4)
        to: hand[player]
  - call: refill
    about: Lay four wagons face up in the siding. It is refilled whenever one is taken.

phases:
  planning:
    about: Each player chooses their first tickets.
    turns: clockwise
    turns_each: 1
    actions: [buy_tickets]
  building:
    about: Take two wagons, build a route or buy tickets. The game ends with the round in which someone is left with two
      lengths of track or fewer, or when nobody can move.
    turns: clockwise
    turn:
      - ask: me
        about: Take or draw two wagons, build a route or buy tickets. If you can do none of these, you pass.
        actions: [take, draw, build, buy_tickets]
        if_stuck:
          - set: passes += 1
          - end: turn
      - set: passes = 0
        about: Then it is the next player's turn.
    until: passes == players or (next(me) == starter and any(track_left[player] <= 2 for player in Player))

actions:
  take:
    about: Take a wagon from the siding. Unless it is an engine, you then have a second one, which may not be an engine
      from the siding.
    choose:
      wagon: siding
    when: has_room
    say: "{me} takes {wagon}"
    do:
      - call: collect(wagon)
      - if: wagon.colour != engine
        then:
          - call: second_wagon
  draw:
    about: Take the top wagon of the deck, and then a second wagon.
    when: has_room and len(deck) > 0
    say: "{me} draws a wagon"
    do:
      - call: collect(top(deck))
      - call: second_wagon
  build:
    about: Pay a wagon for each length of a free route, all of its colour. A grey route takes any one colour, and an
      engine stands for any wagon. Nobody may have both routes of a pair, and with two players only one can be built.
    choose:
      route: each for each in Route if builder[each] == none and each.length <= track_left[me]
      pay: bundles(usable(route), route.length)
    when:
      - all(builder[twin] == none or (players > 2 and builder[twin] != me) for twin in route.twins)
      - len(distinct(colour for colour in pay if colour != engine)) <= 1
    say: "{me} builds from {route.start} to {route.goal}, for {pay}"
    quietly: true
    do:
      - for: colour in pay
        do:
          - move: first(wagon for wagon in hand[me] if wagon.colour == colour)
            to: spent
      - set: towns_opened[me] += count(not is_served(town) for town in route.ends)
      - set: builder[route] = me
      - set: track_left[me] -= route.length
      - call: refill
  buy_tickets:
    about: Look at three tickets, and keep at least one. A ticket scores its points if your routes join its towns, and
      costs as many if they do not. You may hold six.
    when: len(ticket_office) > 0 and len(tickets[me]) < 6
    say: "{me} looks at tickets"
    quietly: true
    do:
      - move: top(ticket_office, 3)
        to: offered[me]
      - pick: kept
        from: offered[me]
        to: tickets[me]
        count: 1..min(3, 6 - len(tickets[me]))
        as: keep
      - move: offered[me]
        to: ticket_office
        at: bottom
      - say: "{me} keeps {len(kept)}"

procedures:
  collect(wagon):
    - move: wagon
      to: hand[me]
      quietly: true
    - call: refill
  second_wagon:
    - ask: me
      if_stuck: skip
      one_of:
        take:
          choose:
            wagon: siding
          when: has_room and wagon.colour != engine
          say: "{me} takes {wagon}"
          do:
            - call: collect(wagon)
        draw:
          when: has_room and len(deck) > 0
          say: "{me} draws a wagon"
          do:
            - call: collect(top(deck))
  refill:
    - if: len(deck) <= 4 - len(siding) and len(spent) > 0
      then:
        - move: spent
          to: deck
        - shuffle: deck
    - move: top(deck, 4 - len(siding))
      to: siding
      quietly: true

scoring:
  parts:
    routes:
      about: A route of length 1 scores 1, and longer ones 3, 6, 10 and so on.
      is: sum(route.length * (route.length + 1) // 2 for route in network(me))
    tickets:
      about: A ticket's points count for you if your own routes join its towns, and against you if not.
      is: sum(ticket.trip.points if is_joined(ticket.trip) else -ticket.trip.points for ticket in tickets[me])
    towns_opened:
      about: 1 point for each town that you were the first to reach.
      is: towns_opened[me]
    longest_line:
      about: 6 points for the longest line that uses no route twice. All who tie for it score.
      is: 6 if me in most(longest_line(player) for player in Player) and len(network(me)) > 0 else 0

invariants:
  track is laid or left: all(track_left[player] + sum(route.length for route in network(player)) == track for player in Player)

display:
  labels: {offered: on offer, towns_opened: towns}
  colours: {engine: rainbow}
  pieces:
    Ticket: {name: "{trip.start} to {trip.goal} ({trip.points})", text: "{trip.start} {trip.goal} {trip.points}"}
    Wagon: {name: "{colour}", text: "", symbol: colour}
  places:
    passes: {as: hidden}
    spent: {as: pile}
    offered: {size: large, when: "any(len(offered[player]) > 0 for player in Player)"}
  boards:
    Town: {positions_by: [across, down]}
  clicks: {draw: deck, buy_tickets: ticket_office}

examples:
  an engine stands for any wagon:
    players: 2
    given:
      phase: building
      hand[P1]: [red, red, blue, engine]
    play:
      - refused: build ashby_birch_cove red+red+blue
      - build ashby_birch_cove red+red+engine
    expect:
      - builder[ashby_birch_cove] == P1 and track_left[P1] == 21
      - towns_opened[P1] == 2
      - hand[P1]: [blue]
  a grey route takes any one colour:
    players: 2
    given:
      phase: building
      hand[P1]: [red, blue, blue]
    play:
      - refused: build ashby_fenwick red+blue
      - build ashby_fenwick 2 blue
    expect:
      - builder[ashby_fenwick] == P1
  two players build only one route of a pair:
    players: 2
    given:
      phase: building
      hand[P1]: [blue, blue]
      hand[P2]: [yellow, yellow]
    play:
      - build larkfield_millbrook 2 blue
      - refused: build larkfield_millbrook_2 2 yellow
    expect:
      - actor == P2
  a ticket counts for you once its towns are joined, and until then against you:
    players: 2
    given:
      phase: building
      tickets[P1]: [ashby_millbrook, carrow_larkfield]
      builder: {ashby_glenrock: P1, glenrock_millbrook: P1}
      track_left[P1]: 16
    expect:
      - score[P1] == 10 + 10 + 6 - 6 + 6
