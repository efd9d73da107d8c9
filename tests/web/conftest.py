import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from interpreter.spec import shipped_games
from tests.web.pages import DESKTOP
from tests.web.serving import SPECS, client_for


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """A client of a server that offers the shipped games."""
    with client_for(None, tmp_path_factory.mktemp("tables")) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    for path in (*shipped_games().values(), *shipped_games()["pig"].parent.glob("*.csv"), *SPECS.glob("*.yaml")):
        shutil.copy(path, folder)
    for name in ("biberclan", "hansa"):
        (folder / f"bare_{name}.yaml").write_text(f"extends: {name}\nname: Bare\ndisplay: null\n")
    return folder


@pytest.fixture(scope="module")
def server(browser, folder, tmp_path_factory):
    with client_for(folder, tmp_path_factory.mktemp("tables")) as client:
        yield client


@pytest.fixture(scope="module")
def context(browser, server):
    return browser.new_context(
        base_url=str(server.base_url), viewport=DESKTOP, reduced_motion="reduce", device_scale_factor=0.5
    )


@pytest.fixture
def visit(context):
    """Opens a link in a tab of its own. No tab may log an error. Tabs are used again, since a new one is slow."""
    errors, spare, used = [], list(context.pages), []
    listeners = {
        "pageerror": lambda error: errors.append(error.stack),
        "console": lambda message: message.type == "error" and errors.append(message.text),
    }

    def visit(link=None, size=DESKTOP):
        used.append(page := spare.pop(0) if spare else context.new_page())
        for event, listener in listeners.items():
            page.on(event, listener)
        page.set_viewport_size(size)
        page.goto(f"/table/{link.id}/{link.key}" if link else "/")
        return page

    yield visit
    for page in used:
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    for page in used[1:]:
        page.close()
    assert errors == []
