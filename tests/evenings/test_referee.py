from tests.evenings.referee import Seat, outcome

# The simulated evenings use no house rule and no choice that needs the phone.
PLAIN_KEYS = {"why", "rules", "party", "hands", "expect"}


def test_the_referee_agrees_with_the_worked_cases(rule_cases):
    judged = 0
    for case in rule_cases:
        beyond = case["rules"] == "d20" or any("throwbacks" in sheet for sheet in case["party"])
        if beyond or case.keys() != PLAIN_KEYS or "order" not in case["expect"]:
            continue
        seats = [Seat(case["rules"], sheet) for sheet in case["party"]]
        for seat in seats:
            for card in case["hands"].get(seat.name, ()):
                seat.take(card)
        expected = case["expect"]
        keys = ("order", "anytime", "cards")
        wanted = {key: expected[key] for key in keys} if expected["complete"] else None
        assert outcome(seats) == wanted, case["why"]
        judged += 1
    assert judged > 25
