from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of corpora that the project may read but not redistribute."""
    path = ROOT.parent / "shared" / "data"
    if not path.is_dir():
        pytest.skip("the third-party corpora are not beside this checkout")
    return path
