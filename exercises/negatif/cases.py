from PIL import Image

from grader.cases import hide, rng, section, show, text

section(text("Le paysage", en="The landscape"))
show('from PIL import Image\nnegatif(Image.open("paysage.png"))')

section(text("D'autres images", en="Other images"), points=3)
for width, height in ((1, 1), (2, 5), (rng.randint(8, 20), rng.randint(3, 7))):
    noise = Image.frombytes("RGB", (width, height), rng.randbytes(3 * width * height))
    hide("negatif(image)", image=noise).strict()
