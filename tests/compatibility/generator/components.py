"""The random components of a generated spec."""

from dataclasses import dataclass

LARGE = 10**11


@dataclass(frozen=True)
class Zone:
    name: str
    holds: str
    per: tuple = ()
    seen_by: str = "everyone"
    ordered: bool = True
    piles: bool = False
    capacity: int | None = None
    lasts: str = "round"
    faces: bool = False  # whether steps may turn its pieces
    lazy: bool = False  # whether the rules must take its pieces from the top, unread


@dataclass(frozen=True)
class Variable:
    name: str
    type: str  # "Number", "Large", "Boolean" or a named type
    low: int = 0
    high: int | None = None
    optional: bool = False
    per: tuple = ()
    seen_by: str = "everyone"
    lasts: str = "round"
    die: tuple = ()  # the sides from which it is always rolled, if it is never set


def declared(place):
    usual = {"per": (), "seen_by": "everyone", "ordered": True, "piles": False, "capacity": None, "lasts": "round"}
    keys = {key: getattr(place, key) for key, value in usual.items() if getattr(place, key, value) != value}
    return keys | ({"per": list(place.per)} if place.per else {})


class Components:
    def __init__(self, rng):
        self.rng = rng
        self.players = rng.choice([1, 2, 2, 2, 3, 3, 4])
        self.columns, self.rows = rng.choice([(2, 2), (3, 2), (3, 3), (1, 4), (4, 3)])
        self.values = {
            "Player": [f"P{seat + 1}" for seat in range(self.players)],
            "Suit": ["sun", "moon", "star"][: rng.randint(2, 3)],
            "Town": ["mill", "ford", "keep", "inn"],
            "Role": ["cook", "thief", "monk"][: rng.randint(2, 3)],
            "Cell": [f"{'abcd'[column]}{row + 1}" for row in range(self.rows) for column in range(self.columns)],
            "Face": ["up", "down"],
        }
        self.attributes = {
            "Card": {"suit": "Suit", "value": "Number"} | ({"role": "Role"} if rng.random() < 0.3 else {}),
            "Token": {"role": "Role", "worth": "Number or none"},
        }
        self.zones = self.some_zones()
        self.variables = self.some_variables()

    def sight(self, per):
        return self.rng.choice(["everyone", "everyone", "nobody", *["owner", "owner", "others"] * ("Player" in per)])

    def lasts(self):
        return "game" if self.rng.random() < 0.2 else "round"

    def zone(self, name, holds, per):
        rng = self.rng
        ordered = rng.random() < 0.7
        piles, faces = (ordered and rng.random() < 0.3 for _ in range(2))
        capacity = rng.choice([None, rng.randint(1, 3), rng.randint(3, 6)])
        return Zone(name, holds, per, self.sight(per), ordered, piles, capacity, self.lasts(), faces)

    def some_zones(self):
        rng = self.rng
        pers = [(), (), ("Player",), ("Player",), ("Suit",), ("1..2",), ("Player", "Suit"), ("1..2", "Player")]
        zones = [Zone("deck", "Card", seen_by="nobody", lasts=self.lasts(), lazy=rng.random() < 0.7)]
        zones.append(self.zone("hand", "Card", ("Player",)))
        zones += [self.zone(name, "Card", rng.choice(pers)) for name in ["row", "heap", "stock"][: rng.randint(1, 3)]]
        if rng.random() < 0.4:
            seen_by = self.sight(())
            zones.append(Zone("bag", "Token", seen_by=seen_by, lazy=seen_by == "nobody"))
            zones.append(self.zone("tray", "Token", rng.choice(pers)))
        return zones

    def some_variables(self):
        rng = self.rng
        pers = [(), (), (), ("Player",), ("Player",), ("Cell",), ("Suit",), ("Player", "1..2"), ("Boolean",)]
        variables = [Variable("coins", "Number", 0, rng.choice([9, 300, None]), per=("Player",), lasts=self.lasts())]
        for name in ["mark", "tide", "luck", "debt", "goal"][: rng.randint(2, 5)]:
            type = rng.choice(["Number", "Number", "Number", "Large", "Boolean", "Player", "Suit", "Town", "Cell"])
            low, high = rng.choice([(0, 3), (1, 6), (-4, 4), (-9, -2), (-200, 200), (0, 70000)])
            low, high = (-LARGE, LARGE) if type == "Large" else (low, high)
            optional, per = type not in ("Boolean", "Large") and rng.random() < 0.35, rng.choice(pers)
            variables.append(Variable(name, type, low, high, optional, per, self.sight(per), self.lasts()))
        if rng.random() < 0.4:
            per, sides = rng.choice([(), ("Player",)]), tuple(rng.choices(range(1, 5), k=rng.randint(1, 5)))
            variables.append(Variable("die", "Number", 1, 4, per=per, seen_by=self.sight(per), die=sides))
        return variables

    def counter(self):
        """A variable of its own for one `while`, so that the loop ends."""
        self.variables.append(variable := Variable(f"passes{len(self.variables)}", "Counter", 0, 3))
        return variable.name

    def graph(self, nodes, values):
        directed, edges = self.rng.random() < 0.5, {}
        for one in values:
            others = [other for other in values if other != one and (directed or other > one)]
            if joined := [other for other in others if self.rng.random() < 0.45]:
                edges[one] = joined
        return {"nodes": nodes, "directed": directed, "edges": edges or {values[0]: [values[1]]}}

    def pieces(self):
        rng = self.rng
        values = "1..24" if rng.random() < 0.04 else rng.choice(["1..3", "1..4", "0..2", "-2..2"])
        copies = rng.choice([1, 1, 2, "2 if suit == sun else 1", "size"])
        card = {"attributes": self.attributes["Card"] | {"value": values}, "box": {"all": {"copies": copies}}}
        if rng.random() < 0.2:
            card["box"]["all"]["where"] = "value != 2 or suit != moon"
        token = {"attributes": {"role": "Role", "worth": "1..2 or none"}}
        token["box"] = {"plain": {"worth": [1, 2]}, "blank": {"worth": "none", "role": "cook", "copies": 2}}
        starts = rng.choice(["deck"] * 4 + [f"{z.name} if value == 1 else deck" for z in self.open_stores()])
        tokens = {"Token": token | {"starts_in": "bag"}} if "Token" in self.sorts() else {}
        return {"Card": card | {"starts_in": starts}} | tokens

    def open_stores(self):
        return [zone for zone in self.zones[1:] if zone.holds == "Card" and not zone.per and not zone.capacity]

    def sorts(self):
        return list(dict.fromkeys(zone.holds for zone in self.zones))

    def variable(self, variable):
        type, start = variable.type, {}
        if type in ("Number", "Large", "Counter"):
            type = f"{variable.low}..{'' if variable.high is None else variable.high}"
            if self.rng.random() < 0.5 and not variable.die:
                start = {"start": self.rng.randint(variable.low, 5 if variable.high is None else variable.high)}
        elif type != "Boolean" and self.rng.random() < 0.4:
            start = {"start": self.rng.choice(self.values[type])}
        return {"type": type + " or none" * variable.optional} | declared(variable) | start

    def section(self, roles):
        return {
            "enums": {name: self.values[name] for name in ("Suit", "Town")},
            "tables": {"Role": {"columns": {"price": 1, "likes": ["sun"], "effect": []}, "rows": roles}},
            "grids": {"Cell": {"columns": self.columns, "rows": self.rows}},
            "graphs": {"roads": self.graph("Town", self.values["Town"]), "ladder": self.graph("2..5", [2, 3, 4, 5])},
            "pieces": self.pieces(),
            "zones": {zone.name: {"holds": zone.holds} | declared(zone) for zone in self.zones},
            "variables": {variable.name: self.variable(variable) for variable in self.variables},
        }
