"""Train the weights that `text.final_letters` reads, on well-spelled text. As shipped:

python scripts/final_letters.py fixtures/written.jsonl DATA/train.jsonl \\
    corpus/{dailies,features,narratives,newswire,press,readers}.jsonl \\
    corpus/{reports,sections,stories,tales,world}.jsonl
"""

import sys

from sklearn.linear_model import LogisticRegression

from arabic_coref.formats import read_documents
from arabic_coref.syntax.linear import design_matrix
from arabic_coref.text.final_letters import WEIGHTS, describe
from arabic_coref.text.letters import ALEF_MAKSURA, HEH, TEH_MARBUTA, YEH
from arabic_coref.text.normalise import bare

HIDDEN = TEH_MARBUTA + YEH


def main(paths: list[str]) -> None:
    texts = (bare(document.text) for path in paths for document in read_documents(path))
    words = [word for text in texts for word in describe(text, HIDDEN + HEH + ALEF_MAKSURA)]
    names, matrix = design_matrix([features for _, features in words], at_least=1)
    learner = LogisticRegression(C=10, fit_intercept=False, solver="liblinear", random_state=0)
    learner.fit(matrix, [word[0][-1] in HIDDEN for word, _ in words])
    weights = zip(names, learner.coef_[0], strict=True)
    rows = (f"{name}\t{weight:.1f}\n" for name, weight in weights if abs(weight) > 0.1)
    WEIGHTS.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
