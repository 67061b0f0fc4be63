from collections import deque


def plus_court_chemin(graphe, depart, arrivee): ...
