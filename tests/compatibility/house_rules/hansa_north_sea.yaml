extends: hansa
name: Hansa in the North Sea
about: Hansa on a map of our own, with seven cities and a ship that starts in Hamburg.

replaces:                           # these maps start afresh, and are not merged with Hansa's
  - components.tables.City.rows
  - components.graphs.sea.edges
  - display.labels
  - display.boards

components:
  tables:
    City:
      rows:
        bergen: {slots: 2}
        edinburgh: {}
        boston: {slots: 2}
        london: {slots: 3}
        bruges: {slots: 3}
        bremen: {slots: 2}
        hamburg: {}
  graphs:
    sea:
      edges:
        bergen: [edinburgh, boston]
        edinburgh: [boston]
        boston: [london, hamburg]
        london: [bruges]
        bruges: [bremen, boston]
        bremen: [hamburg]
        hamburg: [bergen, london]

terms:
  home_port: hamburg

display:
  labels:
    bergen: Bergen
    edinburgh: Edinburgh
    boston: Boston
    london: London
    bruges: Bruges
    bremen: Bremen
    hamburg: Hamburg
  boards:
    City:
      colour: water
      size: [100, 90]
      positions:
        bergen: [68, 12]
        edinburgh: [14, 18]
        boston: [33, 45]
        london: [14, 71]
        bruges: [47, 80]
        bremen: [82, 78]
        hamburg: [86, 47]
      areas:
        britain:
          outline: [[-9, 0], [14, 0], [8, 10], [24, 10], [17, 25], [30, 42], [29, 54], [40, 57], [26, 72], [32, 80],
            [-9, 86]]
        norway:
          outline: [[66, -9], [60, 10], [66, 27], [80, 29], [92, 14], [110, 30], [110, -9]]
        mainland:
          outline: [[20, 99], [34, 86], [50, 76], [56, 62], [80, 60], [76, 38], [90, 31], [92, 50], [110, 52],
            [110, 99]]

examples:
  nobody founds in Hamburg:
    play:
      - refused: found hamburg
      - found london
    expect:
      - len(City) == 7 and len(market[london]) == 3
  the ship follows the new routes:
    given:
      phase: trading
    play:
      - refused: sail bremen
      - sail london
      - sail bruges
      - sail bremen
    expect:
      - ship == bremen and talers[P1] == 3
