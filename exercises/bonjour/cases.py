from grader.cases import hide, rng, section, show, text

FIRST_NAMES = ["Adam", "Camille", "Hugo", "Jade", "Malo", "Nour", "Rose", "Sacha", "Sofia", "Tom", "Yanis", "Zoé"]

section(
    text("Dire bonjour", en="Saying hello"),
    hint=text("Affichez la variable `prenom`, sans guillemets.", en="Print the variable `prenom`, without quotes."),
)
show("run_program()").stdin("Lina\n")
show("run_program()").stdin("Noah\n")
for first_name in ["Jean-Noël", "Anne Marie", *rng.sample(FIRST_NAMES, 6)]:
    hide("run_program()").stdin(f"{first_name}\n")
