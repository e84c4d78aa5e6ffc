"""`rollwise practice`."""


def test_past_mistakes_come_back_with_their_cost_and_a_score(run):
    assert "no saved game" in run("practice --mistakes", code=1)
    run(
        "play yacht -p Ann --real-dice --categories ones,sixes,yacht",
        "66666",
        "s 1",
        "66666",
        "s 2",
    )
    assert "is called 'Cy'" in run("practice -p Cy", code=2)
    output = run("practice --mistakes", "keep 7", "yacht", "", "reroll all", "")
    assert "Ann went wrong here." in output
    assert "Best: score yacht for 50." in output
    assert "On average the best move gains" in output
    assert "★ 1 of 2 right, and" in output


def test_a_seed_repeats_the_puzzles(run):
    command = "practice yahtzee --categories ones,sixes,chance,yahtzee --seed 1 -n 1"
    answers = ["skip", "rules", "help", "s chance", "s 1", "s 2", "s 3", "s 4"]
    assert "of 1 right" in run(command, *answers)
    assert run(command, *answers) == run(command, *answers)
