from structures import as_list

from grader.cases import hide, rng, section, show, text

TRIED = "positions_essayees(texte, motif)"
SEARCH = "horspool(texte, motif)"
SENTENCE = "un radar sur la rade"


def word(length, letters="abc"):
    return "".join(rng.choices(letters, k=length))


SEARCHES = [("", "a"), ("ab", "abc"), ("abc", "abc"), ("aaaa", "aa"), ("banane", "a")]
SEARCHES += [(word(40), word(3)), (word(60, "ab"), word(4, "ab"))]

section(
    text("La table des décalages", en="The table of shifts"),
    hint=text("La dernière position du motif ne compte pas.", en="The last position of the pattern does not count."),
)
show("decalages(motif)", motif="cacao")
for pattern in ["a", "aaa", "radar", word(6), word(10, "abcde")]:
    hide("decalages(motif)", motif=pattern)

section(
    text("Les positions essayées", en="The positions tried"),
    points=2,
    hint=text("C'est une lettre du texte qui décide du saut.", en="It is a letter of the text that decides the jump."),
)
as_list(show(TRIED, texte=SENTENCE, motif="rad"), indices={"texte": ["i"]})
for whole, pattern in SEARCHES:
    as_list(hide(TRIED, texte=whole, motif=pattern), indices={"texte": ["i"]})

section(
    text("La recherche, jusqu'à 40 000 lettres", en="The search, in up to 40,000 letters"),
    points=2,
    hint=text(
        "Calculez les décalages une seule fois, et ne comparez qu'aux positions essayées.",
        en="Compute the shifts only once, and compare only at the positions tried.",
    ),
)
show(SEARCH, texte=SENTENCE, motif="rad")
for whole, pattern in SEARCHES:
    hide(SEARCH, texte=whole, motif=pattern)
for repeats in (2, 10, 40):
    # The filler shares no letter with the pattern, so nearly every jump has the full length.
    pattern = word(40)
    hide("horspool(bloc * n, motif)", bloc=word(960, "uvwxyz") + pattern, n=repeats, motif=pattern).size(1000 * repeats)
