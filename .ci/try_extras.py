"""Uses each extra once, as it is installed, in the current folder. It needs nothing from the `dev` extra."""

import json
import re
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener


def rules(*arguments: str) -> str:
    return subprocess.run(["rules", *arguments], check=True, stdout=subprocess.PIPE, text=True, timeout=120).stdout


def web() -> None:
    def ask(path: str, body: object = None, method: str | None = None) -> str:
        data = None if body is None else json.dumps(body).encode()
        request = Request(address + path, data, {"Content-Type": "application/json"}, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
            return answer.read().decode()

    command = ["rules", "serve", "tic_tac_toe", "--port", "0", "--data", "tables"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert "<html" in ask("/") and "import" in ask("/static/main.js")
            assert "Tic-tac-toe" in ask("/api/games")
            seats = [{"name": name, "agent": None} for name in "AB"]
            table = json.loads(ask("/api/tables", {"game": "tic_tac_toe", "seats": seats}))
            links = f"/api/tables/{table['id']}"
            first, second = table["keys"]["seats"]
            ask(f"{links}/{first}/move", {"revision": 0, "move": "mark b2"})
            assert json.loads(ask(f"{links}/{second}"))["decisions"] == 1
            ask(f"{links}/{table['keys']['host']}", method="DELETE")
        finally:
            server.terminate()
    from interpreter.web.server import default_folder

    assert default_folder().is_absolute()


def report() -> None:
    rules("sim", "pig", "--games", "20", "--set", "target=20", "--sweep", "target=10..30:10", "--report", "report.html")
    assert "<svg" in Path("report.html").read_text(encoding="utf-8")


def editor() -> None:
    hello = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}})
    message = f"Content-Length: {len(hello)}\r\n\r\n{hello}".encode()
    assert b"hoverProvider" in subprocess.run(["rules", "lsp"], input=message, capture_output=True, timeout=60).stdout


def cluster() -> None:
    from distributed import LocalCluster

    run = "sim", "kuhn_poker", "--games", "50", "--json"
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        assert rules(*run, "--cluster", local.scheduler_address) == rules(*run)


def adapters() -> None:
    import pyspiel

    from interpreter.adapters import openspiel, pettingzoo

    pyspiel.random_sim_test(openspiel.load("kuhn_poker"), num_sims=2, serialize=False, verbose=False)
    env = pettingzoo.env("tic_tac_toe")
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))


if __name__ == "__main__":
    for extra in (web, editor, report, cluster, adapters):
        extra()
