from grader.authoring import mutants, pycode
from tests.support import make_exercise

ADULT = "def f(age):\n    return age >= 18\n"
FAR = 'show("f(n)", n=5)\nhide("f(n)", n=17)\nhide("f(n)", n=19)\n'
EDGE = 'hide("f(n)", n=18)\n'


def test_removing_a_needed_case_lets_a_mutant_through(engine):
    assert mutants.trial(engine, make_exercise(ADULT, FAR + EDGE)).problems == []
    trial = mutants.trial(engine, make_exercise(ADULT, FAR))
    assert {each.mutant.change[1] for each in trial.survivors} == {"return age > 18", "return age >= 19"}
    assert "-    return age >= 18\n+    return age > 18" in "".join(each.en for each in trial.problems)


def test_a_mutant_that_one_variant_lets_through_is_reported(engine):
    trial = mutants.trial(engine, make_exercise(ADULT, FAR + 'hide("f(n)", n=rng.choice([18, 30]))'))
    assert trial.survivors and all(0 < len(each.variants) < 8 for each in trial.survivors)


def test_a_listed_equivalent_is_excused_and_a_stale_one_is_named(engine):
    listed = "- `return age >= 18` → `return age > 18`: a reason.\n- `return age >= 18` → `pass`: a reason.\n"
    trial = mutants.trial(engine, make_exercise(ADULT, FAR, equivalents_md=listed))
    assert (trial.equivalent, len(trial.survivors), trial.stale) == (1, 1, (("return age >= 18", "pass"),))


def test_a_mutant_changes_one_thing_and_keeps_the_rest_as_written():
    source = "def f(é, b):\n    # Kept.\n    return 'é' * (é - b) + b * b ** 0\n"
    made = mutants.mutants(source)
    assert all(pycode.parsed(each.source) and "# Kept." in each.source for each in made)
    assert {"return 'é' * (é + b) + b * b ** 0", "return 'é' * (é - b) + b * (b * 0)"} <= {e.change[1] for e in made}
