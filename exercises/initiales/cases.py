from grader.cases import hide, rng, section, show, text

CALL = "initiales(nom)"
WORDS = ["anne", "Marie", "de", "LUC", "éloi", "Nour", "yanis", "Zoé", "o"]


def random_name(separators):
    first, *others = rng.sample(WORDS, rng.randint(3, 5))
    return first + "".join(rng.choice(separators) + word for word in others)


section(text("Une espace entre les mots", en="One space between words"), points=2)
show(CALL, nom="Ada Lovelace")
for nom in ("Molière", "x", "alan turing", "GRACE HOPPER", random_name([" "]), random_name([" "])):
    hide(CALL, nom=nom)

section(text("Des traits d'union", en="Hyphens"))
show(CALL, nom="joseph-marie jacquard")
for nom in ("a-b-c", random_name([" ", "-"]), random_name([" ", "-"])):
    hide(CALL, nom=nom)

section(
    text("Des séparateurs en trop", en="Extra separators"),
    hint=text(
        "Un séparateur n'est jamais une initiale, et le nom peut être vide.",
        en="A separator is never an initial, and the name may be empty.",
    ),
)
show(CALL, nom=" Blaise  Pascal ")
for nom in ("", "  ", "-", "-ada-", random_name(["  ", " - "]), random_name(["--", "- "])):
    hide(CALL, nom=nom)
