"""Fit an exported model's link confidences to held-out labelled text, in place.

python scripts/calibrate.py MODEL_FOLDER DATA/dev.jsonl
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from arabic_coref import Resolver
from arabic_coref.formats import read_documents
from arabic_coref.runtime.stored import Manifest
from arabic_coref.scoring.mistakes import Comparison


def set_decoding(folder: Path, **settings: float) -> None:
    """Both runtimes have their own copy."""
    manifest = Manifest.read(folder)
    decoding = {**manifest.decoding, **settings}
    replace(manifest, decoding=decoding).write(folder)
    config = json.loads((folder / "config.json").read_bytes())
    config["model"]["decoding"] = decoding
    (folder / "config.json").write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def main(model: str, data: str) -> None:
    set_decoding(Path(model), confidence_scale=1.0, confidence_shift=0.0)
    keys = list(read_documents(data))
    confidences, right = [], []
    for key, response in zip(keys, Resolver.load(model).pipe(keys), strict=True):
        verdicts = Comparison(key, response).links()
        for mention in response.mentions:
            if mention.confidence is not None and mention.span in verdicts:
                confidences.append(mention.confidence)
                right.append(verdicts[mention.span])
    fit = LogisticRegression(C=1e6).fit(logit(np.array(confidences))[:, None], right)
    scale, shift = round(fit.coef_.item(), 3), round(fit.intercept_.item(), 3)
    set_decoding(Path(model), confidence_scale=scale, confidence_shift=shift)
    print(f"{len(right)} links: confidence_scale {scale}, confidence_shift {shift}")


if __name__ == "__main__":
    main(*sys.argv[1:])
