from collections import deque


def largeur(arbre): ...
