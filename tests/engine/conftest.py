import functools
import hashlib
import http.server
import threading
import types

import pytest
from huggingface_hub import constants

from subfit.engine.prepare import prepare
from subfit.progress import SILENT


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty model store."""
    monkeypatch.setenv("SUBFIT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def t5_small(tmp_path_factory):
    """The store entries of the real t5-small, by precision."""

    @functools.cache
    def entry(precision):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SUBFIT_HOME", str(tmp_path_factory.mktemp("home")))
            return prepare("google-t5/t5-small", precision, SILENT)

    return entry


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A local hub. `models` maps an id to a folder or to an HTTP status; any other id gets 403."""
    state = types.SimpleNamespace(models={}, requests=[])

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            state.requests.append((self.path, self.headers["User-Agent"]))
            name, _, rest = self.path[1:].partition("/resolve/")
            model = state.models.get(name, 403)
            path = None if isinstance(model, int) else model / rest.partition("/")[2]
            body = path.read_bytes() if path and path.is_file() else b""
            self.send_response(200 if body else 404 if path else model)
            self.send_header("Content-Length", str(len(body)))
            if body:
                self.send_header("X-Repo-Commit", "c0ffee00" * 5)
                self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.end_headers()
            return body

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub-cache"))
        yield state
        server.shutdown()
