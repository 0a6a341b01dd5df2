import pytest

from arabic_coref.document import Document
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents


def document_of(*rows):
    return "\n".join(["#begin document (d); part 000", *rows, "#end document"])


def texts(document):
    return [[mention.text for mention in cluster] for cluster in document.clusters]


def test_ontonotes_words_become_arabic_text_with_clitics_joined(samples):
    first, _ = read_documents(samples / "demo_0001.v4_gold_conll")
    assert first.text == "وَقالَ الوَزِيرُ إِنَّهُ ٱِسْتَقالَ .\nهٰذا قَرارُهُ ."
    assert texts(first) == [["الوَزِيرُ", "هُ", "هُ"], ["هٰذا", "قَرارُهُ"]]
    assert [len(sentence) for sentence in first.sentences] == [7, 4]


def test_parts_are_documents_that_keep_genre_tags_trees_and_speakers(samples):
    first, second = read_documents(samples / "demo_0001.v4_gold_conll")
    assert (first.id, second.id) == ("nw/demo/00/demo_0001_0", "nw/demo/00/demo_0001_1")
    minister = first.sentences[0][2]
    assert (first.genre, minister.tag, minister.parse) == ("nw", "DET+NOUN+CASE_DEF_NOM", "(NP*)")
    assert (minister.speaker, second.sentences[0][0].speaker) == (None, "Speaker#1")


def test_ontonotes_is_written_back_under_the_headers_that_the_official_scorer_matches(
    samples, written, parse
):
    documents = list(read_documents(samples / "demo_0001.v4_gold_conll"))
    content = written(documents, "conll")
    assert "#begin document (nw/demo/00/demo_0001); part 001\n" in content
    assert parse(content, "a.conll") == documents


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("pre- and -5 - -- C#", "pre- and -5 - -- C#"),
        ("-LRB- { ` -RRB-", "( { ` )"),
        ("##DEFAULT#### -#DEFAULT#-#-", "# -"),
        ("ب- -2000#DEFAULT#2000#-2000 و- Google", "ب2000 وGoogle"),
    ],
)
def test_only_a_clitics_hyphen_joins(parse, words, text):
    rows = [f"d 0 {i} {word} -" for i, word in enumerate(words.split())]
    assert parse(document_of(*rows), "a.conll")[0].text == text


def test_an_empty_category_is_a_dropped_subject_and_leaves_the_tree_whole(parse):
    content = document_of(
        "d 0 0 * -NONE- (TOP(S(NP*) -", "d 0 1 قال VBD (VP* -", "d 0 2 * -NONE- (NP*)))) (1)"
    )
    (document,) = parse(content, "a.conll")
    assert (document.text, document.clusters[0].spans) == ("قال", [(3, 3)])
    assert [token.parse for token in document.sentences[0]] == ["(TOP(S(VP*)))"]


def test_raw_text_is_cut_at_words_and_at_mentions(written):
    document = Document.from_spans("سلمى قرأته.", [[(0, 4), (9, 9)], [(9, 10)]], id="my file")
    lines = written([document], "conll").splitlines()
    assert lines[0] == "#begin document (my file); part 000"
    assert [line.split() for line in lines[1:-2]] == [
        ["my_file", "0", "0", "سلمى", "-", "(TOP*", "-", "-", "-", "-", "*", "(0)"],
        ["my_file", "0", "1", "قرأت-", "-", "*", "-", "-", "-", "-", "*", "-"],
        ["my_file", "0", "2", "*pro*", "-NONE-", "*", "-", "-", "-", "-", "*", "(0)"],
        ["my_file", "0", "3", "-ه", "-", "*", "-", "-", "-", "-", "*", "(1)"],
        ["my_file", "0", "4", ".", "-", "*)", "-", "-", "-", "-", "*", "-"],
    ]


def test_no_sentence_ends_inside_a_mention(written, parse):
    document = Document.from_spans("ab. cd. ef", [[(0, 6)]])
    assert parse(written([document], "conll"), "a.conll")[0].text == "ab . cd .\nef"


def test_mentions_of_one_cluster_that_cross_are_refused_not_miswritten(written):
    with pytest.raises(InputError, match="document x: two mentions of one cluster cross"):
        written([Document.from_spans("a b c d", [[(0, 5), (2, 7)]], id="x")], "conll")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (document_of("a (1", "b -"), "line 2: .*entity 1 opens and never closes"),
        (document_of("a -", "b 1)"), "line 3: .*entity 1 closes, but none is open"),
        (document_of("d 0 0 word"), "line 2: 'word' is not a run of coreference brackets"),
        (document_of("d 0 0 word (GPE)"), "line 2: .*numbered brackets"),
        (document_of("word"), "line 2: .*at least a word"),
        (document_of("#begin document (e)"), "line 2: .*before the last one's #end"),
        (document_of() + "\na -", "line 3: a token comes after #end"),
        ("#begin document (d)\na -\n", "line 1: .*no #end document"),
    ],
)
def test_a_malformed_file_is_refused_with_its_name_line_and_cause(parse, content, message):
    with pytest.raises(InputError, match=rf"bad\.conll, {message}"):
        parse(content, "bad.conll")


@pytest.mark.parametrize("name", ["GUM_news_nasa.conll", "litbank-158_emma.conll"])
def test_other_projects_files_give_every_word_and_mention(shared_data, name):
    path = shared_data / "formats" / "conll2012" / name
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines() if "\t" in line]
    (document,) = read_documents(path)
    assert document.text.split() == [row[1 if len(row) == 3 else 3] for row in rows]
    assert len(document.mentions) == sum(row[-1].count("(") for row in rows)
