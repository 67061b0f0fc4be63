from grader.cases import ask_choice, hide, rng, section, show, text

DECODE = "decoder(bits)"
ENCODE = "coder(n, taille)"

ask_choice("sur_un_octet", right=["−128", "0", "127"], wrong=["−129", "128", "255"])

section(text("Décoder", en="Decoding"), points=2)
show(DECODE, bits="1101")
for bits in ("0101", "00", "10", "01111111", "10000000", "11111111"):
    hide(DECODE, bits=bits)
for sign, length in (("0", 6), ("1", 8), ("1", 16)):
    hide(DECODE, bits=sign + "".join(rng.choices("01", k=length - 1)))

section(text("Coder", en="Encoding"), points=2)
show(ENCODE, n=-6, taille=8)
for n, taille in ((0, 4), (-1, 2), (rng.randint(1, 60), 8), (rng.randint(-30000, -200), 16)):
    hide(ENCODE, n=n, taille=taille)

section(
    text("Aux bornes de l'intervalle", en="At the ends of the range"),
    hint=text("Sur 4 bits, −8 s'écrit, mais pas 8.", en="On 4 bits, −8 can be written, but 8 cannot."),
)
show(ENCODE, n=9, taille=4)
taille = rng.randint(5, 10)
limit = 2 ** (taille - 1)
for n in (-limit - 1, -limit, limit - 1, limit):
    hide(ENCODE, n=n, taille=taille)
