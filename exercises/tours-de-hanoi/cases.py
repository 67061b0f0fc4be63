from grader.cases import Figure, ask_value, hide, illustration, rng, section, show, text

MOVES = "hanoi(n, depart, arrivee, relais)"


def shortest_game(got, expected, n, depart, arrivee, relais):
    """Play the moves, so as to name the first that breaks a rule."""
    assert isinstance(got, list), text("Il faut renvoyer une liste.", en="Return a list.")
    pegs = {depart: list(range(n, 0, -1)), arrivee: [], relais: []}
    possible_moves = [(source, target) for source in pegs for target in pegs if source != target]
    for number, move in enumerate(got, 1):
        assert move in possible_moves, text(
            f"Le déplacement n° {number} n'est pas un tuple de deux tiges différentes.",
            en=f"Move {number} is not a tuple of two different pegs.",
        )
        source, target = pegs[move[0]], pegs[move[1]]
        assert source, text(
            f"Le déplacement n° {number}, `{move}`, part d'une tige vide.",
            en=f"Move {number}, `{move}`, starts from an empty peg.",
        )
        assert not target or source[-1] < target[-1], text(
            f"Le déplacement n° {number}, `{move}`, pose un disque sur un plus petit.",
            en=f"Move {number}, `{move}`, puts a disc on a smaller one.",
        )
        target.append(source.pop())
    assert len(pegs[arrivee]) == n, text(
        f"À la fin, les disques ne sont pas tous sur la tige {arrivee}.",
        en=f"At the end, the discs are not all on peg {arrivee}.",
    )
    assert len(got) == len(expected), text(
        f"Vous faites {len(got)} déplacements, alors qu'on peut réussir en {len(expected)}.",
        en=f"You make {len(got)} moves, but it can be done in {len(expected)}.",
    )


section(text("Les petites tours", en="Small towers"))
for height in (1, 2):
    show(MOVES, shortest_game, n=height, depart="A", arrivee="C", relais="B")
for height in (0, 3):
    hide(MOVES, shortest_game, n=height, depart="A", arrivee="C", relais="B")

section(
    text("D'autres tours, d'autres tiges", en="Other towers, other pegs"),
    points=3,
    hint=text("Les tiges ne s'appellent pas toujours A, B et C.", en="The pegs are not always named A, B and C."),
)
for height in range(2, 9):
    start, end, spare = rng.sample("ABCXYZ", 3)
    hide(MOVES, shortest_game, n=height, depart=start, arrivee=end, relais=spare)

ask_value("nombre", 'len(hanoi(n, "A", "C", "B"))', n=rng.randint(9, 11))


def towers(title, pegs):
    shapes = '<path d="M0 80h330M55 15v65M165 15v65M275 15v65" stroke="currentColor" stroke-width="2"/>'
    for centre, name, discs in zip((55, 165, 275), "ABC", pegs, strict=True):
        shapes += f'<text x="{centre}" y="98" font-size="15" text-anchor="middle" fill="currentColor">{name}</text>'
        for level, disc in enumerate(discs):
            shapes += (
                f'<rect class="accent" x="{centre - 15 * disc}" y="{64 - 16 * level}" width="{30 * disc}" '
                'height="14" rx="6" fill="currentColor"/>'
            )
    return Figure(title, f'<svg viewBox="0 0 330 104" width="330">{shapes}</svg>', "A {}, B {}, C {}".format(*pegs))


@illustration
def etapes():
    return [
        towers(text("La tour doit aller de A à C.", en="The tower must go from A to C."), [[3, 2, 1], [], []]),
        towers(text("Après 3 déplacements", en="After 3 moves"), [[3], [2, 1], []]),
        towers(text("Après 4 déplacements", en="After 4 moves"), [[], [2, 1], [3]]),
        towers(text("Après 7 déplacements", en="After 7 moves"), [[], [], [3, 2, 1]]),
    ]
