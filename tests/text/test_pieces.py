import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from arabic_coref.text.pieces import PieceCutter, accept_bare_spelling

PIECES = ["<s>", "</s>", "<unk>", "▁", "▁أن", "▁ان", "▁سأل", "▁كان", "▁كأن", "ها", "."]
SCORES = [0, 0, 0, -4, -5, -6, -8, -5, -9, -5, -3]


@pytest.fixture(scope="module")
def tokenizer_json():
    tokenizer = Tokenizer(models.Unigram(list(zip(PIECES, map(float, SCORES), strict=True)), 2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 1)]
    )
    return tokenizer.to_str()


def test_bare_words_get_the_pieces_of_their_likeliest_spelling(tokenizer_json):
    cutter = PieceCutter(accept_bare_spelling(tokenizer_json), 512)
    [window] = cutter.cut(["ان", "سال", "كان"], [False] * 3, [0] * 3).windows
    assert [PIECES[piece] for piece in window[1:-1]] == ["▁أن", "▁سأل", "▁كان"]


def test_units_that_share_a_piece_both_point_to_it(tokenizer_json):
    pieces = PieceCutter(tokenizer_json, 512).cut(["ك", "انها"], [False, True], [0, 0])
    assert pieces.windows == [[0, 7, 9, 1]]
    assert (pieces.first.tolist(), pieces.last.tolist()) == ([1, 1], [1, 2])


def test_windows_end_with_a_sentence_and_positions_count_their_special_pieces(tokenizer_json):
    pieces = PieceCutter(tokenizer_json, 6).cut(["كان"] * 6, [False] * 6, [0, 0, 1, 1, 1, 1])
    assert pieces.windows == [[0, 7, 7, 1], [0, 7, 7, 7, 7, 1]]
    assert pieces.first.tolist() == [1, 2, 5, 6, 7, 8]


def test_a_sentence_longer_than_a_window_is_cut_evenly(tokenizer_json):
    pieces = PieceCutter(tokenizer_json, 6).cut(["كان"] * 9, [False] * 9, [0] * 9)
    assert [len(window) for window in pieces.windows] == [5, 5, 5]


def test_a_unit_without_a_piece_still_points_into_a_window(tokenizer_json):
    pieces = PieceCutter(tokenizer_json, 6).cut([""], [True], [0])
    assert pieces.windows == [[0, 1]]
    assert pieces.first.tolist() == pieces.last.tolist() == [1]
