from structures import as_list

from grader.cases import ask_tests, hide, rng, section, show, text

COMMON = "lettres_communes(texte, motif, i)"
INDICES = {"texte": ["i"], "motif": ["j"]}
SEARCH = "occurrences(texte, motif)"


def word(length):
    return "".join(rng.choices("ab", k=length))


section(
    text("À une position", en="At one position"),
    hint=text("Après une différence, plus rien ne compte.", en="After a difference, nothing counts any more."),
)
as_list(show(COMMON, texte="un carton", motif="carbon", i=3), indices=INDICES)
for whole, pattern, position in [("abc", "abc", 0), ("abc", "xbc", 0), ("abcd", "cd", 2), ("aBc", "abc", 0)]:
    as_list(hide(COMMON, texte=whole, motif=pattern, i=position), indices=INDICES)
for length in (1, 3, 5):
    whole, position = word(15), rng.randint(1, 8)
    as_list(hide(COMMON, texte=whole, motif=whole[position : position + length] + word(2), i=position), indices=INDICES)

section(
    text("Dans tout le texte", en="In the whole text"),
    points=2,
    hint=text(
        "Regardez les deux bouts du texte, et les chevauchements.", en="Look at both ends of the text, and at overlaps."
    ),
)
show(SEARCH, texte="le chat chasse", motif="cha")
show(SEARCH, texte="le chat chasse", motif="chien")
for whole, pattern in [("", "a"), ("ab", "abc"), ("abc", "abc"), ("aaaa", "aa"), ("Ana a", "a"), ("abcab", "abc")]:
    hide(SEARCH, texte=whole, motif=pattern)
for length in (2, 3, 4):
    hide(SEARCH, texte=word(25 * length), motif=word(length))

ask_tests("tests", against=["wrong.misses-the-end", "wrong.no-overlap"])
