from grader.cases import hide, rng, section, show, text

section(
    text("La conversion", en="The conversion"),
    hint=text("Renvoyez le résultat, sans l'arrondir.", en="Return the result, without rounding it."),
)
for celsius in (20, 100, -5):
    show("fahrenheit(celsius)", celsius=celsius)
for celsius in [0, -40, 37, 0.25, *rng.sample(range(-30, 60), 4)]:
    hide("fahrenheit(celsius)", celsius=celsius)
for _ in range(3):
    hide("fahrenheit(celsius)", celsius=rng.randint(-300, 600) / 10)
