def distance(x1, y1, x2, y2):
    dx = x1 - x2
    dy = y1 - y2
    return (dx * dx + dy * dy) ** 0.5


def perimetre(x1, y1, x2, y2, x3, y3):
    return distance(x1, y1, x3, y3) + distance(x3, y3, x2, y2) + distance(x2, y2, x1, y1)
