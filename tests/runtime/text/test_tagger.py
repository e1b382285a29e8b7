from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.errors import BundleError, InputError
from recipebowl.text.tagger import MAX_TEXT, Tagger

STEP = "Fry 100 g pork in a hot pan"


def labelled(tagger, text):
    return [(span.text, span.label) for span in tagger.tag(text)]


def test_tags_a_step(tagger):
    assert labelled(tagger, STEP) == [
        ("Fry", "activity"),
        ("100", "quantity"),
        ("g", "unit"),
        ("pork", "ingredient"),
        ("hot pan", "tool"),
    ]


def test_tags_a_line_without_being_told(tagger):
    assert labelled(tagger, "3 tbsp capers, roughly chopped") == [
        ("3", "quantity"),
        ("tbsp", "unit"),
        ("capers", "ingredient"),
        ("roughly chopped", "comment"),
    ]


def test_tags_several_sentences_and_lines(tagger):
    text = "Melt the ghee in a wok. Add the okra and fry until crisp.\r\n\nDrain the noodles."
    spans = labelled(tagger, text)
    assert [word for word, label in spans if label == "activity"] == ["Melt", "Add", "fry", "Drain"]
    assert [word for word, label in spans if label == "ingredient"] == ["ghee", "okra", "noodles"]
    assert ("wok", "tool") in spans


def test_an_unseen_word_is_labelled_by_its_place(tagger):
    assert ("zorblat", "ingredient") in labelled(tagger, "Chop the zorblat with a knife.")


@given(st.text(max_size=80))
def test_spans_are_ordered_slices_of_any_text(tagger, text):
    end = 0
    for span in tagger.tag(text):
        assert end <= span.start < span.end
        assert text[span.start : span.end] == span.text
        end = span.end


def test_threads_agree(tagger):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(tagger.tag, [STEP] * 40)) == {tagger.tag(STEP)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["a" * (MAX_TEXT + 1)], "limit"), ([None], "string"), (["egg", "title"], "kind")],
)
def test_refuses_bad_arguments(tagger, arguments, message):
    with pytest.raises(InputError, match=message):
        tagger.tag(*arguments)


def test_a_saved_file_is_small_and_tags_alike(tagger, tmp_path):
    tagger.save(path := tmp_path / "copy.tagger")
    assert path.stat().st_size < 1_500_000
    assert Tagger.load(path).tag(STEP) == tagger.tag(STEP)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: data[:5000], "damaged"),
        (lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:], "checksum"),
        (lambda data: msgpack.packb([1]), "damaged"),
        (lambda data: msgpack.packb({"format": 99}), "another release"),
    ],
)
def test_a_spoiled_file_is_named(tagger, tmp_path, spoil, message):
    tagger.save(path := tmp_path / "copy.tagger")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(BundleError, match=message):
        Tagger.load(path)
