from grader.cases import hide, rng, section, show, text

CALL = "vers_binaire(n)"

section(
    text("Des entiers positifs", en="Positive integers"),
    points=3,
    hint=text(
        "Pour un très grand nombre, `n / 2` est arrondi, alors que `n // 2` est exact.",
        en="For a very large number, `n / 2` is rounded, whereas `n // 2` is exact.",
    ),
)
show(CALL, n=6)
show(CALL, n=37)
for n in (2, 3, 8, 255, 256):
    hide(CALL, n=n)
for length in (5, 7, 10, 20, 64):
    hide(CALL, n=rng.randrange(2 ** (length - 1), 2**length))

section(text("Un seul bit", en="A single bit"))
show(CALL, n=0)
hide(CALL, n=1)
