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


@pytest.fixture(scope="session")
def tiny_archive(tmp_path_factory, tiny_encoder, tiny_corpus):
    """The default architecture with adapters on the tiny encoder, trained until it overfits."""
    folder = tmp_path_factory.mktemp("default")
    config = folder / "tiny.jsonnet"
    config.write_text(f"""
        (import '{tiny.ROOT}/training_config/default.libsonnet')(
          '{tiny_encoder}', {tiny.ENCODER_DIM}, layers=2, adapted_layers=1, dim=64, span_dim=48
        ) {{
          train_data_path: '{tiny_corpus}',
          trainer+: {{
            num_epochs: 60,
            optimizer+: {{ lr: 5e-3 }},
            learning_rate_scheduler+: {{ warmup_steps: 5 }},
            checkpointer: {{ save_completed_epochs: false }},
          }},
        }}""")
    tiny.allennlp("train", config, "-s", folder / "run")
    return folder / "run" / "model.tar.gz"


@pytest.fixture(scope="session")
def resolver():
    """The shipped model, on the real encoder."""
    from arabic_coref import Resolver

    return Resolver.load()
