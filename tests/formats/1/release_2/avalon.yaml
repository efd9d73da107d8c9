# yaml-language-server: $schema=../schema/spec.schema.json
# The game lives on table talk, which is no part of the rules. Here players have only their proposals and votes.
format: 1
name: "The Resistance: Avalon"
designer: Don Eskridge
about: The good must bring three quests home, and do not know who among them is evil.
players: {min: 5, max: 10}

options:
  with_percival: {about: "Percival sees Merlin, and Morgana looks just the same to him.", default: false}
  with_mordred: {about: Mordred is evil but hidden from Merlin. He joins if there is a place for him., default: false}
  with_oberon: {about: Oberon and the other evil players do not know each other. He joins if there is a place for him., default: false}

components:
  enums:
    Outcome: [success, fail]
  tables:
    Role:
      columns: {is_evil: false, number: 1, sees: []}
      rows:
        merlin:
          about: Good. Sees the evil players but for Mordred, and must not be found out.
          sees: [assassin, morgana, oberon, minion]
        percival: {number: morganas, sees: [merlin, morgana], about: Good. Sees Merlin and Morgana.}
        servant: {number: players - evils - 1 - morganas, about: Good. Sees nobody.}
        assassin: {is_evil: true, sees: plotters, about: Evil. Has a last chance to win by naming Merlin.}
        morgana: {is_evil: true, number: morganas, sees: plotters, about: Evil. Looks like Merlin to Percival.}
        mordred: {is_evil: true, number: mordreds, sees: plotters, about: Evil. Merlin does not see him.}
        oberon: {is_evil: true, number: oberons, about: Evil. Sees nobody.}
        minion: {is_evil: true, number: evils - 1 - morganas - mordreds - oberons, sees: plotters, about: Evil.}
  pieces:
    Character:
      attributes: {role: Role}
      box:
        all: {copies: role.number}
      starts_in: pack
  zones:
    pack: {holds: Character, seen_by: nobody}
    identity: {holds: Character, per: Player, seen_by: owner, capacity: 1}
  variables:
    on_quest: {type: Boolean, per: Player}
    approves: {type: Boolean, per: Player}
    sabotages: {type: Boolean, per: Player, seen_by: owner}
    failed_quests: {type: 0..3, per: Player}      # how many each has been on
    rejections: {type: 0..5}
    successes: {type: 0..3}
    failures: {type: 0..3}

terms:
  evils: 2 if players <= 6 else 3 if players <= 9 else 4
  morganas: 1 if with_percival else 0
  mordreds: 1 if with_mordred and evils > 1 + morganas else 0
  oberons: 1 if with_oberon and evils > 1 + morganas + mordreds else 0
  plotters: [assassin, morgana, mordred, minion]
  role_of(player): top(identity[player]).role
  quest: min(5, successes + failures + 1)
  party_sizes:                      # for 5, 6, 7, and 8 or more players
    - [2, 3, 2, 3, 3]
    - [2, 3, 4, 3, 4]
    - [2, 3, 3, 4, 4]
    - [3, 4, 4, 5, 5]
  party_size: party_sizes[min(players, 8) - 4][quest]
  party: player for player in Player if on_quest[player]
  fails_needed: 2 if quest == 4 and players >= 7 else 1
  suspicion(player): chance(role_of(player).is_evil) + failed_quests[player]

teams:
  good: player for player in Player if not role_of(player).is_evil
  evil: player for player in Player if role_of(player).is_evil

setup:
  - shuffle: pack
  - for: player in Player
    quietly: true
    do:
      - move: top(pack)
        to: identity[player]
      - say: You are {role_of(player)}
        to: player
  - for: player in Player           # the night: everyone has a look, so nobody can tell who saw anything
    quietly: true
    do:
      - tell: card.role in role_of(player).sees
        about: card in [top(identity[other]) for other in Player if other != player]
        to: player
      - let: seen = [other for other in Player if other != player and role_of(other) in role_of(player).sees]
      - if: len(seen) > 0
        then:
          - say: In the night you see {seen}
            to: player

