from grader.cases import hide, rng, section, show, text


def dimensions():
    width, height = rng.sample(range(3, 40), 2)
    return {"largeur": width, "hauteur": height}


CREATE = "r = Rectangle(largeur, hauteur)\n"

section(text("Le constructeur", en="The constructor"))
show(CREATE + "(r.largeur, r.hauteur)", largeur=5, hauteur=3)
for _ in range(2):
    hide(CREATE + "(r.largeur, r.hauteur)", **dimensions())

section(text("L'aire et le périmètre", en="Area and perimeter"), points=2)
show(CREATE + "(r.aire(), r.perimetre())", largeur=5, hauteur=3)
hide(CREATE + "(r.aire(), r.perimetre())", largeur=1, hauteur=1)
for _ in range(3):
    hide(CREATE + "(r.aire(), r.perimetre())", **dimensions())

section(text("Agrandir", en="Enlarging"), points=2)
show(CREATE + "r.agrandir(2)\n(r.largeur, r.hauteur, r.aire())", largeur=5, hauteur=3)
hide(CREATE + "r.agrandir(1)\n(r.largeur, r.hauteur)", **dimensions())
hide(CREATE + "autre = Rectangle(2, 7)\nr.agrandir(3)\n(r.aire(), autre.aire())", **dimensions())
for _ in range(3):
    twice = "r.agrandir(facteur)\nr.agrandir(3)\n(r.largeur, r.hauteur, r.aire(), r.perimetre())"
    hide(CREATE + twice, facteur=rng.randint(2, 9), **dimensions())
