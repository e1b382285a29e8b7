"""Korean text, without a model. Every sentence and line here is model-written."""

import unicodedata
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recipebowl.errors import RestrictionError
from recipebowl.foods.check import check
from recipebowl.foods.reader import FoodReader
from recipebowl.foods.restrictions import Restriction
from recipebowl.foods.rules import diets
from recipebowl.foods.table import FoodTable
from recipebowl.lines.parser import LineParser
from recipebowl.recipe import Recipe
from recipebowl.text.language import get_language, language_of, offsets
from recipebowl.text.tagger import Tagger
from recipebowl_artifacts import TAGGERS

KOREAN = get_language("ko")
TABLE = FoodTable.builtin("ko")
READER = FoodReader(TABLE)


@pytest.fixture(scope="module")
def tagger():
    return Tagger.load(TAGGERS / "ko.tagger")


def foods(line):
    return [TABLE.names[need[0]] for need in READER.read(line).needs]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("다진마늘을", "다진|마늘|을"),
        ("사과와 오이는", "사과|와|오이|는"),
        ("끓는 물에", "끓는|물|에"),
        ("100g을", "100|g|을"),
        ("골뱅이 모과", "골뱅이|모과"),
        ("두리안을", "두리안|을"),
        ("올리브 오일로", "올리브 오일|로"),
        ("돼지고기감자조림", "돼지고기|감자|조림"),
        ("양파 반개", "양파|반|개"),
    ],
)
def test_particles_are_tokens_of_their_own(text, tokens):
    assert KOREAN.split(text) == tokens.split("|")


@given(st.text("마늘을파와 다진볶는1/g(,①㎖a\n\u1100\u1161") | st.text())
def test_tokens_are_the_text_in_order(text):
    tokens = KOREAN.split(text)
    assert len(offsets(text, tokens)) == len(tokens)
    assert "".join("".join(tokens).split()) == "".join(text.split())
    assert all(isinstance(KOREAN.key(token), str) for token in tokens)


def test_a_verb_has_one_key():
    assert {KOREAN.key(form) for form in ("다진", "다져서", "다지고", "다집니다")} == {"다지다"}


@pytest.mark.parametrize("line", ["들깻가루 2큰술", "들깨 가루(30g)", "볶은들깨가루 약간"])
def test_spacing_and_decomposed_hangul_make_no_difference(line):
    assert foods(line) == foods(unicodedata.normalize("NFD", line)) == ["들깻가루"]


def test_every_name_reads_as_its_own_food_before_any_particle():
    for food, name in enumerate(TABLE.names):
        assert foods(f"{name} 10g") == [name]
        step = KOREAN.grammar.add_step(name)
        assert [(m.food, m.end) for m in READER.scan(step)] == [(food, len(name))], step


def test_syllables_inside_other_words_are_not_foods():
    assert READER.scan("물기를 빼고 김이 나면 맛이 배도록 가지런히 담아 마무리한다.") == ()
    assert READER.scan("3가지 재료가 2배로 부풀면") == ()


def test_a_misspelling_gets_an_offer():
    assert foods("된쟝") == []
    assert TABLE.near("된쟝")[0] == "된장"


@pytest.mark.parametrize(
    ("old", "name", "new"),
    [
        ("마늘을 넣는다", "대추", "대추를 넣는다"),
        ("대추를 넣는다", "마늘", "마늘을 넣는다"),
        ("마늘이 익으면", "감자", "감자가 익으면"),
        ("감자와 파", "당근", "당근과 파"),
        ("당근은 썬다", "오이", "오이는 썬다"),
        ("식초로 맛을", "간장", "간장으로 맛을"),
        ("간장으로는", "꿀", "꿀로는"),
        ("마늘(2쪽)을", "대추", "대추(2쪽)를"),
        ("마늘 5g을", "대추", "대추 5g을"),
        ("마늘가루", "대추", "대추가루"),
    ],
)
def test_a_new_name_takes_its_own_particle(old, name, new):
    assert KOREAN.grammar.splice(old, 0, 2, name) == new


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("파, 마늘을 넣는다", "파, 마늘, 대추를 넣는다"),
        ("마늘을 넣는다", "마늘과 대추를 넣는다"),
        ("마늘 2개를 넣는다", "마늘 2개와 대추를 넣는다"),
        ("파, 마늘(10g)을 넣는다", "파, 마늘(10g), 대추를 넣는다"),
    ],
)
def test_a_list_grows_before_its_particle(old, new):
    items = [(mention.start, mention.end) for mention in READER.scan(old)]
    assert KOREAN.grammar.extend(old, items, "대추") == new


