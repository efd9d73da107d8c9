"""Random steps and actions. Whatever is written may use what was written before it, so nothing is recursive."""

from dataclasses import replace

from tests.compatibility.generator.components import LARGE
from tests.compatibility.generator.expressions import NAMED, Expressions


class Steps(Expressions):
    def __init__(self, rng, components):
        super().__init__(rng, components)
        self.procedures = []  # each is a name, the types of its parameters and its scope
        self.actions = {}  # by name, its scope
        self.choices = {}  # by the name of each action, those written on the spot included: the types of its choices
        self.effects = None  # the scope of the table's steps, once they are written
        self.endings = []

    def depth(self):
        return self.rng.choice([0, 1, 1, 2, 2, 3])

    def steps(self, scope, depth, most=3):
        steps = []
        for _ in range(self.rng.randint(1, most)):
            if self.odds(0.12):
                name, type, value = self.let(scope)
                steps.append({"let": f"{name} = {value}"})
                scope = scope.bind(name, type)
            plain = [*[self.move] * 5, *[self.set] * 5, self.roll, self.roll, self.shuffle, self.swap, self.flip]
            plain += [self.show, self.tell, self.say, self.end, self.call_step, self.call_step, self.call_step]
            nesting = [self.if_step, self.if_step, self.for_step, self.for_step, self.while_step, self.ask, self.ask]
            makers = plain + nesting * (depth > 0)
            made = self.one(*(lambda make=make, scope=scope: make(scope, depth - 1) for make in makers))
            steps += made if isinstance(made, list) else [made | ({"quietly": True} if self.odds(0.08) else {})]
        return steps

    def let(self, scope):
        name, type = self.fresh(), self.any_type()
        if type == "Card" and self.odds(0.4):
            return name, [type], f"top(deck, {self.rng.randint(1, 2)})"
        if type in self.components.attributes or self.odds(0.4):
            return name, [type], self.items(type, scope, self.depth())
        return name, type, self.value(type, scope, self.depth())

    def piece(self, sort, scope):
        return self.one(*scope.named(sort) * 3, lambda: self.maybe(sort, scope, self.rng.randint(0, 1)))

    def move(self, scope, _):
        rng = self.rng
        zone = rng.choice(self.components.zones)
        target, source = self.place(zone, scope), "deck" if zone.holds == "Card" else "bag"
        step = {"to": target} | ({"face": self.named("Face", scope, 1)} if zone.faces and self.odds(0.6) else {})
        room = f"{zone.capacity} - len({target})" if zone.capacity and not self.odds(scope.risk * 3) else None
        if self.odds(0.4):
            moved = self.one(zone.name != source and f"top({source})", lambda: self.piece(zone.holds, scope))
            step = {"move": moved} | step
            return {"if": f"{room} > 0", "then": [step]} if room else step
        if zone.name != source and self.odds(0.4):
            count = self.within(0, 3, scope, rng.randint(0, 1))
            return {"move": f"top({source}, {f'min({count}, {room})' if room else count})"} | step
        moved = self.items(zone.holds, scope, rng.randint(0, 2))
        if not zone.capacity and not zone.faces and self.odds(0.2):
            step["to"] = f"{target} if {self.truth(scope, 1)} else {source}"
        return {"move": f"first({moved}, {room})" if room else moved} | step

    def swap(self, scope, _):
        sort = self.rng.choice(self.components.sorts())
        one, other = self.piece(sort, scope), self.piece(sort, scope)
        step = {"swap": one, "with": other}
        return step if self.odds(scope.risk * 3) else {"if": f"{one} != none and {other} != none", "then": [step]}

    def shuffle(self, scope, _):
        return {"shuffle": self.place(self.rng.choice([z for z in self.components.zones if z.ordered]), scope)}

    def flip(self, scope, _):
        zone = self.zone(self.rng.choice(self.components.sorts()), scope, 0, lambda zone: zone.faces)
        return zone and {"flip": self.one(zone, f"top({zone})", f"first({zone}, 2)")}

    def audience(self, scope):
        players = self.one(lambda: self.named("Player", scope, 0), lambda: self.items("Player", scope, 0))
        return {"to": players} if self.odds(0.5) else {}

    def show(self, scope, _):
        secrets = [each for each in self.components.variables if each.seen_by != "everyone"]
        shown = self.one(
            lambda: self.items("Card", scope, self.rng.randint(0, 1)),
            lambda: self.piece("Card", scope),
            secrets and (lambda: self.place(self.rng.choice(secrets), scope)),
        )
        return {"show": shown} | self.audience(scope)

    def tell(self, scope, _):
        name, sort, safe = self.fresh(), self.rng.choice(self.components.sorts()), replace(scope, risk=0)
        key, type = self.rng.choice(list(self.components.attributes[sort].items()))
        other = self.value(type.removesuffix(" or none"), safe, 0)
        claim = f"{name}.{key} {self.rng.choice(['==', '==', '<', '>='])} {other}"
        step = {"tell": claim, "about": f"{name} in {self.items(sort, scope, 0)}"} | self.audience(scope)
        return step | ({"as": self.sentence(scope)} if self.odds(0.3) else {})

    def sentence(self, scope):
        """Its holes never fault, since release 1 met such a fault only in a game that was narrated."""
        safe, type = replace(scope, risk=0), self.any_type()
        hole = self.one(
            lambda: self.value(type, safe, 1),
            lambda: self.items(type, safe, 0),
            lambda: self.maybe(type, safe, 0),
            lambda: self.number(safe, 1) + "} {coin|coins",
        )
        return f"there is {{{hole}}}"

    def say(self, scope, _):
        return {"say": self.sentence(scope)} | self.audience(scope)

    def set(self, scope, _):
        rng = self.rng
        if scope.in_turn and self.odds(0.06):
            return {"set": f"next_player = {self.named('Player', scope, 1)}"}
        if self.odds(scope.risk):
            return {"set": f"coins[starter] = abs(6 {rng.choice(['//', '%'])} (decisions - {rng.randint(2, 8)}))"}
        variable = rng.choice([v for v in self.components.variables if v.type != "Counter" and not v.die])
        target, depth = self.place(variable, scope, rng.randint(0, 1)), self.depth()
        if variable.type == "Large":
            return {"set": f"{target} = max({-LARGE}, min({LARGE}, {self.large(scope, depth)}))"}
        if variable.type != "Number":
            value = self.maybe if variable.optional and self.odds(0.5) else self.value
            return {"set": f"{target} = {value(variable.type, scope, min(depth, 2))}"}
        if variable.optional and self.odds(0.25):
            return {"set": f"{target} = none"}
        if self.odds(scope.risk * 3):
            return {"set": f"{target} {rng.choice(['+=', '-='])} {self.number(scope, depth)}"}
        if variable.high is None:
            return {"set": f"{target} += {self.number(scope, depth)} % 9"}
        if not variable.optional and self.odds(0.2):
            return {"set": f"{target} -= min({self.number(scope, depth)} % 3, {target} - {variable.low})"}
        return {"set": f"{target} = {self.within(variable.low, variable.high, scope, max(1, depth))}"}

    def roll(self, scope, _):
        variable = self.rng.choice([v for v in self.components.variables if v.type not in ("Counter", "Large")])
        step = {"roll": self.place(variable, scope)}
        if variable.die:
            return step | {"from": list(variable.die)}
        if variable.type == "Number":
            low, high = variable.low, min(variable.high or 9, variable.low + 9) if variable.high != 0 else 0
            sides = [self.within(low, high, replace(scope, risk=0), 0) for _ in range(self.rng.randint(1, 4))]
            is_small = variable.high is not None and variable.high - low < 20
            return step if is_small and self.odds(0.5) else step | {"from": f"[{', '.join(sides)}]"}
        if variable.type == "Boolean" or self.odds(0.4):
            return step
        sides = self.items(variable.type, scope, 1)
        extra = "" if self.odds(scope.risk * 3) else f" + [{self.named(variable.type, scope, 0)}]"
        return step | {"from": sides + extra}

    def end(self, scope, _):
        if not (ends := [*self.endings, *["turn", "turn", "turn", "phase", "round"] * scope.in_turn]):
            return None
        what = self.rng.choice(ends)
        test = f"decisions > {self.rng.randint(2, 15)} and {self.truth(scope, 1)}"
        return {"if": self.truth(scope, 1) if what == "turn" else test, "then": [{"end": what}]}

    def call_step(self, scope, _):
        if self.effects and scope.allows(self.effects) and self.odds(0.4):
            return {"call": f"{self.named('Role', scope, 1)}.effect"}
        if usable := [each for each in self.procedures if scope.allows(each[2])]:
            name, parameters, _ = self.rng.choice(usable)
            return (call := self.call(name, parameters, scope, 1)) and {"call": call}

    def if_step(self, scope, depth):
        step = {"if": self.truth(scope, self.depth()), "then": self.steps(scope, depth, 2)}
        return step | ({"else": self.steps(scope, depth, 2)} if self.odds(0.4) else {})

    def for_step(self, scope, depth):
        clauses, inside, _ = self.clauses(scope, self.rng.randint(1, 2))
        return {"for": clauses.removeprefix("for "), "do": self.steps(inside, depth, 2)}

    def while_step(self, scope, depth):
        counter = self.components.counter()
        test = f"{counter} < {self.rng.randint(1, 3)} and {self.truth(scope, 1)}"
        return [
            {"set": f"{counter} = 0"},
            {"while": test, "do": [{"set": f"{counter} += 1"}, *self.steps(scope, depth, 2)]},
        ]

    def if_stuck(self, scope):
        if self.odds(scope.risk * 3):
            return {}
        return {"if_stuck": "skip" if self.odds(0.6) else self.steps(scope, 0, 1)}

    def ask(self, scope, depth):
        step = {"ask": self.named("Player", scope, self.rng.randint(0, 1))}
        usable = [name for name, needs in self.actions.items() if replace(scope, me=True).allows(needs)]
        if usable and self.odds(0.4):
            step["actions"] = [self.rng.choice(usable)]
        if "actions" not in step or self.odds(0.3):
            names = [self.fresh("opt") + "_it" for _ in range(self.rng.randint(1, 2))]
            step["one_of"] = {name: self.action(name, scope, depth, chooser=False) for name in names}
        return step | ({"repeat_until": "stop"} if self.odds(0.2) else self.if_stuck(scope))

    def choice(self, scope, chooser, may_be_subset):
        """A choice's type, its list, and whether the chooser sees what is chosen."""
        rng = self.rng
        kind = rng.choice(["number", "named", "named", "piece", "piece", "piece", "truth", *["subset"] * may_be_subset])
        if kind == "number":
            return "Number", self.one("1..3", "-1..size", "[5, 2, 9]", lambda: f"0..{self.number(scope, 1)} % 4"), True
        if kind == "named":
            return (type := rng.choice(NAMED)), self.items(type, scope, rng.randint(0, 2)), True
        if kind == "truth":
            return *rng.choice([("Boolean", "Boolean"), ("Face", "Face")]), True
        if kind == "subset":
            return [type := rng.choice(["Number", "Suit", "Town"])], self.subsets(type, scope), True
        seen = replace(scope, sees_all=False, me=scope.me and chooser)
        zones = [z for z in self.components.zones if not z.lazy and (z.ordered or self.readable(z, seen))]
        if not zones:
            return "Suit", "Suit", True
        zone = rng.choice([*zones, *(zone for zone in zones if zone.name == "hand")])
        is_seen, name = self.readable(zone, seen), self.fresh()
        source = self.place(zone, seen if is_seen else scope)
        if self.odds(0.25):
            source = f"{name} for {name} in {source} if {self.truth(scope.bind(name, zone.holds), 1)}"
        elif is_seen and self.odds(0.25):
            source = self.one(f"first({source}, 3)", lambda: f"{source} + {self.items(zone.holds, seen, 0)}")
        return zone.holds, source, is_seen

    def action(self, name, scope, depth, chooser=True):
        choose, self.choices[name] = {}, {}
        for _ in range(self.rng.choice([0, 1, 1, 1, 2, 2, 3] if chooser else [0, 0, 1, 2])):
            has_subset = any(isinstance(type, list) for type, _ in self.choices[name].values())
            type, choose[choice := self.fresh("pick")], is_seen = self.choice(scope, chooser, not has_subset)
            self.choices[name][choice] = type, is_seen
            scope = scope.bind(choice, type)
        action = {"choose": choose} if choose else {}
        if self.odds(0.5):
            action["when"] = " and ".join(self.truth(scope, self.depth()) for _ in range(self.rng.choice([1, 1, 2])))
        action |= {key: True for key in ("secret", "quietly") if self.odds(0.15)}
        action |= {"say": self.sentence(scope)} if self.odds(0.2) else {}
        return action | {"do": self.steps(scope, depth, 3 if chooser else 2)}
