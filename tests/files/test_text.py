import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glaive_gcs.errors import GlaiveError
from glaive_gcs.files.text import decode, peek

TEXT = '{\r\n"Gómez": "11†",\n"Spieß": 1}'


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["unmarked", "marked"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_and_written_back_as_it_was(encoding, mark):
    data = (mark + TEXT).encode(encoding)
    file = decode(data)
    assert file.text == peek(data, 1000) == TEXT
    assert file.encode(TEXT) == data


@pytest.mark.parametrize("text", [TEXT, "ein „Spieß“", "“CAFÉ”", "José"])
def test_windows_1252_is_read_even_where_it_resembles_utf8(text):
    assert decode(text.encode("cp1252")).text == text


@pytest.mark.parametrize("sound", ["11†", "Gómez", "Меч", "刀"])
def test_one_bad_byte_does_not_turn_utf8_into_windows_1252(sound):
    with pytest.raises(GlaiveError, match="line 2: a character here is damaged"):
        decode(sound.encode() + b'\n"Jos\xe9" again')


def test_a_marked_file_is_never_guessed_at():
    with pytest.raises(GlaiveError, match="damaged"):
        decode(codecs.BOM_UTF8 + b"Jos\xe9 again")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_in_mid_character_says_so(encoding):
    with pytest.raises(GlaiveError, match="line 2: the file is cut off"):
        decode("11†\n12†".encode(encoding)[:-1])


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"a\0"]), st.binary(max_size=20))
def test_whatever_is_read_encodes_to_the_same_bytes(start, rest):
    try:
        file = decode(start + rest)
    except GlaiveError:
        return
    assert file.encode(file.text) == start + rest
