import pytest
from hypothesis import settings

from tests import tiny

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of corpora that the project may read but not redistribute."""
    path = tiny.ROOT.parent / "shared" / "data"
    if not path.is_dir():
        pytest.skip("the third-party corpora are not beside this checkout")
    return path


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    return tiny.make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def tiny_corpus(tmp_path_factory):
    return tiny.write_corpus(tmp_path_factory.mktemp("corpus") / "tiny.jsonl")
