"""What a script or a shell relies on: batches, errors as JSON, the help and completion."""

import io
import json
import os
import re
import subprocess
import sys

import pytest

from recipebowl import to_json
from recipebowl.cli import main

RB = [sys.executable, "-c", "import sys; from recipebowl.cli import main; sys.exit(main())"]


def batch(monkeypatch, capsys, lines, *options):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    code = main(["suggest", "--batch", *options])
    return code, capsys.readouterr().out.splitlines()


def test_a_batch_answers_each_line_before_the_next_is_written():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*RB, "suggest", "--batch"], **pipes) as process:
        for food in ("rice", "tofu"):
            process.stdin.write(b'["%b"]\n' % food.encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["foods"] == [food]
    assert process.returncode == 0


def test_a_lines_options_add_to_the_commands_restrictions(rb, monkeypatch, capsys):
    lines = [
        {"foods": "rice", "avoid": "eggs", "k": 2},
        {"foods": ["rice"], "avoid": [], "pantry": ["peas", "eggs"]},
        ["rice"],
    ]
    expected = [
        rb.recommend("rice", avoid=["sesame", "eggs"], k=2),
        rb.for_cook(pantry=["peas", "eggs"]).recommend("rice", avoid="sesame"),
        rb.recommend("rice", avoid="sesame"),
    ]
    assert batch(monkeypatch, capsys, lines, "--avoid", "sesame") == (0, [*map(to_json, expected)])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["rice", "no peanutz"], "peanutz"),
        ({"foods": "rice", "aviod": "eggs"}, "'aviod' is not an option"),
        ({"foods": "rice", "k": 0}, "`k`"),
        ({"foods": "rice", "avoid": 3}, "`avoid`"),
        ({"avoid": "eggs"}, "list of foods"),
        ('{"foods": "rice", "avoid": "eggs", "avoid": "soy"}', "twice"),
        ("x" * (2 << 20), "at most"),
    ],
    ids=range(7),
)
def test_a_bad_line_fails_alone(line, cause, monkeypatch, capsys):
    code, answers = batch(monkeypatch, capsys, [["tofu"], "", line, ["eggs"]])
    first, bad, last = map(json.loads, answers)
    assert (code, first["foods"], last["foods"]) == (1, ["tofu"], ["egg"])
    assert bad["error"].startswith("Line 3: ") and cause in bad["error"]


def test_an_error_is_json_under_json(capsys):
    assert main(["check", "rice", "--avoid", "peanutz", "--json"]) == 1
    printed = capsys.readouterr()
    error = json.loads(printed.out)
    assert (error["kind"], error["text"]) == ("RestrictionError", "peanutz")
    assert error["error"] in printed.err


@pytest.mark.parametrize("words", ["scale", "pantry add", "suggest rice -k x", "sugest rice"])
def test_so_is_a_mistake_in_the_command_line(words, capsys):
    with pytest.raises(SystemExit, match="2"):
        main([*words.split(), "--json"])
    assert json.loads(capsys.readouterr().out)["kind"] == "InputError"


def completions(line, tmp_path):
    asked = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line))}
    asked |= {"_ARGCOMPLETE_STDOUT_FILENAME": str(tmp_path / "out"), "_ARGCOMPLETE_IFS": "\n"}
    subprocess.run(RB, env=os.environ | asked, check=True)
    return [word.strip() for word in (tmp_path / "out").read_text().splitlines()]


def test_the_help_lists_every_command_once_under_a_job(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    listed = re.findall(r"(?m)^  (\w[\w-]*)  +\w", capsys.readouterr().out)
    assert sorted(listed) == sorted(completions("rb ", tmp_path))


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("rb sug", "suggest"),
        ("rb suggest rice zucc", "zucchini"),
        ("rb check rice --avoid pea", "peanuts"),
        ("rb plan --die", "--diet"),
    ],
)
def test_tab_completes(line, word, tmp_path):
    assert word in completions(line, tmp_path)


def test_the_shell_gets_a_script(capsys):
    assert main(["completion", "bash"]) == 0
    assert re.search(r"complete .* rb\n", capsys.readouterr().out)
