import io
import json
from dataclasses import asdict

from recipebowl.cli import main


def test_suggest_prints_the_python_result_as_json(rb, capsys):
    assert (
        main(["suggest", "tofu", "--tag", "chinese", "--avoid", "sesame", "-k", "3", "--json"]) == 0
    )
    expected = asdict(rb.recommend(["tofu"], tags=["chinese"], avoid=["sesame"], k=3))
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(expected))


def test_suggest_reports_typos_and_prints_no_escape_characters(capsys):
    assert main(["suggest", "rice", "brocoli", "\x1b[31m"]) == 0
    printed = capsys.readouterr().out
    assert "Did you mean broccoli" in printed
    assert "Recipes to cook" in printed
    assert "\x1b" not in printed


def test_suggest_joins_a_name_typed_without_quotes(capsys):
    assert main(["suggest", "red", "onion", "rice", "--json"]) == 0
    assert sorted(json.loads(capsys.readouterr().out)["foods"]) == ["red onion", "rice"]


def test_errors_are_messages_with_a_failing_exit_code(tmp_path, capsys):
    for arguments, cause in (
        (["brocoli"], "broccoli"),
        ([], "empty"),
        (["rice", "--avoid", "penuts"], "peanuts"),
        (["rice", "--model", str(tmp_path)], "not a bundle"),
    ):
        assert main(["suggest", *arguments]) == 1
        assert cause in capsys.readouterr().err


def test_check_exits_by_verdict(capsys):
    codes = [main(["check", line, "--avoid", "sesame"]) for line in ("rice", "tahini", "zorble")]
    assert codes == [0, 3, 4]
    assert "tahini contains sesame" in capsys.readouterr().out


def test_parse_and_tag(capsys):
    assert main(["parse", "2 1/2 cups stock", "--json"]) == 0
    parsed = json.loads(capsys.readouterr().out)
    assert (parsed["quantity"], parsed["unit"], parsed["name"]) == ("5/2", "cup", "stock")
    assert main(["tag", "Fry 100 g pork in a hot pan"]) == 0
    assert "activity   Fry" in capsys.readouterr().out


def test_a_batch_answers_every_line_in_order(monkeypatch, capsys):
    lines = b'\xef\xbb\xbf["rice"]\r\n\r\n{oops\n[3]\n["tofu"]\n'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    assert main(["suggest", "--batch"]) == 1
    rice, broken, number, tofu = map(json.loads, capsys.readouterr().out.splitlines())
    assert (rice["foods"], tofu["foods"]) == (["rice"], ["tofu"])
    assert broken["error"].startswith("Line 3")
    assert "takes text" in number["error"]
