from string import ascii_uppercase

from grader.cases import hide, rng, section, show, text

ENCRYPT = "chiffrer(message, cle)"
DECRYPT = "dechiffrer(message, cle)"


def random_word():
    return "".join(rng.choices(ascii_uppercase, k=rng.randint(4, 9)))


section(
    text("Chiffrer des majuscules", en="Encrypting capitals"),
    points=2,
    hint=text("La clé peut être négative, ou dépasser 26.", en="The key may be negative, or exceed 26."),
)
show(ENCRYPT, message="PYTHON", cle=3)
hide(ENCRYPT, message="", cle=5)
for cle in (0, 1, 26, -1):
    hide(ENCRYPT, message=ascii_uppercase, cle=cle)
for cle in (rng.randint(2, 25), rng.randint(53, 77), rng.randint(-51, -27)):
    hide(ENCRYPT, message=random_word(), cle=cle)

section(
    text("Recopier les autres caractères", en="Copying the other characters"),
    hint=text("Une minuscule ou un « É » ne change pas.", en="A lower-case letter or an “É” does not change."),
)
show(ENCRYPT, message="RDV À 8 h !", cle=1)
for message in ("@AZ[", "Été az", f"{random_word()}, {random_word()} ?"):
    hide(ENCRYPT, message=message, cle=rng.randint(1, 25))

section(text("Déchiffrer", en="Decrypting"))
show(DECRYPT, message="EUDYR !", cle=3)
hide(DECRYPT, message="", cle=4)
for cle in (0, rng.randint(14, 25), rng.randint(53, 64), rng.randint(-12, -1)):
    hide(DECRYPT, message=f"{random_word()} et {random_word()}", cle=cle)
