def distance(a, b):
    return sum((a[i] - b[i]) ** 2 for i in range(2)) ** 0.5


def plus_proche(points, cible):
    distances = [distance(p, cible) for p in points]
    return points[distances.index(min(distances))]
