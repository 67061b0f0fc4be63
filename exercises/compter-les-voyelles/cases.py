from string import ascii_lowercase, ascii_uppercase

from grader.cases import hide, rng, section, show, text

CALL = "compter_voyelles(texte)"


def random_text(letters):
    return "".join(rng.choices(letters + "  ,!7", k=rng.randint(10, 40)))


section(text("En minuscules", en="In lower case"), points=2)
show(CALL, texte="ananas")
show(CALL, texte="un stylo bleu")
for texte in ("", "a", "pfff", "oiseau", ascii_lowercase):
    hide(CALL, texte=texte)
for _ in range(3):
    hide(CALL, texte=random_text(ascii_lowercase))

section(
    text("Avec des majuscules", en="With capitals"),
    hint=text("Les six voyelles comptent aussi en majuscule.", en="The six vowels count in upper case too."),
)
show(CALL, texte="Il pleut sur Orly.")
hide(CALL, texte=ascii_uppercase)
for _ in range(3):
    hide(CALL, texte=random_text(ascii_lowercase + ascii_uppercase))
