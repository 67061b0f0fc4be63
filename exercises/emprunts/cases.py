from grader.cases import hide, rng, section, show, text

FIRST_NAMES = ["Adam", "Célia", "Eliott", "Jade", "Nour", "Sacha", "Théo"]


def members(first_names, books_due):
    """Return statements that add these members. Each has that many books due, and has brought some others back."""
    statements = []
    for member, (first_name, due) in enumerate(zip(first_names, books_due, strict=True), start=10):
        statements.append(f"INSERT INTO adherent VALUES ({member}, '{first_name}', 'Aval');")
        returns = ["NULL"] * due + ["'2025-11-05'"] * rng.randint(1, 2)
        loans = ", ".join(f"({member}, {rng.randint(1, 8)}, {returned})" for returned in returns)
        statements.append(f"INSERT INTO emprunt (adherent_id, livre_id, retour) VALUES {loans};")
    return "\n".join(statements)


section(text("La base donnée", en="The given database"))
show("run_query()")

section(text("D'autres emprunts", en="Other loans"), points=2)
hide("run_query(setup)", setup="UPDATE emprunt SET retour = '2025-12-01';")
for books_due in ([4], [0, 1, 2], [2, 5, 1, 3]):
    hide("run_query(setup)", setup=members(rng.sample(FIRST_NAMES, len(books_due)), books_due))

section(
    text("Des homonymes", en="Namesakes"),
    hint=text("Un prénom ne suffit pas à désigner un adhérent.", en="A first name is not enough to identify a member."),
)
for books_due in ([1, 1], [2, 2]):
    hide("run_query(setup)", setup=members([rng.choice(FIRST_NAMES)] * 2, books_due))
