"""A link to a table works from another machine. Two private network namespaces stand for the two machines."""

import shutil
import subprocess
import sys

import pytest

# The page is opened on the first machine by its loopback address, and the link is followed from the second.
HOST = """
import shutil, subprocess, sys
from playwright.sync_api import sync_playwright

def run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout

waiting = ["unshare", "-n", "sh", "-c", "echo; exec cat"]
friend = subprocess.Popen(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
friend.stdout.readline()
there = ("nsenter", "-n", "-t", str(friend.pid))
run("ip", "link", "add", "lan", "type", "veth", "peer", "name", "lan", "netns", str(friend.pid))
for prefix, address in (((), "10.77.0.1/24"), (there, "10.77.0.2/24")):
    run(*prefix, "ip", "address", "add", address, "dev", "lan")
    # An IPv6 address would come up a second later, and Chromium drops its requests when the network changes.
    run(*prefix, "ip", "link", "set", "lan", "addrgenmode", "none")
    run(*prefix, "ip", "link", "set", "lan", "up")
run("ip", "link", "set", "lo", "up")
serve = "from interpreter.cli import rules; rules()"
arguments = ["serve", "pig", "--host", "0.0.0.0", "--data", sys.argv[1]]
server = subprocess.Popen([sys.executable, "-c", serve, *arguments], stdout=subprocess.PIPE, text=True)
try:
    print(server.stdout.readline(), end="")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=sys.argv[2]).new_page()
        form = {"game": "pig", "seats": [{}, {}]}
        table = page.request.post("http://127.0.0.1:8000/api/tables", data=form).json()
        page.goto(f"http://127.0.0.1:8000/table/{table['id']}/{table['keys']['seats'][0]}")
        page.get_by_role("button", name="Invite").click()
        link = page.get_by_label("Link for Spectators").input_value()
    fetch = "import sys, httpx; print(httpx.get(sys.argv[1], trust_env=False).json()['view']['actor'])"
    print(link.split("/table/")[0], run(*there, sys.executable, "-c", fetch, link.replace("/table/", "/api/tables/")))
finally:
    server.terminate()
    friend.terminate()
"""


def test_a_friend_on_another_machine_can_follow_a_link(tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    trial = "unshare -rn ip link add one type veth peer name two && command -v nsenter"
    if not browser or subprocess.run(trial, shell=True, capture_output=True).returncode:
        pytest.skip("needs Chromium, `ip`, and leave to make network namespaces")
    command = ["unshare", "-rn", sys.executable, "-c", HOST, str(tmp_path), browser]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ran.stdout.split() == ["Play", "at", "http://10.77.0.1:8000/", "http://10.77.0.1:8000", "0"], ran.stderr
