from PIL import Image

from grader.cases import hide, rng, section, show, text

section(
    text("Le niveau d'un pixel", en="The level of a pixel"),
    hint=text("La moyenne est un entier, arrondi vers le bas.", en="The mean is an integer, rounded down."),
)
show("niveau(200, 100, 30)").strict()
show("niveau(10, 20, 2)").strict()
colours = [(0, 0, 0), (255, 255, 255), (255, 255, 254), (0, 1, 0)]
colours += [tuple(rng.randbytes(3)) for _ in range(4)]
for red, green, blue in colours:
    hide(f"niveau({red}, {green}, {blue})").strict()

section(
    text("L'image en gris", en="The image in grey"),
    points=3,
    hint=text(
        "L'image n'est pas toujours carrée, et elle ne doit pas changer.",
        en="The image is not always square, and it must not change.",
    ),
)
show('from PIL import Image\nen_gris(Image.open("ballons.png"))')
for width, height in ((1, 1), (2, 5), (4, 4), (rng.randint(8, 20), rng.randint(3, 7))):
    noise = Image.frombytes("RGB", (width, height), rng.randbytes(3 * width * height))
    hide("en_gris(image)", image=noise).strict()
