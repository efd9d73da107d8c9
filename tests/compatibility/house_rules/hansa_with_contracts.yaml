extends: hansa
name: Hansa with contracts
about: Each merchant secretly picks a city. Having the most booths there at the end pays more, the further out it lies.

components:
  variables:
    contract: {type: City or none, per: Player, seen_by: owner}

terms:
  fulfilled: contract[me] != none and only(most(booths[contract[me], player] for player in Player)) == me

phases:
  contracts:
    about: Before trade begins, everyone signs a contract.
    goes_before: trading
    turns: together
    turns_each: 1
    actions: [sign]

actions:
  sign:
    about: Pick the city of your contract, in secret.
    choose:
      city: City
    secret: true
    do:
      - set: contract[me] = city
        quietly: true

scoring:
  before:
    - for: player in Player
      do:
        - say: "{player}'s contract was with {contract[player]}"
  parts:
    contract: 2 + distance(sea, home_port, contract[me]) if fulfilled else 0

examples:
  a contract pays by its distance from the home port, and only for a majority:
    players: 2
    given:
      phase: contracts
      booths[riga, P1]: 2
      booths[kalmar, P1]: 1
      booths[kalmar, P2]: 1
    play: [sign riga, sign kalmar]
    expect:
      - phase == trading and contract[P2] == kalmar
      - score[P1] == 4 + 2 + 5 and score[P2] == 2
