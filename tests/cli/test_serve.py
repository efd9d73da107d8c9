"""`rules serve`, up to the point at which it listens. tests/web has the rest."""

import pytest

from interpreter.cli import rules
from interpreter.web import server


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        rules(["serve", *arguments])
    return exit.value.code, capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["hanbi"], "did you mean 'hanabi'"), (["pig", "--players", "9"], "2 to 6"), (["--players", "3"], "need a SPEC")],
)
def test_a_wrong_call_is_explained(capsys, arguments, words):
    status, message = run(capsys, *arguments)
    assert status == 2 and words in message


def test_a_port_that_is_taken_is_explained(capsys, tmp_path):
    with server.listen("127.0.0.1", 0) as taken:
        status, message = run(capsys, "pig", "--port", str(taken.getsockname()[1]), "--data", str(tmp_path))
    assert status == 2 and "Choose another with --port" in message


def test_it_listens_on_the_loopback_address_and_even_a_faulty_spec_is_served(capsys, tmp_path, monkeypatch):
    addresses = []
    monkeypatch.setattr(server.Server, "run", lambda self, sockets: addresses.append(sockets[0].getsockname()[0]))
    (tmp_path / "mine.yaml").write_text("extends: pig\nmvoe: 1\n")
    status, message = run(capsys, str(tmp_path / "mine.yaml"), "--port", "0", "--data", str(tmp_path))
    assert (status, addresses) == (0, ["127.0.0.1"])
    assert "mine.yaml:2:1" in message
