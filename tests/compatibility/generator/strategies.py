"""Random strategies and previews, which read directly only what their seat knows, and ask about the rest."""

from tests.compatibility.generator.expressions import Scope


def scope_of(writer, action, risk):
    names = {name: type for name, (type, is_seen) in writer.choices[action].items() if is_seen}
    return Scope(me=True, sees_all=False, risk=risk, names=names)


def unknown(writer, action, scope):
    """A number that the seat may not know, and the condition under which there is one."""
    components = writer.components
    found = [(f"{name}.value", "true") for name, (type, _) in writer.choices[action].items() if type == "Card"] * 3
    anywhere = Scope(me=True, sees_all=False, names=scope.names)
    for zone in components.zones:
        if zone.holds == "Card" and zone.seen_by != "everyone":
            place = writer.place(zone, anywhere).replace("[me]", writer.one("[me]", "[next(me)]"))
            end = "top" if zone.ordered and writer.odds(0.5) else "first"
            found.append((f"{end}({place}).value", f"len({place}) > 0"))
            found.append((f"sum(each.value for each in {place})", f"len({place}) <= 2"))
    for variable in components.variables:
        is_small = variable.type == "Number" and not variable.optional and (variable.high or 1000) < 10
        if is_small and variable.seen_by != "everyone":
            found += [(writer.place(variable, anywhere).replace("[me]", "[next(me)]"), "true")] * 2
    return writer.rng.choice(found)


def known_to_another(writer, scope):
    """A count of what a player knows. It names pieces by `for`, as release 1 mistook one from `first` or `top`."""
    components, player = writer.components, writer.one("next(me)", lambda: writer.named("Player", scope, 0))
    zone = writer.rng.choice([components.zones[1], *(zone for zone in components.zones if zone.holds == "Card")])
    place = writer.place(zone, scope).replace("[me]", writer.one("[me]", "[next(me)]"))
    claims = ["each.suit == sun", "each.suit != moon", "each.value > 1", "each.value == 1", "each.value != 2"]
    claim, question = writer.rng.sample(claims, 2)
    secrets = [v for v in components.variables if v.type in ("Suit", "Player") and v.seen_by != "everyone"]
    if secrets and writer.odds(0.4):
        secret = writer.rng.choice(secrets)
        claim = f"{writer.place(secret, scope)} != {components.values[secret.type][0]}"
    asked = writer.one(f"knows({player}, {claim})", f"would_know({player}, {claim}, {question})")
    return f"count({asked} for each in {place})"


def belief(writer, action, scope):
    """A condition and a number, both about what is not seen."""
    rng = writer.rng
    (one, has_one), (other, has_other) = unknown(writer, action, scope), unknown(writer, action, scope)
    bound = other if writer.odds(0.3) else writer.number(scope, 0)
    claim = f"{one} {rng.choice(['==', '!=', '<', '>='])} {bound}"
    test = writer.one(
        f"certain({claim})",
        f"not certain({claim})",
        f"chance({claim}) {rng.choice(['>', '>=', '<', '=='])} {rng.choice(['0.5', '1 / 3', '0.25'])}",
        f"expected({one}) > {rng.choice(['1', '1.5', '2'])}",
        *[lambda: f"{known_to_another(writer, scope)} > {rng.randint(0, 1)}"] * 2,
    )
    merit = writer.one(f"chance({claim})", f"-expected({one})", f"expected({one} * 2) / 3 - {writer.number(scope, 1)}")
    merit = known_to_another(writer, scope) if writer.odds(0.25) else merit
    guard = f"{has_one} and {has_other}"
    return f"{guard} and {test}", f"({merit} if {guard} else 0)"


def line(writer, action, risk):
    scope = scope_of(writer, action, risk)
    test, merit = belief(writer, action, scope)
    if writer.odds(0.4):
        test = writer.truth(scope, 2)
    if writer.odds(0.5):
        merit = writer.value(writer.rng.choice(["Number", "Number", "Boolean", "Suit", "Large"]), scope, 2)
    if writer.odds(risk):
        merit = unknown(writer, action, scope)[0]
    return {"do": action} | ({"if": test} if writer.odds(0.6) else {}) | ({"best": merit} if writer.odds(0.7) else {})


def strategy(writer, offered, risk):
    return [line(writer, writer.rng.choice(offered), risk) for _ in range(writer.rng.randint(2, 4))]


def preview(writer, action):
    return f"about {{{writer.number(scope_of(writer, action, 0), 1)}}}"
