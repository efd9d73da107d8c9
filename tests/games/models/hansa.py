"""Hansa in plain Python, from the rulebook. A marker is (colour, barrels)."""

from collections import Counter
from itertools import combinations, pairwise

from tests.games.lockstep import Decision, best_seats, draw_from

COLOURS = ["red", "orange", "yellow", "green", "blue", "brown"]
CITIES = ["tonsberg", "aalborg", "lubeck", "copenhagen", "stockholm", "kalmar", "danzig", "reval", "riga"]
TWO_SLOTS = {"tonsberg", "lubeck", "stockholm", "danzig", "reval"}
VOYAGES = [
    "copenhagen lubeck aalborg copenhagen",
    "copenhagen tonsberg stockholm kalmar copenhagen",
    "copenhagen danzig kalmar",
    "danzig reval riga danzig",
]
ROUTES = [route for voyage in VOYAGES for route in pairwise(voyage.split())]


def name(marker):
    return "{} {}".format(*marker)


class Merchant:
    def __init__(self):
        self.talers = 3
        self.booths = Counter()
        self.markers = []
        self.sold = []

    @property
    def spare_booths(self):
        return 15 - self.booths.total()


class Hansa:
    def __init__(self, players, board_game=False, selling_costs_booth=None):
        self.board_game = board_game
        self.selling_costs_booth = board_game if selling_costs_booth is None else selling_costs_booth
        self.merchants = [Merchant() for _ in range(players)]
        colours = COLOURS[: {2: 4, 3: 5, 4: 6}[players]]
        self.supply = Counter({(colour, barrels): n for colour in colours for barrels, n in [(1, 4), (2, 5), (3, 4)]})
        self.markets = {city: [] for city in CITIES}
        self.ship = "copenhagen"
        self.stacks = None
        self.last_round = False
        self.seen = set()

    def scores(self):
        return [self.score(merchant) for merchant in self.merchants]

    def score(self, merchant):
        points = len(merchant.markers) + sum(1 + barrels for _, barrels in merchant.sold)
        for city in +merchant.booths:
            present = [other for other in self.merchants if other.booths[city]]
            points += 4 if present == [merchant] else 2
        return points

    def winners(self):
        winners = best_seats([(self.score(merchant), merchant.booths.total()) for merchant in self.merchants])
        if winners != best_seats(self.scores()):
            self.seen.add("booths break a tie")
        return winners

    def play(self):
        yield from self.fill_slots()
        size, odd = divmod(self.supply.total(), 5)
        self.stacks = [size + 1] * odd + [size] * (5 - odd)
        for _ in range(3):
            for seat, merchant in enumerate(self.merchants):
                open_cities = [city for city in CITIES if city != "copenhagen" and not merchant.booths[city]]
                _, city = yield Decision(seat, [("found", city) for city in open_cities])
                merchant.booths[city] = 2
        while not self.last_round:
            for seat, merchant in enumerate(self.merchants):
                yield from self.turn(seat, merchant)

    def empty_slots(self):
        return [city for city in CITIES for _ in range((2 if city in TWO_SLOTS else 1) - len(self.markets[city]))]

    def fill_slots(self):
        for city in self.empty_slots():
            if not self.supply.total():
                self.seen.add("the supply runs out")
                return
            if self.stacks:
                leftmost = next(stack for stack, size in enumerate(self.stacks) if size)
                self.stacks[leftmost] -= 1
                self.last_round = leftmost == 4
            self.markets[city].append((yield from draw_from(self.supply, name)))

    def turn(self, seat, merchant):
        merchant.talers += 3
        if self.empty_slots() and self.supply.total():
            moves = [("replenish",), ("decline",)]
            if len(self.empty_slots()) == 14:
                self.seen.add("replenishing is forced")
                moves.pop()
            if (yield Decision(seat, moves)) == ("replenish",):
                merchant.talers -= 1
                yield from self.fill_slots()
        may_trade = True
        while True:
            moves = [("end_turn",)]
            if merchant.talers:
                moves += [("sail", to) for start, to in ROUTES if start == self.ship]
            if may_trade:
                moves += self.trades(merchant)
            verb, *details = yield Decision(seat, moves)
            if verb == "end_turn":
                break
            getattr(self, verb)(merchant, *details)
            may_trade = verb == "sail"
        merchant.talers = min(merchant.talers, 3)
        while len(merchant.markers) > 3:
            self.seen.add("a marker is given up")
            move = yield Decision(seat, [("give_up", *marker) for marker in sorted(set(merchant.markers))])
            merchant.markers.remove(move[1:])

    def trades(self, merchant):
        moves = []
        if merchant.talers or self.majority_holder() is merchant:
            moves += [("buy", *marker) for marker in sorted(set(self.markets[self.ship]))]
        if merchant.spare_booths:
            moves += [("build", *marker) for marker in sorted(set(merchant.markers))]
        elif merchant.markers:
            self.seen.add("no booth is left to build")
        colours = self.colours_held_twice(merchant)
        if colours and merchant.booths[self.ship]:
            if self.board_game:
                moves += [("sell", *some) for n in range(len(colours)) for some in combinations(colours, n + 1)]
            else:
                moves.append(("sell",))
        return moves

    def majority_holder(self):
        first, second, *_ = sorted(self.merchants, key=lambda merchant: -merchant.booths[self.ship])
        return first if first.booths[self.ship] > second.booths[self.ship] else None

    def colours_held_twice(self, merchant):
        held = Counter(colour for colour, _ in merchant.markers)
        return [colour for colour in COLOURS if held[colour] >= 2]

    def sail(self, merchant, city):
        merchant.talers -= 1
        self.ship = city

    def buy(self, merchant, *marker):
        if not merchant.talers:
            self.seen.add("a penniless majority holder buys")
        merchant.talers -= 1
        if holder := self.majority_holder():
            holder.talers += 1
        self.markets[self.ship].remove(marker)
        merchant.markers.append(marker)

    def build(self, merchant, colour, barrels):
        if barrels > merchant.spare_booths:
            self.seen.add("the last booth is built short")
        merchant.booths[self.ship] += min(barrels, merchant.spare_booths)
        merchant.markers.remove((colour, barrels))

    def sell(self, merchant, *chosen):
        if len(self.colours_held_twice(merchant)) > 1:
            self.seen.add("one colour is kept back" if len(chosen) == 1 else "several colours are sold")
        for colour in chosen or self.colours_held_twice(merchant):
            for holder in self.merchants:
                markers = sorted(marker for marker in holder.markers if marker[0] == colour)
                if holder is merchant:
                    merchant.sold += markers
                elif len(set(markers)) > 1:
                    self.seen.add("a rival loses the cheaper marker")
                for marker in markers if holder is merchant else markers[:1]:
                    holder.markers.remove(marker)
        if self.selling_costs_booth:
            merchant.booths[self.ship] -= 1
