from tune_search import report


def game(winner, loser):
    return {"winner": winner, "loser": loser}


def test_each_game_counts_for_every_parameter_and_ranges_are_kept_apart():
    games = [game({"a": 2, "b": number % 2}, {"a": 1, "b": 1 - number % 2}) for number in range(30)]
    games += [game({"a": 1, "b": number % 2}, {"a": 2, "b": 1 - number % 2}) for number in range(10)]
    assert report([*games, game({"a": 2}, {"a": 3})]) == [
        "a 2 against 1: 30 of 40, +185 Elo (+63 to +307)",
        "a 3 against 2: 0 of 1, -191 Elo (-747 to +365)",
        "b 1 against 0: 20 of 40, +0 Elo (-106 to +106)",
    ]
