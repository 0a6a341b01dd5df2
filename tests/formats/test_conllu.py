import pytest

from arabic_coref.document import Cluster, Document, Kind, Mention, Token
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents


def row(index, form, misc="_", head="_"):
    return f"{index}\t{form}\t_\t_\t_\t_\t{head}\t_\t_\t{misc}\n"


def test_the_text_is_the_surface_and_an_empty_node_is_a_dropped_subject(samples):
    (document,) = read_documents(samples / "letter.conllu")
    assert (document.id, document.genre) == ("letter", "story")
    assert document.text == "كتبت ليلى للمدير الجديد.\nشكرته"
    assert [c.spans for c in document.clusters] == [[(5, 9), (29, 29)], [(11, 23), (29, 30)]]
    assert [mention.heads for mention in document.clusters[1]] == [((11, 16),), ((29, 30),)]
    assert document.sentences[0][2] == Token(10, 11, "IN", "ADP", 3, "case")
    assert document.sentences[1][0] == Token(25, 29, "VBC", "VERB", -1, "root", speaker="narrator")


def test_a_treebank_keeps_its_trees_when_written(samples, written, parse):
    documents = list(read_documents(samples / "letter.conllu"))
    assert parse(written(documents, "conllu"), "a.conllu") == documents


@pytest.mark.parametrize(
    ("surface", "words", "shares"),
    [
        ("حكومتها", "حكومة ها", "حكومت ها"),
        ("وعليه", "و على هو", "و علي ه"),
        ("مما", "من ما", "م ما"),
        ("au", "à le", "a u"),
    ],
)
def test_a_multiword_tokens_letters_are_shared_among_its_words(parse, surface, words, shares):
    rows = [row(index, word) for index, word in enumerate(words.split(), 1)]
    (document,) = parse(row(f"1-{len(rows)}", surface) + "".join(rows), "a.conllu")
    assert [document.text[t.start : t.end] for t in document.sentences[0]] == shares.split()


def test_raw_text_is_written_with_multiword_tokens_empty_nodes_and_heads(written, parse):
    text = "جاء أحمد وعلي.\tقالا"
    both = Mention(4, 13, "أحمد وعلي", Kind.NAME, ((4, 8), (10, 13)))
    document = Document(text, [Cluster((both, Mention.at(text, 19, 19, 0.875)))], id="d")
    content = written([document], "conllu")
    assert content == "".join(
        [
            "# newdoc id = d\n# global.Entity = eid-etype-head-other\n# newpar\n",
            "# sent_id = d-1\n# text = جاء أحمد وعلي.\n",
            row(1, "جاء"),
            row(2, "أحمد", "Entity=(e1--1-heads:1+3,kind:name"),
            row("3-4", "وعلي", "SpaceAfter=No"),
            row(3, "و"),
            row(4, "علي", "Entity=e1)"),
            row(5, ".", "SpacesAfter=\\t"),
            "\n# sent_id = d-2\n# text = قالا\n",
            row(1, "قالا"),
            "1.1\t_\t_\tPRON\t_\t_\t_\t_\t1:nsubj\tEntity=(e1--1-confidence:0.8750)\n\n",
        ]
    )
    assert parse(content, "a.conllu")[0].clusters == document.clusters


def test_entity_ids_are_unique_in_a_file(written):
    content = written([Document.from_spans("a", [[(0, 1)]])] * 2, "conllu")
    assert (content.count("(e1)"), content.count("(e2)")) == (1, 1)


def test_a_mention_that_cuts_a_token_costs_its_sentence_the_tree(written, parse):
    sentences = [[Token(0, 5, "NN", governor=-1)], [Token(6, 9, "NN", governor=-1)]]
    document = Document.from_spans("كتابه هنا", [[(4, 5)]], sentences=sentences)
    (back,) = parse(written([document], "conllu"), "a.conllu")
    assert back.sentences == [[Token(0, 4, "NN"), Token(4, 5, "NN")], sentences[1]]


def test_the_entity_id_is_where_global_entity_puts_it(parse):
    content = "# global.Entity = entity-GRP-identity\n" + "".join(
        [
            row(1, "a", "Entity=(person-1-Jean-Luc"),
            row(2, "b", "Entity=1)"),
            row(3, "c", "Entity=(person-2)"),
        ]
    )
    assert [c.spans for c in parse(content, "a.conllu")[0].clusters] == [[(0, 3)], [(4, 5)]]


def test_a_discontinuous_mention_runs_from_its_first_part_to_its_last(parse):
    content = row(1, "a", "Entity=(e1[1/2]--2)") + row(2, "b") + row(3, "c", "Entity=(e1[2/2]--2)")
    (mention,) = parse(content, "a.conllu")[0].mentions
    assert (mention.text, mention.heads) == ("a b c", ((4, 5),))


def test_a_newdoc_line_above_every_sentence_does_not_part_a_document(parse):
    content = "\n".join(f"# newdoc id = {name}\n{row(1, 'w')}" for name in "aab")
    assert [(d.id, d.text) for d in parse(content, "a.conllu")] == [("a", "w w"), ("b", "w")]


def test_conllu_is_recognised_under_the_name_conll(parse):
    assert parse("# sent_id = 1\n" + row(1, "word"), "a.conll")[0].text == "word"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("2 b _ _ _ _ _ _ _ _\n", "10 tab-separated columns, not 1"),
        (row(1, "b"), "ID '1' cannot follow word 1"),
        (row("2-3", "bc"), "not all in the sentence"),
        (row(2, "b", head=3), "HEAD '3'"),
        (row(2, "b", "Entity=(e1"), "never closes"),
        (row(2, "b", "Entity=e1)"), "none is open"),
        (row(2, "b", "Entity=(e1--2)"), "not one of its 1 words"),
        (row(2, "b", "Entity=(person-1)"), "global.Entity"),
        (row(2, "b", "Entity=(e1[1/2])"), "lacks its last part"),
    ],
)
def test_a_malformed_file_is_refused_with_its_name_line_and_cause(parse, bad, cause):
    with pytest.raises(InputError, match=rf"bad\.conllu, line 2: .*{cause}"):
        parse(row(1, "a") + bad, "bad.conllu")


def test_ontogum_gives_its_own_sentence_texts_and_every_mention(shared_data):
    folder = shared_data / "ontogum" / "dev"
    for path, document in zip(sorted(folder.iterdir()), read_documents(folder), strict=True):
        lines = path.read_text("utf-8").splitlines()
        texts = [document.text[s[0].start : s[-1].end] for s in document.sentences]
        assert texts == [line[9:] for line in lines if line.startswith("# text = ")]
        opened = sum(line.partition("Entity=")[2].count("(") for line in lines)
        assert len(document.mentions) == opened
