import sys

from rich import console

from cspmine.render.terminal import printing as terminal


def test_a_classic_windows_console_is_coloured_by_calls_and_not_by_escape_codes(monkeypatch, capsys):
    drawn = []

    def render(segments, _):
        drawn.extend((segment.text, str(segment.style)) for segment in segments)

    stand_in = type(
        "Windows", (), {"LegacyWindowsTerm": staticmethod(id), "legacy_windows_render": staticmethod(render)}
    )
    monkeypatch.setitem(sys.modules, "rich._win32_console", stand_in)
    monkeypatch.setitem(sys.modules, "rich._windows_renderer", stand_in)
    monkeypatch.setattr(console, "WINDOWS", True)
    monkeypatch.setattr(console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(console, "get_fileno", lambda file: 1)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    terminal.print_text("Safe", "bold")
    assert (drawn[0], capsys.readouterr().out) == (("Safe", "bold"), "")
