import turtle


def murs(lab, cote):
    for i in range(1, len(lab) - 1):
        for j in range(1, len(lab[i]) - 1):
            turtle.up()
            turtle.goto((j - 1) * cote, (1 - i) * cote)
            for voisine in [(i - 1, j), (i, j + 1), (i + 1, j), (i, j - 1)]:
                turtle.pen(pendown=voisine not in lab[i][j])
                turtle.forward(cote)
                turtle.right(90)


def trajet(cases, cote):
    crayon = turtle.Turtle()
    crayon.color("#f00")
    centres = [((j - 0.5) * cote, (0.5 - i) * cote) for i, j in reversed(cases)]
    crayon.up()
    crayon.goto(centres[0])
    crayon.down()
    for centre in centres:
        crayon.goto(centre)
