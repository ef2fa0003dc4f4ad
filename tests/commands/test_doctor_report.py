import os

import pytest

SECRETS = ("Zelda", "4711", "7, 7", "7 7", "7713")
READY = "[   12.345678] whackalight[300]: Ready. The first seed is 5."


@pytest.fixture
def settings(tmp_path):
    return tmp_path / "my.toml"


@pytest.fixture
def report(tmp_path, monkeypatch, command, settings):
    """Return the report for these settings, on a system whose journal has these lines."""

    def run(text, *log, status=0):
        settings.write_text(text, "utf-8")
        (tmp_path / "log").write_text("\n".join(log), "utf-8")
        script = f"#!/bin/sh\ncat {tmp_path}/log >&{2 if status else 1}; exit {status}"
        (tmp_path / "journalctl").write_text(script)
        (tmp_path / "journalctl").chmod(0o755)
        return command("doctor", "--report", "--config", settings)[1]

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return run


def test_it_has_the_findings_versions_settings_log_and_time_to_ready(report, settings):
    again = READY.replace("   12.", "  900.")
    text = report("[whack]\nlives = 2 # Zelda's wish", READY, "[ 13.0] a\x1b[2Jb", again)
    for part in ("ok      Settings", "\nwhack-a-light ", "\ngpiozero 2", "\nPython 3", READY):
        assert part in text
    assert f"== Settings in {settings}\nwhack.lives = 2\n" in text
    assert "to ready\n12.3 s" in text
    assert "\x1b" not in text


def test_a_log_that_may_not_be_read_costs_only_itself(report):
    text = report("grid = 3", "No journal files were opened", status=1)
    assert "may need sudo. No journal files were opened" in text
    assert "grid = 3" in text


def test_private_values_are_omitted_wherever_they_stand(report):
    given = (
        'player = "Zelda"\n[arcade]\ncode = [7, 7, 1]\n[[rewards]]\nmessage = "Box 4711"\nscore = 9'
    )
    text = report(given, "[ 1.0] whackalight[3]: Zelda got Box 4711 with (7, 7, 1)")
    assert 'arcade.code = "(omitted)"\nrewards = [{"message": "(omitted)", "score": 9}]' in text
    assert "(omitted) got (omitted) with (omitted)" in text
    assert [secret for secret in SECRETS if secret in text] == []


@pytest.mark.parametrize(
    ("mistake", "kept"),
    [
        ("\nplayer = Zelda: the best\n", "my.toml: a syntax error at line 2."),
        ("player = “Zelda”\n", "a syntax error at line 1."),
        ("[arcade]\ncode = 7 7 1\n", "a syntax error at line 2."),
        ('[[rewards]]\nmessage = "Box 4711', "a syntax error at end of document."),
        ("arcade.code = 7713", "arcade.code = (omitted): must list 3 to 10"),
        ("arcade.code = [7, 7, 13]", "arcade.code = (omitted): must be a whole number"),
        ("player = ['Zelda']", "player = (omitted): must be text"),
        (f"[[rewards]]\nmessage = '4711: must {'x' * 80}'", "message = (omitted): must have 1 to"),
        ("[[rewards]]\nmesage = 'Box 4711'", "Did you mean message?"),
        ("Code = [7, 7, 1]", "Did you mean arcade.code?"),
        ("[whack]\nplayer = 'Zelda'", "Did you mean player?"),
    ],
)
def test_an_error_keeps_no_secret_now_or_in_the_log(report, command, settings, mistake, kept):
    now = report(mistake)
    error = command("run", "--config", settings)[2]
    after_mending = report("", f"[ 1.0] whackalight[3]: {error}")
    for text in (now, after_mending):
        assert kept in text
        assert [each for each in SECRETS if each in text.replace(str(settings), "")] == []
