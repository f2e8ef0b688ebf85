from spades_arena.cli.live_logs import LiveLogs
from tests.positions import E, N


def test_lines_stay_whole_however_the_seats_output_is_cut_up(capsys):
    spade = "♠".encode()
    with LiveLogs() as logs:
        logs.show("a", N, b"ace of " + spade[:1])
        logs.show("b", E, b"one\r\ntwo \xff")
        logs.show("a", N, spade[1:] + b"\n")
    assert capsys.readouterr().err == "[E b] one\n[N a] ace of ♠\n[E b] two \ufffd\n"


def test_the_lines_of_one_seat_on_two_cores_are_not_mixed(capsys):
    with LiveLogs() as logs:
        logs.show("a", N, b"ace of", 1)
        logs.show("a", N, b"two of clubs\n", 2)
        logs.show("a", N, b" spades\n", 1)
    assert capsys.readouterr().err == "[N a] two of clubs\n[N a] ace of spades\n"


def test_a_seat_that_floods_is_silenced_and_the_others_are_not(capsys):
    with LiveLogs() as logs:
        for _ in range(200):
            logs.show("a", N, b"x" * 65536)
        logs.show("b", E, b"still here\n")
    shown = capsys.readouterr().err
    assert len(shown) < 5_000_000
    assert shown.endswith("[N a] (No more of this seat's output is shown.)\n[E b] still here\n")
