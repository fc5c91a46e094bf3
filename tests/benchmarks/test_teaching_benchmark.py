from tests.benchmarks import teaching


def test_a_tiny_run_prints_every_figure_and_one_game_proves_nothing(capsys):
    assert teaching.main(["--deals", "1"]) == 1
    printed = capsys.readouterr().out
    assert printed.count("hints from the start on 1 deals") == printed.count("1 reviews of") == 2
    assert "hints from 12 random moves on 1 deals: win 100.0%" in printed
    assert "Missed in german: the better move places more cards" in printed
