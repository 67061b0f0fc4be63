from grader.cases import ask_tests, hide, rng, section, show, text

ask_tests(
    "tests",
    against=["wrong.at-19", "wrong.at-20", "wrong.at-49", "wrong.at-50", "wrong.free-at-50-only"],
    points=3,
)

section(
    text("La fonction corrigée", en="The corrected function"),
    points=2,
    hint=text("Essayez chaque montant écrit dans le tableau.", en="Try each amount that is written in the table."),
)
show("frais_de_port(10)")
show("frais_de_port(35)")
for amount in (1, 19, 20, 49, 50, 51):
    hide("frais_de_port(montant)", montant=amount)
for lowest, highest in [(2, 18), (21, 48), (52, 500)]:
    for amount in rng.sample(range(lowest, highest + 1), 2):
        hide("frais_de_port(montant)", montant=amount)
