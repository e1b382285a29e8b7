import random
from fractions import Fraction

import pytest

from recipebowl.errors import InputError
from recipebowl.text.english import LANGUAGE
from recipebowl.text.spans import Span
from recipebowl_trainer.__main__ import main
from recipebowl_trainer.tagger.evaluate import score_spans, span_f1
from recipebowl_trainer.tagger.fit import fit
from recipebowl_trainer.tagger.lines import LabelledLine, align
from recipebowl_trainer.tagger.sentences import ANY, Sentence
from recipebowl_trainer.tagger.steps import read_risec, vary
from recipebowl_trainer.tagger.vectors import word_vectors

TAGS = ("B-activity", "B-quantity", "B-ingredient", "I-ingredient", "O", "B-tool")


def planted(count, seed, hidden=()):
    pick = random.Random(seed).choice
    tags = tuple(ANY if tag[2:] in hidden else tag for tag in TAGS)
    return [
        Sentence(
            f"{pick(['fry', 'boil'])} {pick('2345')} {pick(['red', 'wild'])} "
            f"{pick(['figs', 'eels'])} in {pick(['woks', 'pans'])}",
            tags,
            "step",
        )
        for _ in range(count)
    ]


def test_sets_that_each_lack_labels_teach_all_of_them():
    sentences = planted(150, 0, ("activity", "tool")) + planted(150, 1, ("quantity",))
    tagger = fit(LANGUAGE, sentences, {}, epochs=6, batch_tokens=128)
    assert score_spans(tagger, planted(20, 2))["all"] == 1


def test_fitting_needs_sentences():
    with pytest.raises(InputError, match="labelled sentence"):
        fit(LANGUAGE, [], {})


def test_words_used_alike_get_like_vectors():
    vectors = word_vectors(LANGUAGE, [s.text for s in planted(400, 0)], size=6)
    assert vectors["fig"] @ vectors["eel"] > vectors["fig"] @ vectors["fry"] + 0.5


def test_fields_are_aligned_to_tokens():
    text = "1-2 heaped tbsp (9 g) sun-dried yuzu, torn"
    line = LabelledLine(
        "", text, "sun-dried yuzu", tuple(map(Fraction, (1, 2, 9))), "heaped tbsp g"
    )
    short = " ".join(tag[:3] for tag in align(line).tags)
    assert short == "B-q I-q I-q B-c B-u O B-q B-u O B-i I-i I-i I-i O B-c"
    assert align(LabelledLine("", text, "lime", (), "")) is None


def test_span_f1_counts_only_exact_spans():
    fig, wok = Span("fig", "ingredient", 0, 3), Span("a wok", "tool", 4, 9)
    scores = span_f1([([fig, wok], [fig, Span("wok", "tool", 6, 9)])])
    assert scores == {"ingredient": 1, "tool": 0, "all": 0.5}


def test_varied_steps_keep_a_tag_for_each_token(shared_data):
    steps = read_risec(shared_data / "labelled" / "risec" / "risec.tar.xz")["train"]
    lines = [align(LabelledLine("", "9 g yuzu", "yuzu", (Fraction(9),), "g"))]
    varied = vary(steps, lines, 200)
    assert all(len(LANGUAGE.split(step.text)) == len(step.tags) for step in varied)
    assert any("9 g yuzu" in step.text for step in varied)


def test_the_command_names_missing_data(tmp_path, capsys):
    assert main(["tagger", str(tmp_path), "--out", str(tmp_path / "en.tagger")]) == 1
    assert "ingredient-lines is missing" in capsys.readouterr().err
