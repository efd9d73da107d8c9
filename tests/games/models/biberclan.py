"""BiberClan in plain Python, from the rulebook. A number card is its value, and a special card is its name."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from tests.games.lockstep import Decision, best_seats, draw_from

SPACES = ["left", "middle", "right", "upper_left", "upper_right"]
UNDER = {"upper_left": {"left", "middle"}, "upper_right": {"middle", "right"}}
SIDES = ["up", "down"]


def name(card):
    return f"number {card}" if isinstance(card, int) else card


@dataclass
class Laid:
    value: int
    side: str


class RoundOver(Exception):
    pass


class BiberClan:
    def __init__(self, players, biberbande=False, rounds=5, reshuffles=3):
        self.seats = [f"P{number + 1}" for number in range(players)]
        self.box = Counter(dict(enumerate([7, 6, 6, 6, 5, 5, 5, 4, 4, 4])) | {"clear": 5, "turn_over": 9})
        if biberbande:
            self.box += Counter(dict.fromkeys(range(10), 4) | {"exchange": 7, "peek": 7})
        self.rounds, self.reshuffles = rounds, reshuffles
        self.banked = [0] * players
        self.seen = set()

    def most_alike(self, player):
        return max(Counter(card.value for card in self.castles[player].values()).values(), default=0)

    def scores(self):
        points = {
            player: sum(card.value for card in castle.values()) + {3: 15, 4: 25}.get(self.most_alike(player), 0)
            for player, castle in self.castles.items()
        }
        if self.closer and max(points.values()) > points[self.closer]:
            points[self.closer] -= 10
        return [banked + new for banked, new in zip(self.banked, points.values(), strict=True)]

    def five_alike(self):
        seats = [self.seats.index(player) for player in self.completed if self.most_alike(player) == 5]
        if len(seats) > 1:
            self.seen.add("two castles of five alike")
        return seats[:1]

    def winners(self):
        return self.five_alike() or best_seats(self.scores())

    def play(self):
        for number in range(self.rounds):
            if number:
                self.banked = self.scores()
            try:
                yield from self.round(number)
            except RoundOver:
                self.seen.add("the last reshuffle is used up")
            self.seen |= {f"{self.most_alike(player)} alike" for player in self.seats}
            if sum(len(castle) == 5 for castle in self.castles.values()) > 1:
                self.seen.add("a second castle is completed")
            if self.five_alike():
                return

    def round(self, turn):
        self.pile, self.discards = self.box.copy(), Counter()
        self.castles = {player: {} for player in self.seats}
        self.closer, self.completed, self.reshuffles_left = None, [], self.reshuffles
        while (player := self.seats[turn % len(self.seats)]) != self.closer:
            yield from self.turn(player)
            if len(self.castles[player]) == 5:
                self.closer = self.closer or player
                self.completed.append(player)
            turn += 1

    def draw(self):
        if not self.pile.total():
            if not self.reshuffles_left:
                raise RoundOver
            self.seen.add("the discards are reshuffled")
            self.reshuffles_left -= 1
            self.pile, self.discards = self.discards, Counter()
        return (yield from draw_from(self.pile, name))

    def decide(self, player, moves):
        return (yield Decision(self.seats.index(player), moves))

    def free_spaces(self, owner):
        castle = self.castles[owner]
        return [space for space in SPACES if space not in castle and UNDER.get(space, set()) <= castle.keys()]

    def unprotected(self, player):
        """Each (owner, space) whose card this player may touch."""
        found = []
        for owner, castle in self.castles.items():
            protected = {space for upper in castle for space in UNDER.get(upper, ())}
            open_cards = [space for space, card in castle.items() if card.side == "up"]
            if len(open_cards) == 1 and owner != player:
                protected.update(open_cards)
            if len(castle) < 5:
                found += [(owner, space) for space in castle if space not in protected]
        return found

    def turn(self, player):
        while isinstance(card := (yield from self.draw()), str):
            yield from self.special(player, card)
        moves = []
        for owner, castle in self.castles.items():
            if owner == player or len(castle) != 4:
                moves += [("place", owner, space) for space in self.free_spaces(owner)]
        for owner, space in self.unprotected(player):
            if owner == player:
                moves.append(("replace", space))
            elif self.free_spaces(player):
                moves.append(("steal", owner, space))
        verb, *target, space, side = yield from self.decide(player, [(*move, s) for move in moves for s in SIDES])
        castle = self.castles[target[0] if target else player]
        old, castle[space] = castle.get(space), Laid(card, side)
        if verb == "replace":
            self.discards[old.value] += 1
        elif verb == "steal":
            moves = [("keep", space, side) for space in self.free_spaces(player) for side in SIDES]
            _, space, side = yield from self.decide(player, moves)
            self.castles[player][space] = Laid(old.value, side)

    def special(self, player, card):
        targets = self.unprotected(player)
        if card == "peek":
            targets = [(owner, space) for owner, space in targets if self.castles[owner][space].side == "down"]
        elif card == "exchange":
            targets = [one + other for one, other in combinations(targets, 2) if one[0] != other[0]]
        self.seen.add(f"{card} is carried out" if targets else f"{card} lapses")
        if not targets:
            return
        _, owner, space, *second = yield from self.decide(player, [(card, *target) for target in targets])
        castle = self.castles[owner]
        if card == "clear":
            self.discards[castle.pop(space).value] += 1
        elif card == "turn_over":
            castle[space].side = "down" if castle[space].side == "up" else "up"
        elif card == "exchange":
            other_castle, other_space = self.castles[second[0]], second[1]
            castle[space], other_castle[other_space] = other_castle[other_space], castle[space]
