"""Abluxxen in plain Python, from the rulebook. A card is its value."""

from collections import Counter

from tests.games.lockstep import Decision, best_seats, draw_from

JOKER = 14


def name(card):
    return "joker" if card == JOKER else str(card)


class RoundOver(Exception):
    pass


class Abluxxen:
    def __init__(self, players, duel=False, rounds=1):
        self.players, self.duel, self.rounds = players, duel, rounds
        self.banked = [0] * players
        self.seen = set()

    def scores(self):
        return [
            banked + sum(len(layer) for layer in layers) - len(hand)
            for banked, layers, hand in zip(self.banked, self.layers, self.hands, strict=True)
        ]

    def winners(self):
        return best_seats(self.scores())

    def play(self):
        for number in range(self.rounds):
            if number:
                self.banked = self.scores()
            yield from self.deal()
            seat = number % self.players
            try:
                while True:
                    yield from self.turn(seat)
                    seat = (seat + 1) % self.players
            except RoundOver:
                pass

    def deal(self):
        self.pile = Counter(dict.fromkeys(range(1, 14), 8) | {JOKER: 5})
        self.hands = [[JOKER, JOKER] if self.duel else [] for _ in range(self.players)]
        self.pile[JOKER] -= sum(map(len, self.hands))
        self.layers = [[] for _ in range(self.players)]
        self.row = [[] for _ in range(6)]
        self.shadow = []
        for hand in self.hands:
            while len(hand) < 13:
                hand.append((yield from draw_from(self.pile, name)))
        yield from self.fill_row()
        if self.duel:
            yield from self.fill_shadow()

    def fill_row(self):
        for place in self.row:
            if not place and self.pile.total():
                place.append((yield from draw_from(self.pile, name)))

    def fill_shadow(self):
        while len(self.shadow) < 13 and self.pile.total():
            while len(self.shadow) < 13 and self.pile.total():
                self.shadow.append((yield from draw_from(self.pile, name)))
            for card in sorted(card for card in self.shadow if card >= 13):
                self.shadow.remove(card)
                singles = [place for place in self.row if len(place) == 1]
                if singles:
                    min(singles).append(card)
                else:
                    self.seen.add("a shadow card leaves the game")
        if len(self.shadow) < 13:
            self.seen.add("the shadow hand stays short")

    def turn(self, seat):
        hand = self.hands[seat]
        sets = {}
        for value, held in Counter(hand).items():
            for number in range(1, held + 1):
                for jokers in range(1 if value == JOKER else hand.count(JOKER) + 1):
                    sets["play", name(value), number, jokers] = [value] * number + [JOKER] * jokers
        cards = sets[(yield Decision(seat, list(sets)))]
        for card in cards:
            hand.remove(card)
        self.layers[seat].append(cards)
        if not hand:
            self.seen.add("a hand is played out")
            raise RoundOver
        if self.duel:
            yield from self.snatch_from_shadow(seat, cards)
        victims = 0
        for step in range(1, self.players):
            victim = (seat + step) % self.players
            theirs = self.layers[victim][-1] if self.layers[victim] else []
            if len(theirs) == len(cards) and theirs[0] < cards[0]:
                victims += 1
                if victims == 2:
                    self.seen.add("two victims in a turn")
                if (theirs[0], cards[0]) == (13, JOKER):
                    self.seen.add("jokers beat 13s")
                if theirs[-1] == JOKER:
                    self.seen.add("a joker is snatched")
                yield from self.snatch(seat, victim)

    def snatch_from_shadow(self, seat, cards):
        groups = [value for value, size in Counter(self.shadow).items() if size == len(cards) and value < cards[0]]
        if groups:
            _, value = yield Decision(seat, [("from_shadow", value) for value in groups])
            self.shadow = [card for card in self.shadow if card != value]
            self.hands[seat] += [value] * len(cards)
            yield from self.fill_shadow()

    def snatch(self, seat, victim):
        if (yield Decision(seat, [("take",), ("leave",)])) == ("take",):
            loot = self.layers[victim].pop()
            self.hands[seat] += loot
        else:
            answer = yield Decision(victim, [("take_back",), ("give_up",)])
            loot = self.layers[victim].pop()
            if answer == ("take_back",):
                self.hands[victim] += loot
                return
        for still_owed in reversed(range(len(loot))):
            yield from self.draw(victim)
            if not self.pile.total() and not any(self.row):
                self.seen.add("the cards run out in the middle of a draw" if still_owed else "the cards run out")
                raise RoundOver
        yield from self.fill_row()

    def draw(self, seat):
        moves = [("from_row", number) for number, place in enumerate(self.row, 1) if place]
        if self.pile.total():
            moves.append(("from_deck",))
        move = yield Decision(seat, moves)
        if move == ("from_deck",):
            self.hands[seat].append((yield from draw_from(self.pile, name)))
        else:
            place = self.row[move[1] - 1]
            if len(place) == 2:
                self.seen.add("a pair is drawn")
            self.hands[seat] += place
            place.clear()
