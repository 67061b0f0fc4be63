from PIL import Image

from grader.cases import hide, rng, section, show

# Un cas, c’est du code et ses entrées. L’image attendue est celle que renvoie solution.py.
# Sa taille et ses pixels comptent. Un programme peut ouvrir les images de l’exercice par leur nom.
section("L’exemple")
show('negatif(Image.open("image.png"))')

section("D’autres images", points=3, hint="Une image n’est pas toujours carrée.")
for largeur, hauteur in [(1, 1), (5, 2), (3, 7)]:
    image = Image.frombytes("RGB", (largeur, hauteur), rng.randbytes(3 * largeur * hauteur))
    hide("negatif(image)", image=image)
