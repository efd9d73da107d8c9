"""Random expressions of a wanted type.

A type is "Number", "Large" (a number that may pass 32 bits), "Boolean", a named type or a sort of piece. An expression
can fault only where its scope's `risk` lets it leave out a guard.
"""

from dataclasses import dataclass, field, replace

from tests.compatibility.generator.components import LARGE

NAMED = ["Player", "Player", "Suit", "Town", "Role", "Cell"]
EDGES = [255, 256, 65536, 2**31 - 1, 2**31, 2**32, 2**32 + 1, LARGE - 1]


@dataclass(frozen=True)
class Scope:
    me: bool = False
    in_turn: bool = False
    sees_all: bool = True  # false where only what a seat knows may be read
    risk: float = 0.0
    names: dict = field(default_factory=dict)  # by name, a type, or a list of one type

    def bind(self, name, type):
        return replace(self, names=self.names | {name: type})

    def named(self, type):
        return [name for name, each in self.names.items() if each == type]

    def allows(self, other):
        """Whether what was written for the other scope can be used in this one."""
        return all(getattr(self, key) >= getattr(other, key) for key in ("me", "in_turn", "sees_all", "risk"))


class Expressions:
    def __init__(self, rng, components):
        self.rng, self.components = rng, components
        self.count = 0
        self.terms = []  # each is a name, the types of its parameters, its type and its scope
        self.columns = None  # the scope of the table's cells, once they are written
        self.earlier = []  # numbers with their scopes, to repeat as common subexpressions

    def fresh(self, stem="x"):
        self.count += 1
        return f"{stem}{self.count}"

    def odds(self, chance):
        return self.rng.random() < chance

    def one(self, *makers):
        """The text of one of the makers. Those that are false, or that give None, are passed over."""
        makers = [maker for maker in makers if maker]
        while True:
            maker = makers.pop(self.rng.randrange(len(makers)))
            if text := maker() if callable(maker) else maker:
                return text

    def any_type(self):
        return self.rng.choice(["Number", "Number", *self.components.sorts(), "Card", *NAMED])

    def place(self, place, scope, depth=0):
        def index(type):
            if type == "Player" and not scope.sees_all and place.seen_by == "owner":
                return "me"
            return self.within(1, 2, scope, depth) if type == "1..2" else self.value(type, scope, depth)

        return place.name + (f"[{', '.join(map(index, place.per))}]" if place.per else "")

    def readable(self, place, scope):
        is_seen = place.seen_by == "everyone" or (place.seen_by == "owner" and scope.me)
        return not getattr(place, "lazy", False) and (scope.sees_all or is_seen and not getattr(place, "faces", False))

    def zone(self, sort, scope, depth=0, test=lambda zone: True):
        zones = [z for z in self.components.zones if z.holds == sort and self.readable(z, scope) and test(z)]
        return zones and self.place(self.rng.choice(zones), scope, depth)

    def variable(self, type, scope, depth, optional=False):
        found = [v for v in self.components.variables if (v.type, v.optional) == (type, optional)]
        found = [each for each in found if self.readable(each, scope)]
        return found and self.place(self.rng.choice(found), scope, depth - 1)

    def term(self, type, scope, depth):
        found = [term for term in self.terms if term[2] == type and scope.allows(term[3])]
        if found:
            name, parameters, *_ = self.rng.choice(found)
            return self.call(name, parameters, scope, depth - 1)

    def call(self, name, parameters, scope, depth):
        arguments = [self.of(type, scope, depth) for type in parameters]
        return all(arguments) and name + (f"({', '.join(arguments)})" if arguments else "")

    def of(self, type, scope, depth):
        return self.items(type[0], scope, depth) if isinstance(type, list) else self.value(type, scope, depth)

    def within(self, low, high, scope, depth):
        """A number in a range, unless the guard is left out."""
        if self.odds(scope.risk):
            return self.number(scope, depth)
        if depth <= 0 and self.odds(0.7):
            return str(self.rng.randint(low, high))
        number = self.number(scope, depth)
        return self.one(f"max({low}, min({high}, {number}))", f"({low} + {number} % {high - low + 1})")

    def attribute(self, type, scope, depth):
        """An attribute of a piece that has a name here."""
        sorts = self.components.attributes
        found = [
            f"{n}.{key}" for sort in sorts for n in scope.named(sort) for key, t in sorts[sort].items() if t == type
        ]
        return found and self.rng.choice(found)

    def guarded(self, type, scope, depth):
        """A value from something that may be none."""
        sort = self.rng.choice(self.components.sorts())
        keys = [key for key, each in self.components.attributes[sort].items() if each == type]
        if keys and self.odds(0.5):
            maybe = self.maybe(sort, scope, depth - 1)
            value = f"{maybe}.{keys[0]}"
        else:
            value = maybe = self.maybe(type, scope, depth - 1)
        if self.odds(scope.risk * 3):
            return value
        other = self.value(type, scope, 0)
        return self.one(f"({value} if {maybe} != none else {other})", f"({other} if {maybe} == none else {value})")

    def value(self, type, scope, depth):
        """A value that is not none. There may be no such piece, and then this gives None."""
        if type in self.components.attributes:
            return scope.named(type) and self.rng.choice(scope.named(type)) or None
        special = {"Number": self.number, "Large": self.large, "Boolean": self.truth}.get(type)
        return special(scope, depth) if special else self.named(type, scope, depth)

    def common(self, type, scope, depth):
        """The makers that every type has."""

        def inner():
            return self.value(type, scope, depth - 1)

        leaves = [*scope.named(type)[-3:] * 2, *[lambda: self.attribute(type, scope, depth)] * 3]
        leaves += [lambda: depth >= 0 and self.variable(type, scope, depth)] * 2
        branches = [
            lambda: f"({inner()} if {self.truth(scope, depth - 1)} else {inner()})",
            *[lambda: self.term(type, scope, depth)] * 3,
            *[lambda: self.guarded(type, scope, depth)] * 3 * (type not in ("Boolean", "Large", "Face")),
        ]
        return leaves + branches * (depth > 0)

    def named(self, type, scope, depth):
        def inner():
            return self.named(type, scope, depth - 1)

        makers = [self.rng.choice(self.components.values[type]), *self.common(type, scope, depth)]
        if type == "Player":
            makers += ["starter", *["me", "me", "me", "next(me)"] * scope.me, scope.in_turn and "next_player"]
        if type == "Face":
            makers += [f"face({name})" for name in scope.named("Card")]
        elif depth > 0:
            makers += [
                lambda: (
                    f"next({inner()}{self.one(' ', ', -1', lambda: ', ' + self.number(scope, depth - 1)).rstrip()})"
                ),
                lambda: f"{self.one('min', 'max')}({inner()}, {self.one(inner, lambda: self.items(type, scope, 0))})",
            ]
        return self.one(*makers)

    def number(self, scope, depth):
        rng = self.rng

        def inner():
            return self.number(scope, depth - 1)

        def divisor():
            if self.odds(scope.risk * 3):
                return self.one(inner, f"(decisions - {rng.randint(2, 8)})", lambda: f"({inner()} % 2)")
            return self.one(str(rng.choice([2, 3, 4, 7, -2, -3, -1])), lambda: f"({inner()} * 2 + 1)")

        def repeated():
            found = [text for text, s in self.earlier if scope.allows(s) and s.names.items() <= scope.names.items()]
            return found and rng.choice(found)

        def size():
            return f"len({self.place(rng.choice(self.components.zones), scope, depth - 1)})"

        leaves = [str(rng.randint(-2, 5)), str(rng.randint(0, 3)), depth >= 0 and size]
        leaves += [f"len({name})" for name, type in scope.names.items() if isinstance(type, list)]
        leaves.append(rng.choice(["round", "decisions", "players", "size", "score[starter]"]))
        branches = [
            *[lambda: f"({inner()} {rng.choice('+-')} {inner()})"] * 2,
            lambda: f"({inner()} % 100 * ({inner()} % -50))",
            lambda: f"({inner()} * {rng.randint(-3, 4)})",
            *[lambda: f"({inner()} {rng.choice(['//', '%'])} {divisor()})"] * 2,
            lambda: f"({self.large(scope, depth - 1)} {rng.choice(['% 7', '% -10', '// 4294967296', '% 257'])})",
            lambda: self.one("abs({})", "(-{})").format(f"({inner()})"),
            lambda: f"{self.one('min', 'max')}({inner()}, {self.one(inner, self.items('Number', scope, depth - 1))})",
            *[lambda: f"sum({self.items('Number', scope, depth)})"] * 2,
            *[lambda: f"count({self.each('Boolean', scope, depth)})"] * 2,
            *[lambda: f"len({self.items(self.any_type(), scope, depth)})"] * 2,
            lambda: f"len({self.nested(rng.choice(['Number', 'Cell', 'Suit']), scope, depth - 1)})",
            lambda: f"{self.named('Cell', scope, depth - 1)}.{rng.choice(['column', 'row'])}",
            lambda: self.columns and scope.allows(self.columns) and f"{self.named('Role', scope, depth - 1)}.price",
            *[repeated] * 2,
        ]
        text = self.one(*leaves, *self.common("Number", scope, depth), *branches * (depth > 0))
        if depth > 0 and len(text) < 100 and all(isinstance(type, str) for type in scope.names.values()):
            self.earlier.append((text, scope))
        return text

    def large(self, scope, depth):
        def inner():
            return self.large(scope, depth - 1)

        def product():
            if self.odds(scope.risk * 3):
                return f"({inner()} * {inner()})"
            return f"({inner()} % 300007 * ({inner()} % -300007))"

        leaves = [f"({self.rng.choice(EDGES) * self.rng.choice([1, -1])} + {self.number(scope, -1)})"]
        branches = [product, lambda: f"(({inner()} {self.rng.choice('+-')} {inner()}) // {self.one('2', '-3')})"]
        return self.one(*leaves, *self.common("Large", scope, depth), *branches * (depth > 0))

    def truth(self, scope, depth):
        rng = self.rng

        def inner():
            return self.truth(scope, depth - 1)

        def compared():
            type = rng.choice(["Number"] * 8 + ["Large", *NAMED])
            terms = [self.value(type, scope, depth - 1 if depth else 0), self.value(type, scope, min(0, depth - 1))]
            terms += [self.value(type, scope, -1)] * self.odds(0.1)
            operators = ["==", "!=", "!=", "<", "<=", ">", ">="] if len(terms) == 2 else ["<", "<="]
            return "(" + f" {rng.choice(operators)} ".join(terms) + ")"

        def equal():
            type = self.any_type()
            other = self.one("none", lambda: self.maybe(type, scope, depth - 1), lambda: self.value(type, scope, 0))
            return f"({self.maybe(type, scope, depth - 1)} {rng.choice(['==', '!='])} {other})"

        def member():
            type = self.any_type()
            item = self.one(lambda: self.value(type, scope, depth - 1), lambda: self.maybe(type, scope, depth - 1))
            return f"({item} {rng.choice(['in', 'not in'])} {self.items(type, scope, depth - 1)})"

        def same_lists():
            type = self.any_type()
            return f"({self.items(type, scope, depth - 1)} {rng.choice(['==', '!='])} {self.items(type, scope, 0)})"

        branches = [
            *[lambda: f"({inner()} {rng.choice(['and', 'or'])} {inner()})"] * 3,
            lambda: f"(not {inner()})",
            *[lambda: f"{rng.choice(['any', 'all'])}({self.each('Boolean', scope, depth)})"] * 3,
            *[equal, member] * 2,
            same_lists,
            lambda: f"({self.named('Face', scope, 0)} == up)",
        ]
        leaves = [*[compared] * 6 * (depth >= 0), rng.choice(["lucky", "(not lucky)", "(round == 1)"])]
        return self.one(*leaves, *self.common("Boolean", scope, depth), *branches * (depth > 0))

    def maybe(self, type, scope, depth):
        """A value that may be none."""

        def items():
            return self.items(type, scope, depth)

        def two(type):
            return f"{self.value(type, scope, depth - 1)}, {self.value(type, scope, depth - 1)}"

        is_piece = type in self.components.attributes
        makers = [
            *[lambda: f"{self.one('first', 'first', 'only')}({items()})"] * 2,
            lambda: f"top({self.ordered(type, scope, depth)})",
            lambda: f"{self.ordered(type, scope, depth)}[{self.number(scope, depth - 1)}]",
            *[lambda: self.variable(type, scope, depth, optional=True)] * 4,
            not is_piece and (lambda: f"{self.one('min', 'max')}({items()})"),
            not is_piece and (lambda: f"({self.value(type, scope, 0)} if {self.truth(scope, depth - 1)} else none)"),
        ]
        if type == "Number":
            makers += [lambda: f"distance(roads, {two('Town')})", lambda: f"distance(Cell, {two('Cell')})"]
            makers += [lambda: self.attribute("Number or none", scope, depth)] * 4
        if type == "Cell":
            makers += [lambda: f"Cell[{two('Number')}]"] * 3
        return self.one(*makers)

    def ordered(self, type, scope, depth):
        """A list that has a top."""
        zone = self.zone(type, scope, depth - 1, lambda zone: zone.ordered)
        items = self.items(type, scope, depth)
        return self.one(zone, f"({items} + [])" if type in self.components.attributes else items)

    def clauses(self, scope, depth, type=None):
        """`for x in xs if c`, the scope within it, and the name."""
        name = self.fresh()
        if type is None and self.odds(0.15):
            type = [self.rng.choice(["Number", "Cell", "Suit"])]
            source = self.nested(type[0], scope, depth - 1)
        else:
            type = type or self.any_type()
            source = self.items(type, scope, depth - 1)
        inside = scope.bind(name, type)
        test = f" if {self.truth(inside, depth - 1)}" if self.odds(0.4) else ""
        if type == "Card" and self.odds(0.25):
            test = f" if {name}.suit == {self.named('Suit', scope, 0)}"
        return f"for {name} in {source}{test}", inside, name

    def each(self, type, scope, depth):
        clauses, inside, _ = self.clauses(scope, depth)
        if self.odds(0.12):
            more, inside, _ = self.clauses(inside, 1)
            clauses += f" {more}"
        element = self.of(type, inside, depth - 1)
        return element and f"{element} {clauses}"

    def items(self, type, scope, depth):
        """A list in which nothing is none."""
        rng, is_piece = self.rng, type in self.components.attributes

        def inner():
            return self.items(type, scope, depth - 1)

        def one():
            return self.value(type, scope, depth - 1)

        def filtered():
            clauses, _, name = self.clauses(scope, depth, type)
            return f"[{name} {clauses}]"

        def best():
            clauses, inside, _ = self.clauses(scope, depth, type)
            rank = self.value(rng.choice(["Number", "Number", "Suit"]), inside, depth - 1)
            return f"{rng.choice(['most', 'least'])}({rank} {clauses})"

        def adjacent(graph, node):
            return f"{rng.choice(['neighbours', 'successors', 'predecessors'])}({graph}, {node})"

        leaves, branches = scope.named([type]) * 3, []
        if is_piece:
            leaves += [lambda: self.zone(type, scope, depth - 1)] * 5
            leaves += [lambda: (zone := self.zone(type, scope, depth - 1, lambda z: z.piles)) and f"top_pile({zone})"]
            leaves += [f"first({type}, 3)"] * (self.odds(0.1) or not self.zone(type, scope, -1))
        else:
            leaves.append(lambda: f"[{', '.join(one() for _ in range(rng.randint(1, 3)))}]")
            branches += [lambda: f"sorted({inner()})", *[lambda: f"[{self.each(type, scope, depth)}]"] * 3]
        if type == "Number":
            leaves += [f"({rng.randint(-2, 1)}..{rng.choice([1, 2, 3, 'size'])})"]
            branches += [lambda: f"({self.within(-2, 2, replace(scope, risk=0), 1)}..{one()} % 5)"]
            branches += [lambda: adjacent("ladder", self.within(2, 5, scope, depth - 1))]
        elif not is_piece:
            leaves += [type] * 2
            branches += [lambda: f"({one()}..{one()})"]
        if type == "Player":
            leaves += [scope.me and "others", lambda: f"clockwise({one()})"]
        if type in ("Town", "Cell"):
            leaves += [lambda: adjacent("roads" if type == "Town" else "Cell", one())] * 2
        if type == "Suit" and self.columns and scope.allows(self.columns):
            leaves += [lambda: f"{self.named('Role', scope, depth - 1)}.likes"]
        branches += [
            *[filtered, best] * 2,
            lambda: f"({inner()} {rng.choice('+-')} {inner()})",
            lambda: f"({inner()} if {self.truth(scope, depth - 1)} else {self.one(inner, inner, '[]')})",
            lambda: f"distinct({inner()})",
            lambda: f"first({inner()}, {self.number(scope, depth - 1)})",
            lambda: f"top({self.ordered(type, scope, depth - 1)}, {self.number(scope, depth - 1)})",
            *[lambda: self.term([type], scope, depth)] * 2,
        ]
        return self.one(*leaves, *branches * (depth > 0))

    def nested(self, type, scope, depth):
        """A list of lists."""
        return self.one(
            lambda: f"[{self.items(type, scope, depth)}, {self.items(type, scope, 0)}]",
            lambda: f"[{self.each([type], scope, 1)}]",
            type == "Cell" and f"lines(Cell, {self.rng.randint(2, 3)})",
            type != "Cell" and (lambda: self.subsets(type, scope)),
        )

    def subsets(self, type, scope):
        name, values = self.fresh(), "(1..3)" if type == "Number" else type
        values = self.one(values, lambda: f"[{name} for {name} in {values} if {self.truth(scope.bind(name, type), 0)}]")
        sizes = self.one(" ", ", 2", ", 1..2", lambda: f", {self.number(scope, 0)} % 3").rstrip()
        return f"subsets({values}{sizes})"
