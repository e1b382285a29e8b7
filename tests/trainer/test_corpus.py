import numpy as np
import pytest

from recipebowl import Recipe
from recipebowl.errors import FormatError, InputError
from recipebowl.formats import read_recipes
from recipebowl_trainer.corpus import prepare
from recipebowl_trainer.food_vectors import graph_vectors, read_word2vec
from recipebowl_trainer.tasks import Task, metrics, paper_task, ranks


@pytest.fixture(scope="module")
def recipes(planted):
    return list(read_recipes([planted]))


@pytest.fixture(scope="module")
def corpus(recipes):
    return prepare(lambda: recipes, "en")


def food_sets(corpus):
    return {frozenset(corpus.vocabulary.foods[f] for f in row if f >= 0) for row in corpus.foods}


def test_the_split_is_80_10_10_with_no_set_of_foods_in_two_parts(corpus):
    parts = [food_sets(part) for part in vars(corpus.split(0)).values()]
    assert sum(map(len, parts)) == len(set().union(*parts)) == len(corpus)
    assert len(parts[1]) == len(parts[2]) == len(corpus) // 10


def test_the_split_depends_on_the_seed_and_not_on_the_order_of_recipes(corpus, recipes):
    backwards = prepare(lambda: recipes[::-1], "en")
    assert food_sets(backwards.split(0).test) == food_sets(corpus.split(0).test)
    assert food_sets(corpus.split(1).test) != food_sets(corpus.split(0).test)


def test_structural_tags_are_never_learned(corpus):
    used = {corpus.vocabulary.tags[tag] for tag in np.unique(corpus.tags) if tag >= 0}
    assert {"italian", "dessert"} <= used
    assert not any("time" in tag for tag in used)


def test_too_few_recipes_is_an_error_with_both_counts():
    with pytest.raises(InputError, match="1 of the 20"):
        prepare(lambda: [Recipe("Rice", ("rice", "egg"))] * 20, "en")


def test_the_papers_target_is_the_rarest_food(corpus):
    task = paper_task(corpus, corpus, tags=False)
    for recipe, bowl, hidden in zip(corpus.foods, task.bowls, task.hidden, strict=True):
        assert {*bowl[bowl >= 0], hidden} == set(recipe[recipe >= 0])
        assert corpus.counts[hidden] <= corpus.counts[bowl[bowl >= 0]].min()


def test_ranks_skip_the_bowl_and_share_ties():
    scores = np.array([[9, 5, 7, 1], [2, 2, 2, 2], [np.nan] * 4], np.float32)
    task = Task(np.array([[0], [0], [0]]), np.full((3, 1), -1), np.array([1, 1, 1]))
    found = ranks(lambda bowls, tags: scores, task)
    assert found.tolist() == [2, 2, 3]
    assert metrics(found[:2]) == {"MRR": 0.5, "Recall@1": 0, "Recall@5": 1, "Recall@10": 1}


def test_graph_vectors_put_foods_of_one_kitchen_together(corpus):
    vectors = graph_vectors(corpus, 4)
    nori, miso, basil = (
        vectors[corpus.vocabulary.foods.index(n)] for n in ("nori", "miso", "basil")
    )
    assert nori @ miso > nori @ basil + 0.3


def test_word2vec_files_are_matched_to_foods_by_any_name(corpus, tmp_path):
    text, binary = tmp_path / "v.txt", tmp_path / "v.bin"
    text.write_text("2 2\r\nSpring_Onions 3 4\r\nthe 1 1\r\n")
    binary.write_bytes(b"1 2\nscallion " + np.array([3, 4], "<f4").tobytes() + b"\n")
    for path in (text, binary):
        vectors = read_word2vec(path, corpus.vocabulary, 3)
        assert vectors[corpus.vocabulary.foods.index("green onion")].tolist() == pytest.approx(
            [0.6, 0.8, 0]
        )
        assert vectors.any(1).sum() == 1
    text.write_text("2 2\nrice 1\n")
    with pytest.raises(FormatError, match="word2vec"):
        read_word2vec(text, corpus.vocabulary, 3)
