import io
import os

import pytest

from arabic_coref.document import MAX_CHARACTERS
from arabic_coref.errors import InputError
from arabic_coref.formats import read_documents
from arabic_coref.formats.files import open_output

TEXT = "قالَ الوزير\r\n\r\nإنه سيعود\rغدا\n"


def read(path, content, **options):
    path.write_bytes(content)
    return list(read_documents(path, **options))


def test_a_text_file_loses_only_its_byte_order_mark(tmp_path):
    (document,) = read(tmp_path / "a.txt", TEXT.encode("utf-8-sig"))
    assert (document.id, document.text) == ("a.txt", TEXT)


def test_an_empty_text_file_is_an_empty_document(tmp_path):
    assert [document.text for document in read(tmp_path / "empty", b"")] == [""]


@pytest.mark.parametrize("encoding", ["windows-1256", "utf-16", "utf-16-le", "utf-16-be"])
def test_another_encoding_needs_the_option_and_the_message_says_so(tmp_path, encoding):
    path = tmp_path / "a.txt"
    assert read(path, TEXT.encode(encoding), encoding=encoding)[0].text == TEXT
    with pytest.raises(InputError, match=r"a\.txt, line 1: .*--encoding"):
        list(read_documents(path))


def test_a_stray_nul_is_named(tmp_path):
    with pytest.raises(InputError, match="line 2: .*NUL"):
        read(tmp_path / "a.txt", b"one\ntwo\0")


def test_an_unknown_encoding_is_named(tmp_path):
    with pytest.raises(InputError, match="arabic-9"):
        read(tmp_path / "a.txt", b"a", encoding="arabic-9")


def test_documents_before_an_undecodable_line_are_given(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_bytes(b'{"text": "one"}\n{"text": "\xe4\xd5"}\n')
    documents = read_documents(path)
    assert next(documents).text == "one"
    with pytest.raises(InputError, match="line 2"):
        next(documents)


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.txt", b"%PDF-1.7\n", "PDF"),
        ("a.PDF", b"\n%PDF-1.7\n", "PDF"),
        ("a.docx", b"PK\x03\x04", "Word"),
        ("a", b"\xd0\xcf\x11\xe0\xa1", "Word"),
        ("a.jsonl.gz", b"\x1f\x8b\x08", "gzip"),
    ],
)
def test_files_that_are_not_plain_text_are_refused_by_name(tmp_path, name, content, kind):
    with pytest.raises(InputError, match=kind):
        read(tmp_path / name, content)


def test_a_text_is_refused_only_past_the_limit(tmp_path):
    assert len(read(tmp_path / "a.txt", b"a" * MAX_CHARACTERS)[0].text) == MAX_CHARACTERS
    with pytest.raises(InputError, match="5,000,000 characters"):
        read(tmp_path / "a.txt", b"a" * MAX_CHARACTERS + b"\n")


def test_an_endless_line_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"a" * len(buffer)
            return len(buffer)

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    with pytest.raises(InputError, match="standard input, line 1: .*limit"):
        list(read_documents("-"))


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ('\n{"text": "a b"}\n', "a b"),
        ("#begin document (x); part 0\n0 a -\n1 b -\n#end document\n", "a b"),
        ("1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n", "a"),
        ("\n# a heading\n{a} b", "\n# a heading\n{a} b"),
    ],
)
def test_the_format_of_standard_input_is_told_from_its_first_line(monkeypatch, content, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [document.text for document in read_documents("-")] == [text]


def tree(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def test_a_folder_is_read_in_order_and_what_is_skipped_is_named(tmp_path, caplog):
    files = {"b.txt": "2", "a/z.txt": "1", "c.jsonl": '{"text": "3"}', ".d.txt": "", "e.pdf": ""}
    tree(tmp_path, files)
    documents = [(document.id, document.text) for document in read_documents(tmp_path)]
    assert documents == [("a/z.txt", "1"), ("b.txt", "2"), ("c.jsonl:1", "3")]
    assert "e.pdf" in caplog.text


def test_only_the_gold_copy_of_an_ontonotes_document_is_read(tmp_path):
    names = [
        "v4/a.v4_auto_conll",
        "v4/a.v4_gold_conll",
        "v4/a.v4_gold_skel",
        "v9/a.v9_gold_parse_conll",
        "v9/b.v9_auto_conll",
    ]
    tree(tmp_path, {name: f"{name} -\n" for name in names})
    assert [document.text for document in read_documents(tmp_path)] == [names[1], names[4]]


def test_a_format_picks_the_files_of_a_folder(tmp_path):
    tree(tmp_path, {"LICENSE.txt": "free", "a.conll": "word -\n"})
    assert [document.text for document in read_documents(tmp_path, "conll")] == ["word"]


def test_a_folder_with_nothing_to_read_is_an_error(tmp_path):
    tree(tmp_path, {"scan.pdf": ""})
    with pytest.raises(InputError, match="scan.pdf"):
        list(read_documents(tmp_path))


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), open_output(path) as stream:
        stream.write("half")
        stream.flush()
        raise KeyboardInterrupt
    assert (os.listdir(tmp_path), path.read_text()) == (["out"], "old")


def test_output_goes_through_a_link_and_keeps_the_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    with open_output(link) as stream:
        stream.write("a\r\n")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"a\r\n", 0o600)


def test_an_output_named_like_a_folder_does_not_become_a_file(tmp_path):
    with pytest.raises(IsADirectoryError), open_output(f"{tmp_path}/out/"):
        pass
    assert os.listdir(tmp_path) == []


def test_a_missing_output_folder_is_reported_under_the_name_given(tmp_path):
    path = tmp_path / "nowhere" / "out"
    with pytest.raises(FileNotFoundError) as caught, open_output(path):
        pass
    assert caught.value.filename == str(path)
