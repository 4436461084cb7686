import json

import pytest


def test_json_has_the_documented_keys(feint):
    found = json.loads(feint("odds", "--ruleset", "rps", "--modifiers", "4", "3", "--json"))
    random = [found["random"][key] for key in ("win", "draw", "loss", "rounds")]
    assert random == pytest.approx([0.6856, 0.0982, 0.2162, 2.508], abs=0.0005)
    assert found["best"]["score"] == pytest.approx(0.7274, abs=0.001)
    assert sum(found["best"]["scripts"][1].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("ruleset", "modifier", "item", "chances", "score"),
    [
        ("rps", "4", "sabre +5", [0.1164, 0.0613, 0.8224], 0.1447),
        ("contested", "3", "+4 sabre", [0.5021, 0.1320, 0.3659], 0.5975),
    ],
)
def test_gear_agrees_with_an_independent_solver(feint, ruleset, modifier, item, chances, score):
    asked = "odds", "--ruleset", ruleset, "--modifiers", "4", modifier, "--gear", "none", item
    found = json.loads(feint(*asked, "--json"))
    random = [found["random"][key] for key in ("win", "draw", "loss")]
    assert random == pytest.approx(chances, abs=0.00005)
    assert found["best"]["score"] == pytest.approx(score, abs=0.0003)
    assert found["caveats"] == []
    assert f"+4 (strikes: 4) against +{modifier} with sabre +" in feint(*asked)


def test_negative_modifiers_strikes_options_and_a_chart(feint, tmp_path):
    said = feint(
        *["odds", "--modifiers", "-1", "-9", "--strikes", "3", "2"],
        *["--options", "sudden death", "--chart", "odds.png"],
    )
    assert said.startswith(
        "minimal-recovery (sudden death): -1 (strikes: 3) against -9 (strikes: 2)"
    )
    assert "This is lopsided" in said
    assert (tmp_path / "odds.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_serves_wherever_a_name_does(feint, tmp_path):
    (tmp_path / "house.toml").write_text('name = "house"\nbased_on = "rps"')
    house, rps = json.loads(feint("balance", "house.toml", "rps", "--modifier", "2", "--json"))
    assert house == rps | {"ruleset": "house"}
    assert feint("balance", "house.toml", "--modifier", "2").startswith("+2 against +2")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--modifiers 1 100", "from -99 to 99"),
        ("--modifiers 1 x", "number in digits"),
        ("--modifiers 1 1 --strikes 0 1", "Strikes must be from 1"),
        ("--modifiers 1 1 --ruleset chess", "Choose from minimal-recovery"),
        ("--modifiers 1 1 --ruleset gone.toml", "Cannot read gone.toml"),
        ("--modifiers 1 1 --ruleset bad.toml", "bad.toml: [attack] feint: “smash”"),
        ("--modifiers 1 1 --gear none a,b,c,d,e,f,g", "6 pieces of gear at most"),
        ("--modifiers 1 1 --options fast", "no option “fast”"),
        ("--modifiers 1 1 --chart bad.toml", "must end in .png"),
        ("--modifiers 1 1 --chart gone/odds.png", "Cannot write"),
    ],
)
def test_bad_input_gets_one_sentence(feint, tmp_path, arguments, said):
    (tmp_path / "bad.toml").write_text('name = "x"\nattack.feint = "auto: smash"')
    error = feint("odds", *arguments.split())
    assert error.startswith("feint: ")
    assert said in error


def test_pools_take_a_base_and_successes_and_need_no_strikes(feint):
    said = feint(
        *["odds", "--ruleset", "pools", "--modifiers", "2, base 1", "2"],
        *["--gear", "axe +1s attack", "none"],
    )
    assert "2, base 1 with axe +1s attack (disposition: about 2) against 2 (disp" in said
    assert "Best play is for a middling roll, 2 against 3" in said
