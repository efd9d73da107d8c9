format: 1
name: Plotting
about: Hidden roles. Secret votes are shown afterwards, and only a traitor may spoil a mission, which nobody sees.
players: {min: 4, max: 8, default: 4}
options:
  most_votes: {default: 1, min: 1, max: 50}
components:
  enums:
    Outcome: [help, spoil]
  pieces:
    Deed:
      attributes: {outcome: Outcome}
      box: {all: {copies: 3}}
      starts_in: spare
    Role:
      attributes: {number: 1..players}
      starts_in: pack
  zones:
    pack: {holds: Role, seen_by: nobody}
    role: {holds: Role, per: Player, seen_by: owner, capacity: 1}
    spare: {holds: Deed, ordered: false}
    held: {holds: Deed, per: Player, seen_by: owner, ordered: false}
    done: {holds: Deed, seen_by: nobody}
    unused: {holds: Deed, seen_by: nobody}
  variables:
    votes: {type: 0..most_votes, per: Player, seen_by: owner}
terms:
  is_traitor(player): top(role[player]).number <= 2
setup:
  - shuffle: pack
  - for: player in Player
    do:
      - move: top(pack)
        to: role[player]
  - call: night
rounds: {count: 1}
phases:
  plotting:
    turns: clockwise
    turns_each: 2
    turn:
      - for: player in Player
        do:
          - ask: player
            actions: [vote]
      - call: count_votes
      - for: player in first(others, 3)
        do:
          - move: "[first(deed for deed in spare if deed.outcome == outcome) for outcome in Outcome]"
            to: held[player]
          - ask: player
            actions: [act]
      - shuffle: done
      - shuffle: unused
      - move: done
        to: spare
      - move: unused
        to: spare
actions:
  vote:
    secret: true
    choose: {number: 0..most_votes}
    do:
      - set: votes[me] = number
  act:
    choose: {deed: "held[me]"}
    when: deed.outcome == help or is_traitor(me)
    do:
      - move: deed
        to: done
      - move: held[me]
        to: unused
procedures:
  night:
    - say: Night falls
  count_votes:
    - show: votes[player] for player in Player
scoring:
  parts:
    votes: votes[me]
variants:
  tallied:
    about: Only the sum of the votes is announced.
    procedures:
      count_votes:
        - say: "{sum(votes[player] for player in Player)} in favour"
  sealed:
    about: Everyone votes at once, and nothing else happens.
    phases:
      plotting:
        turns: together
        turn: null
        turns_each: 1
        actions: [vote]
        after: [call: count_votes]
    rounds: {count: 4}
  waking:
    about: Each of the first three roles is woken by name, which gives them away.
    procedures:
      night:
        - for: player in Player
          do:
            - if: top(role[player]).number <= 2
              then: [say: "{player} wakes as a traitor"]
            - if: top(role[player]).number == 3
              then: [say: "{player} wakes as the seer"]
  spaced:
    about: The gap between two roles is announced, which several deals may give that no one exchange connects.
    procedures:
      night:
        - say: "{top(role[P2]).number - top(role[P3]).number}"
  ranked:
    about: It is announced whether three roles lie in order, which says nothing of any one alone.
    procedures:
      night:
        - say: "{top(role[P2]).number < top(role[P3]).number and top(role[P3]).number < top(role[P4]).number}"
