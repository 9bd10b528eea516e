from pathlib import Path

import pytest
from hypothesis import settings

from subfit.fitting.cutter.model import load_cutter
from subfit.text.syntax import Tree
from subfit.text.words import tokenize

pytest_plugins = ["tests.tiny_models"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party subtitles and data beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no ../shared folder")
    return folder


@pytest.fixture(scope="session")
def parse():
    """Builds a tree from a text and one `TAG:head:relation` per token. Heads count from 1; 0 is the root."""

    def build(text, analysis=None, lang="en"):
        tokens = tokenize(text, lang)
        nodes = (
            [node.split(":") for node in analysis.split()] if analysis else [("X", 0, "dep")] * len(tokens)
        )
        assert len(nodes) == len(tokens)
        tags, heads, relations = map(list, zip(*nodes, strict=True))
        return Tree(text, lang, tokens, tags, [int(head) - 1 for head in heads], relations)

    return build


@pytest.fixture(scope="session")
def cutter():
    """The shipped weights on the real base model."""
    return load_cutter()


@pytest.fixture(scope="module")
def fresh_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUBFIT_HOME", str(tmp_path_factory.mktemp("store")))
        yield
