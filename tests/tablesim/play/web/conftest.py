import threading

import pytest
from werkzeug.serving import make_server

from tablesim.play.web.server import HOST, app_for
from tests.tablesim.play.web.support import TOKEN, settle, table_of


@pytest.fixture
def sit(browser, tmp_path):
    """Serve a game, and open its page."""
    servers = []

    def serve(*arguments, **keywords):
        table = table_of(tmp_path / "a.json", *arguments, **keywords)
        servers.append(make_server(HOST, 0, app_for(table, TOKEN), threaded=True))
        threading.Thread(target=servers[-1].serve_forever, args=(0.02,)).start()
        browser.driver.get(f"http://{HOST}:{servers[-1].port}/{TOKEN}/")
        settle(browser)
        return table

    yield serve
    browser.driver.get("about:blank")
    for server in servers:
        server.shutdown()
