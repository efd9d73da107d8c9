"""The bookkeeping of a run of games that trains a network, or measures it against a rival."""

from typing import Final

from interpreter.diagnostics import limits
from interpreter.language import ledger
from interpreter.runtime.beliefs.picture import lay_out
from interpreter.runtime.learning.floats import log
from interpreter.runtime.learning.policy import DECISION_ROOM, LONGEST, TEMPERATURE, draw, forget_decisions, next_luck
from interpreter.runtime.learning.records import Decision, Learner, learner
from interpreter.runtime.learning.training import Trainer, lead_scale, learn_from_game, remember, trainer, update
from interpreter.runtime.play import ACTOR, DECISIONS, new_game
from interpreter.runtime.registers import CELLS, LEARNING, NONE, OVER, header, registers
from interpreter.runtime.subset import Array, Record, Words, array, copy, memory, native, ones, start, word
from interpreter.runtime.tracker.records import Knowledge, tables
from interpreter.runtime.tracker.updating import learn

RANDOM_RIVAL: Final = -1
_SLICE: Final = limits.WORK // 2  # of one call, since Python sees a Ctrl-C only between calls
_DECISION_WORK, _EVENT_WORK, _PIECE_WORK, _KIND_WORK = 600, 6, 3, 20
_BATCH, _BATCH_WORK = 500, 25_000_000  # a batch of games is complete at so many decisions, or so much work
_BONUS: Final = 2.0  # between winning and losing
_UNFINISHED: Final = -0.25


class Run(Record):
    learns: bool
    rival: int  # the address of a network, for every seat but one
    rivalry: float  # the share of the work that goes to games in which it plays
    game: int  # its number
    last_game: int
    spent: int  # work, over all games
    contested: int  # the part of it that went to games with the rival
    goal: int  # the work at which to stop
    own_seat: int
    others: int  # the network of the other seats
    stretch: int  # see `Decision`
    stretch_mark: int  # the draws so far, and whose turn is next
    # The results of the network's own seat, summed over the games.
    unfinished: int
    lost: int  # for all
    rewards: float
    squares: float  # of the rewards
    # Of the game.
    trackers: Array[Knowledge]
    first_trackers: Words  # their blocks before a game
    first_state: Words
    scores: Words  # by seat, as they stand
    mobility: Array[float]  # by seat: the running mean of the logarithm of its number of moves
    together: bool  # whether all seats share one result
    sign: int  # -1 if the lowest score wins, and 0 if there are no scores
    lost_by: Words  # by ending: whether it loses the game for all


run: Final = Run(LEARNING + Learner.SIZE + Trainer.SIZE)


@native
def begin_game() -> None:
    new_game(run.first_state, run.game)
    header.tracing = True
    copy(word(run.trackers[0]), start(run.first_trackers), len(run.first_trackers))
    forget_decisions()
    learner.luck, learner.work = header.seed ^ run.game * 0x9E3779B97F4A7C15, len(run.first_trackers)
    for seat in range(tables.players):
        run.mobility[seat] = 0.0
    run.own_seat = run.game % tables.players
    run.others = trainer.weights if float(run.contested + 1) > run.rivalry * float(run.spent + 1) else run.rival


@native
def begin_move() -> None:
    registers.heap, registers.outcomes = registers.heap_start, registers.outcomes_start
    registers.event, registers.events = registers.events_start, registers.events_start


@native
def goes_on(legal: Words) -> bool:
    """Whether the game goes on. If so, every seat's tracker is brought up to date."""
    is_full = learner.cursor + DECISION_ROOM > start(learner.room) + len(learner.room)
    if not len(legal) or is_full or memory[DECISIONS] > LONGEST or learner.work > limits.WORK:
        return False
    registers.heap = max(registers.heap, start(legal) + len(legal))
    events: Words = array(registers.events_start, registers.event - registers.events_start)
    learner.work += _DECISION_WORK + _EVENT_WORK * len(events) * tables.players + (limits.WORK - header.fuel) // 12
    for tracker in run.trackers:
        learn(tracker, events)
    return True