@pytest.mark.parametrize(
    ("line", "name", "quantity", "unit"),
    [
        ("다진생강 1과1/3작은술", "생강", Fraction(4, 3), "tsp"),
        ("순두부 350g(1봉)", "순두부", 350, "g"),
        ("소고기(사태, 420g)", "소고기", 420, "g"),
        ("두유 180㎖", "두유", 180, "ml"),
        ("콜라비 반개", "콜라비", Fraction(1, 2), "개"),
        ("물 1컵 반", "물", Fraction(3, 2), "cup"),
        ("설탕 2큰술반(30g)", "설탕", Fraction(5, 2), "tbsp"),
        ("두부 한 모 반 정도", "두부", Fraction(3, 2), "모"),
        ("양파 1개 반으로 자른 것", "양파", 1, "개"),
        ("물 한컵반", "물", Fraction(3, 2), "cup"),
        ("두리안 2조각", "두리안", 2, "조각"),
        ("산초 조금", "산초", None, None),
    ],
)
def test_lines_are_parsed(tagger, line, name, quantity, unit):
    parsed = LineParser(tagger, READER).parse(line)
    assert (parsed.name, parsed.quantity, parsed.unit) == (name, quantity, unit)


def test_no_span_holds_a_particle(tagger):
    spans = tagger.tag("냄비에 우엉과 연근을 넣고 국간장으로 조린다.")
    assert [span.text for span in spans] == ["냄비", "우엉", "연근", "넣고", "국간장", "조린다"]


@pytest.mark.parametrize(
    ("line", "avoid", "verdict"),
    [
        ("진간장 2큰술", "밀", "contains"),
        ("진간장 2큰술", "wheat", "contains"),
        ("묵은지 한줌", "새우 알레르기", "contains"),
        ("굴소스 1큰술", "shellfish", "contains"),
        ("소바 80g", "메밀", "contains"),
        ("스팸 1캔", "돼지고기", "contains"),
        ("땅콩 버터 1큰술", "peanuts", "contains"),
        ("땅콩 버터 1큰술", "우유와 달걀", "none found"),
        ("육수 3컵", "생선", "unknown"),
        ("감자전 2장", "밀", "unknown"),
        ("두리안 1개", "우유", "unknown"),
    ],
)
def test_check(line, avoid, verdict):
    assert check(READER, Restriction.of(READER, avoid), [line]).verdict == verdict


def test_check_sees_a_food_that_only_a_step_names():
    recipe = Recipe("무생채", ("무 300g", "식초 1큰술"), ("무를 무친 뒤 잣을 뿌린다.",))
    assert check(READER, Restriction.of(READER, "견과류"), recipe).verdict == "unknown"


def test_each_english_diet_means_the_same():
    english = FoodReader(FoodTable.builtin("en"))
    for diet in diets(english.table):
        if diet in ("grain-free", "halal", "kosher", "jain", "pregnancy", "alpha-gal"):
            with pytest.raises(RestrictionError):  # the Korean table lacks the foods that they name
                Restriction.of(READER, diet=diet)
            continue
        korean = Restriction.of(READER, diet=diet)
        assert korean.facts == Restriction.of(english, diet=diet).facts
        assert Restriction.of(READER, diet=korean.labels) == korean


def test_the_script_shows_the_language():
    assert language_of("무 100g, 물 200ml") == "ko"
    assert language_of("1 cup kimchi (김치), chopped") == language_of("") == "en"
