# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hansa
name: Hansa in the North Sea
about: Hansa on a map of our own, with seven cities and a ship that starts in Hamburg.

replaces:                           # these maps start afresh, and are not merged with Hansa's
  - components.tables.City.rows
  - components.graphs.sea.edges
  - display.labels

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
