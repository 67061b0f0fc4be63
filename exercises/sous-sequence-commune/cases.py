from grader.cases import hide, rng, section, show, text

TABLE = "longueurs(a, b)"
LONGEST = "sous_sequence(a, b)"


def is_subsequence(letters, word):
    remaining = iter(word)
    return all(letter in remaining for letter in letters)


def any_longest(got, expected, a, b):
    assert isinstance(got, str), text("Il faut renvoyer une chaîne.", en="Return a string.")
    for word in (a, b):
        assert is_subsequence(got, word), text(
            f"Votre résultat n'est pas une sous-séquence de `{word!r}`.",
            en=f"Your result is not a subsequence of `{word!r}`.",
        )
    assert len(got) == len(expected), text(
        f"Votre sous-séquence est commune, mais il en existe une de longueur {len(expected)}.",
        en=f"Your subsequence is common to both, but there is one of length {len(expected)}.",
    )


def strand(length):
    return "".join(rng.choices("ACGT", k=length))


PAIRS = [("", ""), ("", "AB"), ("AB", ""), ("OUI", "NAN"), ("A", "AAA"), ("AAA", "A"), ("ABC", "BCA"), ("ABX", "AB")]
PAIRS += [(strand(7), strand(9)), (strand(22), strand(17)), (strand(30), strand(30))]

section(
    text("La table des longueurs", en="The table of lengths"),
    points=3,
    hint=text("La ligne `i` correspond à la lettre `a[i - 1]`.", en="Row `i` goes with the letter `a[i - 1]`."),
)
show(TABLE, a="RUE", b="CURE")
for first, second in PAIRS:
    hide(TABLE, a=first, b=second)

section(
    text("Une plus longue sous-séquence", en="A longest subsequence"),
    points=2,
    hint=text("Remontez la table depuis sa dernière case.", en="Go back through the table from its last cell."),
)
show(LONGEST, any_longest, a="CHIENS", b="NICHES")
for first, second in PAIRS:
    hide(LONGEST, any_longest, a=first, b=second)