@native
def must_think(legal: Words) -> bool:
    """Whether a network must decide. If so, the actor's picture is laid out; if not, `registers.answer` is set."""
    seat = memory[ACTOR]
    mark = header.draws * limits.PLAYERS + memory[CELLS + ledger.NEXT_TURN]
    run.stretch, run.stretch_mark = run.stretch + (mark != run.stretch_mark), mark
    run.mobility[seat] += (log(float(len(legal))) - run.mobility[seat]) * 0.5
    learner.weights = trainer.weights if seat == run.own_seat else run.others
    if len(legal) == 1 or learner.weights == RANDOM_RIVAL:
        registers.answer = legal[next_luck(len(legal))]
        return False
    learner.temperature = 1.0 if run.learns and learner.weights == trainer.weights else TEMPERATURE
    learner.work += _PIECE_WORK * len(tables.kind_of) + _KIND_WORK * len(learner.left)
    lay_out(run.trackers[seat], seat)
    return True


@native
def answer(decision: Decision) -> bool:
    """Draw the move into `registers.answer`. Gives whether the decision is one to learn from."""
    registers.answer = draw(decision)
    if run.learns and learner.weights == trainer.weights:
        return True
    learner.cursor = word(decision)
    return False


@native
def lead_of(seat: int) -> float:
    """The seat's score, or in a competitive game how far that is ahead of the others' mean."""
    total = 0
    for score in run.scores:
        total += score
    if run.together:
        return float(run.sign * total) / float(tables.players)
    return float(run.sign * (run.scores[seat] * tables.players - total)) / float(tables.players - 1)


@native
def freedom(seat: int) -> float:
    """In training, where there are no scores, a lead in mobility stands in for one in points until someone wins."""
    if run.sign or run.together or not run.learns:
        return 0.0
    total = 0.0
    for each in run.mobility:
        total += each
    lead = (run.mobility[seat] * float(tables.players) - total) / float(tables.players - 1)
    return max(-0.6, min(0.6, 0.25 * lead))


@native
def keep(decision: Decision) -> None:
    decision.stretch = run.stretch
    remember(decision, lead_of(decision.seat) * lead_scale() + freedom(decision.seat))


@native
def is_lost() -> bool:
    return memory[CELLS + ledger.ENDING] != NONE and run.lost_by[memory[CELLS + ledger.ENDING]] == 1


@native
def winners() -> int:
    """As a set. Tie-breaks are left out."""
    if header.pause != OVER or is_lost():
        return 0
    if memory[CELLS + ledger.WINNERS] != NONE:
        return memory[CELLS + ledger.WINNERS]
    found, best = 0, NONE
    for seat in range(tables.players if run.sign or run.together else 0):
        merit = 0 if run.together else run.sign * run.scores[seat]
        found = (found if merit <= best else 0) | (merit >= best) << seat
        best = max(best, merit)
    return found


@native
def bonus(seat: int, won: int) -> float:
    if header.pause != OVER:
        return _UNFINISHED if run.learns else 0.0
    if run.together:
        return _BONUS * float(run.sign == 0 and won != 0)
    return _BONUS * (float(won >> seat & 1) - (0.5 if is_lost() else float(ones(won)) / float(tables.players)))


@native
def end_game() -> None:
    won, lead = winners(), lead_of(run.own_seat)
    kept = trainer.mercy if is_lost() else 1.0
    if run.learns:
        trainer.games += 1
        trainer.mean_square += (lead * lead + 0.01 - trainer.mean_square) / float(min(trainer.games, 1000))
    for seat in range(tables.players):
        trainer.rewards[seat] = lead_of(seat) * kept * lead_scale() + bonus(seat, won)
        trainer.rewards[seat] += freedom(seat) * float(won == 0)
    run.unfinished += header.pause != OVER
    run.lost += is_lost()
    run.rewards += trainer.rewards[run.own_seat]
    run.squares += trainer.rewards[run.own_seat] * trainer.rewards[run.own_seat]
    if run.learns:
        learn_from_game(header.pause != OVER)
        trainer.gathering += learner.work
        is_last = run.spent + learner.work >= run.goal
        if trainer.gathered >= _BATCH or (trainer.gathered and (is_last or trainer.gathering > _BATCH_WORK)):
            update()
    run.spent += learner.work
    run.contested += learner.work * (run.others != trainer.weights)
    run.game += 1


@native
def has_time(began: int) -> bool:
    return run.game < run.last_game and run.spent < run.goal and run.spent - began < _SLICE
