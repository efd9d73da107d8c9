"""The meanings that the manual settles: who `me` is, what ends what, and in which order."""

from tests.small_games import CARDS, game, legal, play


def test_an_ending_is_tested_before_until_and_in_written_order():
    state = game(
        CARDS,
        """
        phases:
          first: {turns: clockwise, actions: [step], until: n == 1}
          second: {turns: clockwise, actions: [step], turns_each: 1}
        actions:
          step: {do: [{set: n += 1}]}
        end:
          early: {when: n == 1, winners: me}
          late: {when: n >= 1, winners: others}
    """,
    ).start()
    state.apply("step")
    ending, phase = state.evaluate("ending"), state.evaluate("phase")
    assert (state.over, ending, phase, state.winners) == (True, "early", "first", [0])


def test_an_ending_is_not_tested_until_an_action_has_been_taken_and_has_finished():
    state = game(
        CARDS,
        """
        phases:
          only: {turns: clockwise, actions: [step]}
        actions:
          step:
            do:
              - ask: next(me)
                one_of: {nod: []}
              - set: kept = 7
        end:
          done: {when: n == 0}
    """,
    ).start()
    assert play(state, "step", "nod") == [0, 1]
    assert (state.over, state.evaluate("kept")) == (True, 7)


def test_a_named_action_rebinds_me_and_an_inline_one_does_not():
    state = game(
        CARDS,
        """
        phases:
          only:
            turns: clockwise
            turn:
              - ask: next(me)
                one_of: {inline: [{call: earn(1)}]}
              - ask: next(me)
                actions: [named]
              - call: earn(4)
        actions:
          named: {do: [{call: earn(2)}]}
        procedures:
          earn(amount):
            - set: coins[me] += amount
    """,
    ).start()
    assert play(state, "inline", "named") == [1, 1]
    assert state.evaluate("coins[p] for p in Player") == [5, 2, 0]


def test_turn_order_goes_on_across_phases_and_a_skipped_turn_counts():
    state = game(
        CARDS,
        """
        phases:
          one: {turns: clockwise, actions: [step], until: n == 2}
          two: {turns: clockwise, actions: [step], turns_each: 1, skip_if: me == P1}
          three: {turns: clockwise, actions: [step], turns_each: 1, first: P2}
        actions:
          step: {do: [{set: n += 1}]}
    """,
    ).start()
    assert play(state, *["step"] * 7) == [0, 1, 2, 1, 1, 2, 0]
    assert state.over


def test_setting_the_next_player_gives_an_extra_turn_or_skips_one():
    state = game(
        """
        phases:
          only: {turns: clockwise, actions: [again, skip, pass]}
        actions:
          again: {do: [{set: next_player = me}]}
          skip: {do: [{set: next_player = next(next_player)}]}
          pass: {}
    """
    ).start()
    assert play(state, "again", "pass", "skip", "pass") == [0, 0, 1, 0]


def test_seats_that_play_together_choose_from_the_same_state_and_act_in_seat_order():
    state = game(
        CARDS,
        """
        phases:
          only: {turns: together, turns_each: 1, actions: [add]}
        actions:
          add:
            choose: {digit: 1..3}
            when: kept == 0
            do: [{set: kept = 10 * kept + digit}]
    """,
    ).start()
    assert play(state, "add 3", "add 1") == [0, 1]
    assert state.evaluate("kept") == 0
    state.apply("add 2")
    assert state.evaluate("kept") == 312


def test_a_round_resets_what_does_not_last_and_moves_the_starter_on():
    state = game(
        CARDS,
        """
        rounds: {count: 2}
        phases:
          only: {turns: clockwise, actions: [take], until: n == 2}
        actions:
          take:
            do:
              - {move: top(deck), to: "hand[me]"}
              - set: n += 1
              - set: kept += 1
        scoring:
          parts:
            cards: len(hand[me])
    """,
    ).start()
    assert play(state, "take", "take") == [0, 1]
    assert state.evaluate("[n, kept, len(deck), round]") == [0, 2, 16, 2]
    assert play(state, "take", "take") == [1, 2]
    assert (state.scores, state.winners) == ([1, 2, 1], [1])


def test_tie_breaks_apply_in_order_to_the_best_only_and_equals_share():
    rules = """
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [pass]}
        actions:
          pass: {}
        scoring:
          wins: lowest
          parts:
            points: 5 if me == P1 else 1
          tie_breaks:
            same: 9 if me == P1 else 0
    """
    for extra, winners in (("", [1, 2]), ("    last: 1 if me == P3 else 0\n", [2])):
        state = game(rules.rstrip(" ") + " " * 8 * bool(extra) + extra).start()
        play(state, "pass", "pass", "pass")
        assert state.winners == winners


def test_a_lost_game_scores_nothing_and_a_cooperative_one_is_otherwise_won_by_all():
    coop = game(
        CARDS,
        """
        cooperative: true
        phases:
          only: {turns: clockwise, actions: [win, lose]}
        actions:
          win: {do: [{end: won}]}
          lose: {do: [{end: lost}]}
        end:
          won: {}
          lost: {lost: true}
        scoring:
          parts: {points: 4}
    """,
    )
    for move, result in (("win", ([4, 4, 4], [0, 1, 2])), ("lose", ([0, 0, 0], []))):
        play(state := coop.start(), move)
        assert (state.scores, state.winners) == result


def test_ending_a_phase_runs_its_after_and_ending_a_turn_runs_nothing_more_of_it():
    state = game(
        CARDS,
        """
        phases:
          only:
            turns: clockwise
            turn:
              - ask: me
                one_of: {turn: [{end: turn}], phase: [{end: phase}]}
              - set: n = 9
            after: [{set: kept = 1}]
    """,
    ).start()
    assert play(state, "turn", "phase") == [0, 1]
    assert state.over and state.evaluate("[n, kept]") == [0, 1]


def test_an_ask_with_one_move_is_still_asked_and_one_with_none_runs_if_stuck():
    state = game(
        CARDS,
        """
        phases:
          only:
            turns: clockwise
            turns_each: 1
            actions: [step]
            if_stuck: [{set: kept += 1}]
        actions:
          step: {when: me == P2}
    """,
    ).start()
    assert (state.actor, legal(state), state.evaluate("kept")) == (1, ["step"], 1)


def test_let_and_for_take_snapshots_and_a_zone_passed_to_a_procedure_stays_a_zone():
    state = game(
        CARDS,
        """
        setup:
          - {move: "top(deck, 2)", to: row}
          - let: before = row
          - for: card in row
            do:
              - call: fill(row)
          - set: n = len(before)
        procedures:
          fill(zone):
            - {move: top(deck), to: zone}
        phases:
          only: {}
    """,
    ).start()
    assert state.evaluate("[n, len(row)]") == [2, 4]
