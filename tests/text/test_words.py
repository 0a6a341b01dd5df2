from camel_tools.tokenizers.word import simple_word_tokenize
from hypothesis import given, settings
from hypothesis import strategies as st

from arabic_coref.text.words import find_words


@settings(max_examples=300)
@given(st.text(' ءبغفيaZ09.,:;!?()"«»/%،؛؟-_$“', max_size=12))
def test_words_are_parted_as_camel_tools_parts_them(text):
    assert [text[start:end] for start, end in find_words(text)] == simple_word_tokenize(text)
