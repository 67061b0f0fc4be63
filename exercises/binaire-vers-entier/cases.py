from grader.cases import hide, rng, section, show, text

CALL = "vers_entier(bits)"

section(text("Jusqu'à 8 bits", en="Up to 8 bits"), points=2)
for bits in ("110", "1101", "00101000"):
    show(CALL, bits=bits)
for bits in ("0", "1", "10", "0000", "10000000", "11111111"):
    hide(CALL, bits=bits)
for _ in range(3):
    hide(CALL, bits=f"{rng.randrange(16, 256):b}")

section(
    text("Des chaînes plus longues", en="Longer strings"),
    hint=text("Le nombre de bits n'est pas limité.", en="There is no limit on the number of bits."),
)
for length in (9, 16, 24, 40):
    hide(CALL, bits="1" + "".join(rng.choices("01", k=length - 1)))
