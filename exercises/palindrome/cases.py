from grader.cases import ask_value, hide, rng, section, show, text

CALL = "est_palindrome(mot)"

word = rng.choice(["clavier", "machine", "console", "domaine", "logique"])
ask_value("indices", "print(mot[i] + mot[len(mot) - 1 - i])", mot=word, i=rng.randint(1, 2))

section(
    text("Palindrome ou non ?", en="Palindrome or not?"),
    points=4,
    hint=text(
        "Un mot peut ne différer de son reflet que par ses deux lettres du milieu.",
        en="A word may differ from its mirror image only by its two middle letters.",
    ),
)
for mot in ("kayak", "elle", "tarot"):
    show(CALL, mot=mot)
for mot in ("", "a", "aa", "ou", "ici", "rue", "papa", "elue", "ressasser"):
    hide(CALL, mot=mot)
for middle in ("", "e", "", "s"):
    half = "".join(rng.choices("abcdef", k=rng.randint(3, 7)))
    hide(CALL, mot=half + middle + half[::-1])
    position = rng.randrange(len(half))
    altered_half = half[:position] + "z" + half[position + 1 :]
    hide(CALL, mot=altered_half + middle + half[::-1])
