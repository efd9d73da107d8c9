"""The checks on each request."""

import re
from pathlib import Path

import pytest

import interpreter.web
from interpreter.web.app import LARGEST_REQUEST
from tests.web.serving import client_for, sit


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1:8000", 200),
        ("[::1]:8000", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("192.0.2.7:8000", 403),
        ("[", 403),
        ("", 403),
    ],
)
def test_a_loopback_server_answers_only_to_loopback_names(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_an_open_server_answers_to_bare_addresses_and_the_names_it_was_given(tmp_path):
    hosts = ["192.0.2.7:8000", "games.example", "other.example"]
    with client_for("pig", tmp_path, host="0.0.0.0", names=["Games.example"]) as client:
        assert [client.get("/", headers={"Host": host}).status_code for host in hosts] == [200, 200, 403]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
)
def test_another_site_cannot_move_even_with_the_link(client, headers):
    me = sit(client, "tic_tac_toe")[0]
    move = {"revision": 0, "move": "mark a1"}
    assert client.post(f"{me.address}/move", json=move, headers=headers).status_code == 403
    assert client.post(f"{me.address}/move", json=move, headers={"Origin": str(client.base_url)}).status_code == 200


@pytest.mark.parametrize(
    ("content", "status"),
    [(b" " * LARGEST_REQUEST + b"{}", 413), (b"[" * 9_000, 400), (b"\xff", 400), (b"[]", 400)],
    ids=["large", "deep", "not text", "not an object"],
)
def test_a_body_that_is_too_large_or_not_a_json_object_is_refused(client, content, status):
    answer = client.post("/api/tables", content=iter([content]), headers={"Content-Type": "application/json"})
    assert answer.status_code == status


def test_a_plain_form_post_is_refused(client):
    assert client.post("/api/tables", data={"game": "pig"}).status_code == 415


@pytest.mark.parametrize("path", ["/api/tables/nonsense/key", "/api/tables/0123456789ab/k%C3%A9y"])
def test_a_link_that_leads_nowhere_says_so(client, path):
    answer = client.get(path)
    assert (answer.status_code, "no table" in answer.json()["error"]) == (404, True)


def test_the_page_may_load_nothing_from_outside_and_names_no_outside_address(client):
    assert client.get("/").headers["Content-Security-Policy"].startswith("default-src 'self';")
    files = [path for path in (Path(interpreter.web.__file__).parent / "static").rglob("*") if path.is_file()]
    text = "".join(path.read_text("utf-8") for path in files)
    assert set(re.findall(r"https?://[^\s\"']+", text)) == {"http://www.w3.org/2000/svg"}
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML", text)
