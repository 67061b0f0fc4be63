from grader.cases import hide, rng, section, show, text

DIGITS = "0123456789ABCDEF"

section(text("Un octet", en="One byte"))
show("valeur_octet(paire)", paire="A3")
for paire in ("00", "10", "FF"):
    hide("valeur_octet(paire)", paire=paire)
digits = rng.sample(DIGITS, 16)  # Every digit is tried, in every variant.
for left, right in zip(digits[:8], digits[8:], strict=True):
    hide("valeur_octet(paire)", paire=left + right)

section(text("Une couleur", en="A colour"))
for couleur in ("#FF8000", "#1E90C4"):
    show("composantes(couleur)", couleur=couleur)
for couleur in ("#000000", "#FFFFFF", "#010203"):
    hide("composantes(couleur)", couleur=couleur)
for _ in range(3):
    hide("composantes(couleur)", couleur="#" + "".join(rng.sample(DIGITS, 6)))
