import sys

from recipebowl_tui.__main__ import main
from recipebowl_tui.app import RecipeBowlApp


def test_it_opens_the_default_cookbook_with_the_foods_given(home, monkeypatch):
    seen = []

    async def look(pilot):
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
        seen.extend([pilot.app.rb.cookbook.path, pilot.app.bowl.names("food")])
        pilot.app.exit()

    run = RecipeBowlApp.run
    monkeypatch.setattr(RecipeBowlApp, "run", lambda app: run(app, headless=True, auto_pilot=look))
    assert main(["rice", "2 eggs"]) == 0
    assert seen == [home / "cookbook.db", ["rice", "egg"]]


def test_a_damaged_cookbook_gives_a_message(home, capsys):
    home.mkdir()
    (home / "cookbook.db").write_bytes(b"not a database" * 100)
    assert main([]) == 1
    assert "cookbook.db" in capsys.readouterr().err


def test_a_missing_bundle_gives_a_message(tmp_path, capsys):
    assert main(["--model", str(tmp_path / "gone")]) == 1
    assert "gone" in capsys.readouterr().err


def test_without_textual_it_prints_the_install_line(monkeypatch, capsys):
    monkeypatch.delitem(sys.modules, "recipebowl_tui.app")
    monkeypatch.setitem(sys.modules, "textual.app", None)
    assert main([]) == 1
    assert 'pip install ".[tui]"' in capsys.readouterr().err
