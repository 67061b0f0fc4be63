from grader.cases import hide, rng, section, show

# Un cas, c’est du code et ses entrées. Le graphique attendu est celui que trace solution.py.
# Ses données comptent, et non son style. Un titre ou le nom d’un axe ne compte que si la solution en met un.
section("L’exemple")
show("tracer(n)", n=5)

section("D’autres courbes", points=3, hint="Le dernier point a pour abscisse n.")
hide("tracer(n)", n=1)
for n in rng.sample(range(6, 30), 2):
    hide("tracer(n)", n=n)
