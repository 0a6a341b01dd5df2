"""Tagged phrases and small treebanks, written on one line."""

from arabic_coref.document import Document, Token
from arabic_coref.syntax.phrase import Example, Phrase, Word
from arabic_coref.text.normalise import bare


def example(line):
    """`the/DET *king/NOUN`, where a star marks a head."""
    items = [item.rsplit("/", 1) for item in line.split()]
    words = tuple(Word(bare(form.lstrip("*")).lower(), tag) for form, tag in items)
    return Example(Phrase(words), tuple(i for i, (form, _) in enumerate(items) if form[0] == "*"))


def tree(line, whole=True):
    """`the/DET/2/det king/NOUN/0/root`, with all of it as a mention unless `whole` is false."""
    text, tokens = "", []
    for item in line.split():
        form, upos, governor, relation = item.split("/")
        start = len(text)
        text += form + " "
        end = len(text) - 1
        tokens.append(Token(start, end, upos=upos, governor=int(governor) - 1, relation=relation))
    clusters = [[(0, len(text) - 1)]] if whole else []
    return Document.from_spans(text, clusters, sentences=[tokens])


def tagged(line):
    """`the/DT/(NP* king/NN/*)`, with all of it as a mention. The parse bits may be left out."""
    text, tokens = "", []
    for item in line.split():
        form, tag, *parse = item.split("/")
        start = len(text)
        text += form + " "
        tokens.append(Token(start, len(text) - 1, tag=tag, parse="".join(parse) or None))
    return Document.from_spans(text, [[(0, len(text) - 1)]], sentences=[tokens])


def write_treebank(path, lines):
    """CoNLL-U, from lines in the form that `tree` takes."""
    with path.open("w", encoding="utf-8") as output:
        for line in lines:
            for number, item in enumerate(line.split(), 1):
                form, upos, governor, relation = item.split("/")
                print(
                    number,
                    form,
                    "_",
                    upos,
                    "_",
                    "_",
                    governor,
                    relation,
                    "_",
                    "_",
                    sep="\t",
                    file=output,
                )
            print(file=output)
    return path


def head_texts(document):
    return [[document.text[start:end] for start, end in m.heads] for m in document.mentions]
