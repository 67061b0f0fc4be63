from grader.cases import Figure, hide, illustration, rng, section, show, text

PLAN = "planning(demandes)"
EXAMPLE = [(8, 14), (12, 15), (9, 11), (15, 17), (10, 13)]

section(text("De petits plannings", en="Small timetables"))
show(PLAN, demandes=EXAMPLE).strict()
show(PLAN, demandes=[(14, 16), (8, 10)]).strict()
for requests in [[], [(0, 1)], [(8, 12), (9, 10)], [(10, 11), (8, 9), (9, 10)], [(8, 12), (11, 13), (12, 16)]]:
    hide(PLAN, demandes=requests).strict()

section(
    text("Des journées chargées", en="Busy days"),
    points=2,
    hint=text(
        "Le critère est l'heure de fin, ni le début ni la durée.", en="Go by the end, not the start or the length."
    ),
)
hide(PLAN, demandes=[(0, 23), (1, 6), (5, 7), (6, 12), (12, 14), (13, 20)]).strict()
for count in (5, 7, 9, 12, 15, 20):
    ends = rng.sample(range(1, 25), count)
    hide(PLAN, demandes=[(max(0, end - rng.randint(1, 6)), end) for end in ends]).strict()


@illustration
def frise():
    accepted = [(9, 11), (12, 15), (15, 17)]
    shapes = ""
    for row, (start, end) in enumerate(EXAMPLE):
        left, width, top = (start - 8) * 40, (end - start) * 40, row * 30
        style, mark = ("good", " ✓") if (start, end) in accepted else ("faint", "")
        shapes += (
            f'<rect class="{style}" x="{left}" y="{top}" width="{width}" height="24" rx="4" '
            'fill="none" stroke="currentColor" stroke-width="2"/>'
            f'<text x="{left + width // 2}" y="{top + 17}" font-size="13" text-anchor="middle" '
            f'fill="currentColor">({start}, {end}){mark}</text>'
        )
    title = text("Cinq demandes, dont trois sont acceptées (✓)", en="Five requests, of which three are accepted (✓)")
    return [Figure(title, f'<svg viewBox="-4 -4 368 152" width="368">{shapes}</svg>', f"{EXAMPLE} → {accepted}")]