phases:
  quests:
    about: The leader proposes a party, and all vote. If most approve, it goes on the quest.
    turns: clockwise
    turn:
      - ask: me
        actions: [propose]
      - ask: Player
        actions: [approve, reject]
      - if: 2 * count(approves[player] for player in Player) > players
        then: [call: go_on_the_quest]
        else: [set: rejections += 1]
      - {if: rejections == 5, then: [end: deadlock]}
      - {if: failures == 3, then: [end: sabotage]}
    until: successes == 3
  assassination:
    about: The assassin comes forward and names a player. If that is Merlin, evil wins after all.
    before:
      - for: player in Player if role_of(player) == assassin
        do:
          - show: identity[player]
          - ask: player
            actions: [assassinate]

actions:
  propose:
    about: Choose as many players as this quest needs.
    choose:
      members: subsets(Player, party_size)
    say: "{me} proposes {members} for quest {quest}"
    quietly: true
    do:
      - for: player in Player
        do:
          - set: on_quest[player] = player in members
  approve:
    about: Vote for this party.
    do: [{set: "approves[me] = true", quietly: true}]
  reject:
    about: Vote against this party. The fifth rejection in a row is a win for evil.
    do: [{set: "approves[me] = false", quietly: true}]
  go:
    about: Play a quest card face down. The good must play success.
    secret: true
    choose:
      outcome: Outcome
    when: outcome == success or role_of(me).is_evil
    quietly: true
    do:
      - set: sabotages[me] = outcome == fail
  assassinate:
    about: Name the player who you think is Merlin.
    choose:
      victim: others
    do:
      - if: role_of(victim) == merlin
        then: [end: merlin_found]
        else: [end: triumph]

procedures:
  go_on_the_quest:
    - {set: rejections = 0, quietly: true}
    - ask: party
      actions: [go]
    - let: fails = count(sabotages[player] for player in party)
    - say: "The quest cards are shuffled and turned up: {fails} {fails: fail|fails}"
    - if: fails >= fails_needed
      then:
        - set: failures += 1
        - {for: player in party, do: [set: "failed_quests[player] += 1"], quietly: true}
      else:
        - set: successes += 1

end:
  deadlock: {about: Five parties in a row were rejected., winners: evil}
  sabotage: {about: Three quests have failed., winners: evil}
  merlin_found: {about: The assassin has found Merlin., winners: evil}
  triumph: {about: "Three quests have succeeded, and Merlin lives.", winners: good}

scoring:
  before:
    - show: top(identity[player]) for player in Player

strategies:
  wary:                             # take yourself and the least suspect, and trust a party that you would have chosen
    - do: propose
      best: (10 if me in members else 0) - sum(failed_quests[player] for player in members)
    - do: approve
      if: rejections == 4 or on_quest[me] and (role_of(me).is_evil or all(player == me or suspicion(player) < 1 for player in party))
    - do: reject
    - do: go
      if: outcome == fail
    - do: assassinate
      best: chance(role_of(victim) == merlin)

examples:
  one fail spoils a quest, and the good cannot play one:
    given:
      identity: {P1: [merlin], P2: [assassin], P3: [servant], P4: [servant], P5: [minion]}
    play:
      - refused: propose P1 P2 P3
      - propose P1 P2
      - approve
      - approve
      - approve
      - reject
      - reject
      - refused: go fail
      - go success
      - go fail
    expect:
      - failures == 1 and actor == P2
  the fifth rejection is a win for evil:
    given:
      identity: {P1: [merlin], P2: [assassin], P3: [servant], P4: [servant], P5: [minion]}
      rejections: 4
    play: [propose P1 P3, approve, reject, approve, reject, reject]
    expect:
      - ending == deadlock and winners == [P2, P5]
  the assassin can still win after three successes:
    given:
      identity: {P1: [merlin], P2: [assassin], P3: [servant], P4: [servant], P5: [minion]}
      successes: 2
    play: [propose P1 P3, approve, approve, approve, approve, approve, go success, go success, assassinate P1]
    expect:
      - ending == merlin_found and winners == [P2, P5]
  with seven players the fourth quest survives one fail:
    players: 7
    given:
      identity: {P1: [merlin], P2: [assassin], P3: [servant], P4: [servant], P5: [minion], P6: [minion], P7: [servant]}
      successes: 1
      failures: 2
    play: [propose P1 P2 P3 P4, approve, approve, approve, approve, reject, reject, reject,
      go success, go fail, go success, go success]
    expect:
      - successes == 2 and not over

display:
  colours: {merlin: blue, percival: blue, servant: blue, assassin: red, morgana: red, mordred: red, oberon: red, minion: red}
  places:
    pack: {as: hidden}
    sabotages: {as: hidden}
