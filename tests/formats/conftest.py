import io
from pathlib import Path

import pytest

from arabic_coref.formats import read_documents, write_documents


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "fixtures" / "formats"


@pytest.fixture(scope="session")
def parse(tmp_path_factory):
    """Reads the documents of a string as a file of the given name."""
    folder = tmp_path_factory.mktemp("formats")

    def parse(content, name, format=None):
        (folder / name).write_bytes(content.encode())
        return list(read_documents(folder / name, format))

    return parse


@pytest.fixture(scope="session")
def written():
    def written(documents, format):
        stream = io.StringIO()
        write_documents(documents, stream, format)
        return stream.getvalue()

    return written
