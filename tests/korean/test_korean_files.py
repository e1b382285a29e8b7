"""The two Korean data sets' layouts. The recipes here are model-written."""

import json

from recipebowl.formats import Skipped, read_recipes


def write(path, rows):
    path.write_text(json.dumps(rows, ensure_ascii=False), encoding="utf-8")
    return path


def test_cookrcp01_lines_are_mended(tmp_path):
    record = {
        "recipe_id": "7",
        "name": "톳 무침",
        "category": "반찬",
        "cooking_method": "기타",
        "serving_size": 1,
        "hash_tag": "",
        "ingredients": [
            *("톳무침", "재료 톳(마른 것", "12g)", "두부 45g 당근 9g<br>"),
            *("- 양념 : 된장 7g", "굴소스 약간", "새우: 11g", "[고명]잣 2알"),
        ],
        "instructions": ["1. 톳을 불린다.a", "2. 모두 무친다."],
    }
    (recipe,) = read_recipes([write(tmp_path / "any.json", [record])])
    assert recipe.ingredients == (
        *("톳무침:", "재료:", "톳(마른 것, 12g)", "두부 45g", "당근 9g"),
        *("양념:", "된장 7g", "굴소스 약간", "새우: 11g", "고명:", "잣 2알"),
    )
    assert recipe.steps == ("톳을 불린다.", "모두 무친다.")
    assert (recipe.id, recipe.tags, recipe.servings) == ("cookrcp01:7", ("반찬", "기타"), None)


STEPS = [
    {"recipe_code": 5, "order_num": 2, "detail": "들기름에 볶는다."},
    {"recipe_code": 5, "order_num": 1, "detail": "톳을 데친다."},
]


def test_okdab_files_are_joined(tmp_path):
    write(tmp_path / "a.json", STEPS)
    head = {"recipe_code": 5, "recipe": "톳볶음", "class": "볶음", "serving": "3인분"}
    write(tmp_path / "b.json", [head])
    rows = [(5, "톳", "90g"), (6, "마", "1개"), (5, "들기름", float("nan"))]
    write(tmp_path / "c.json", [{"recipe_code": c, "name": n, "amount": a} for c, n, a in rows])
    first, second = read_recipes([tmp_path])
    assert (first.id, first.title, first.tags, first.servings) == (
        "okdab:5",
        "톳볶음",
        ("볶음",),
        3,
    )
    assert first.ingredients == ("톳 90g", "들기름")
    assert first.steps == ("톳을 데친다.", "들기름에 볶는다.")
    assert second.ingredients == ("마 1개",)
    assert list(read_recipes(sorted(tmp_path.glob("*.json"), reverse=True))) == [first, second]


def test_okdab_steps_alone_say_what_is_missing(tmp_path):
    (skipped,) = read_recipes([write(tmp_path / "steps.json", STEPS)])
    assert isinstance(skipped, Skipped)
    assert "all three files" in skipped.reason
