"""No byte sent to a seat holds another's secret: the twin test, on the wire."""

from random import Random

import pytest

from tests.knowledge.twins import twin
from tests.web.serving import sit


def everything_sent(link, revision):
    """The status, headers and body of each answer that a link can get without changing the table."""
    answers = [link.get(), link.get("/game"), link.get("/record"), link.get("/steps", open=1)]
    answers += [link.post("move", move="play 99", revision=revision), link.post("undo", revision=revision + 1)]
    if link.client.lobby.rooms[link.id].table.game.program.strategies:
        answers.append(link.post("hint", revision=revision))
    return [(answer.status_code, {**answer.headers, "date": ""}, answer.content) for answer in answers]


def seated(client, game):
    players = client.get("/api/form", params={"game": game}).json()["players"]["default"]
    links = sit(client, game, [None] * players)
    return links, client.lobby.rooms[links[0].id].table


def play_on(links, table, rng, decisions):
    """Some random moves that do not end the game."""
    for _ in range(decisions):
        action = rng.choice(table.state.legal_actions())
        trial = table.state.copy()
        trial.apply(action)
        if not trial.over:
            links[table.state.actor].post("move", move=str(action), revision=table.revision)


# One game for each way of hiding something. tests/conformance has the same test, without the server, for every game.
SECRETIVE = ("abluxxen", "avalon", "biberclan", "foundry", "go_fish", "goofspiel", "hanabi", "hansa", "liars_dice")


@pytest.mark.parametrize("game", SECRETIVE)
def test_a_link_is_sent_the_same_bytes_whatever_it_cannot_see(client, game):
    links, table = seated(client, game)
    rng, twins = Random(1), 0
    for decisions, watches in ((1, True), (12, False)):
        play_on(links, table, rng, decisions)
        truth = table.state
        for seat in (truth.actor, None if watches else (truth.actor + 1) % table.game.players):
            link = links.spectator if seat is None else links[seat]
            other = twin(truth, seat, rng)
            twins += other is not None
            if other is None:  # then all that is hidden is the chance to come
                other = truth.copy()
                other.automate(rng.getrandbits(32))
            sent = everything_sent(link, table.revision)
            table.state, table.seed = other, table.seed + 1
            assert everything_sent(link, table.revision) == sent
            table.state, table.seed = truth, table.seed - 1
    assert twins or all(zone.seen_by in ("everyone", "nobody") for zone in table.game.model.zones.values())


def test_the_comparison_notices_a_twin_that_the_seat_can_tell_apart(client):
    links, table = seated(client, "kuhn_poker")
    sent = everything_sent(links[1], 0)
    table.state = twin(table.state, 0, Random(1))
    assert everything_sent(links[1], 0) != sent


def test_no_link_is_sent_the_seed_or_another_key_even_after_the_end(client):
    links, table = seated(client, "kuhn_poker")
    for move in ("check", "check", None):
        for link in (links[0], links[1], links.spectator):
            sent = b"".join(body for _, _, body in everything_sent(link, table.revision)).decode()
            secrets = {str(table.seed), links[0].key, links[1].key, links.host.key} - {link.key}
            assert [secret for secret in secrets if secret in sent] == []
        if move:
            links[table.state.actor].play(move)
    assert table.state.over
