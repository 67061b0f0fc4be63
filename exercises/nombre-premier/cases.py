from grader.cases import hide, rng, section, show, text

PRIMES = [101, 211, 307, 401, 503, 601, 701, 809, 907, 1009, 2003, 5003, 9973]
FACTORS = [11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67]

section(
    text("Premier ou non", en="Prime or not"),
    points=2,
    hint=text("Un nombre impair n'est pas toujours premier.", en="An odd number is not always prime."),
)
show("est_premier(7)").strict()
show("est_premier(15)").strict()
for prime in rng.sample(PRIMES, 4):
    hide("est_premier(n)", n=prime).strict()
first, second, third = rng.sample(FACTORS, 3)
for product in (9, 2 * first, first * second, second * third, third * third):
    hide("est_premier(n)", n=product).strict()

section(
    text("Les plus petits nombres", en="The smallest numbers"),
    hint=text("Essayez 0, 1, 2, 3 et 4.", en="Try 0, 1, 2, 3 and 4."),
)
show("est_premier(1)").strict()
for number in (0, 2, 3, 4):
    hide("est_premier(n)", n=number).strict()
