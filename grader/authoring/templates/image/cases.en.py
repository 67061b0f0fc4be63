from PIL import Image

from grader.cases import hide, rng, section, show

# A case is code and its inputs. The expected image is the one that solution.py returns.
# Its size and its pixels count. A program can open the exercise's images by their names.
section("The example")
show('negative(Image.open("image.png"))')

section("Other images", points=3, hint="An image is not always square.")
for width, height in [(1, 1), (5, 2), (3, 7)]:
    image = Image.frombytes("RGB", (width, height), rng.randbytes(3 * width * height))
    hide("negative(image)", image=image)
