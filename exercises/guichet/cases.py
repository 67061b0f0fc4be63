from grader.cases import hide, rng, section, show, text

# Only methods are called, so any attributes will do.
section(text("Un guichet", en="One counter"), points=3)
show("g = Guichet()\n[g.tirer(), g.tirer(), g.appeler(), g.en_attente()]")
show("g = Guichet()\n[g.appeler(), g.en_attente(), g.tirer(), g.appeler(), g.appeler()]")
for length in range(4, 24, 4):
    calls = rng.choices(["g.tirer()", "g.appeler()", "g.en_attente()"], [3, 2, 1], k=length)
    hide(f"g = Guichet()\n[{', '.join(calls)}]")

section(text("Deux guichets", en="Two counters"))
hide("a, b = Guichet(), Guichet()\n[a.tirer(), a.tirer(), b.tirer(), b.appeler(), b.appeler(), a.en_attente()]")
