"""Expected drawings, each with other ways to draw it, and with near misses by the rule that explains them."""

HEADER = """from turtle import *
def jump(x, y): up(); goto(x, y); down()
def square(side=100, turn=90):
    for _ in range(4): fd(side); lt(turn)
def filled(colour, draw, *arguments): fillcolor(colour); begin_fill(); draw(*arguments); end_fill()
def path(*points):
    for point in points: goto(point)
def koch(level, size):
    if level == 0: return fd(size)
    for angle in (60, -120, 60, 0): koch(level - 1, size / 3); lt(angle)
"""

SQUARE = "square()"
TRIANGLE = "for _ in range(3): fd(100); lt(120)"
ELL = "fd(100); lt(90); fd(40)"
CIRCLE = "circle(50)"
RED_SQUARE = "color('red'); square()"
FILLED_SQUARE = "filled('gold', square)"
BARE_FILL = "up(); filled('blue', square)"
PLAIN_SQUARE = "color('red'); filled('red', square)"
DISC = "filled('red', circle, 80)"
TARGET = "dot(90, 'red'); dot(60, 'white'); dot(30, 'red')"
HOUSE = "filled('tan', square); jump(30, 30); square(20)"
STAR = "begin_fill()\nfor _ in range(5): fd(100); rt(144)\nend_fill()"
ROSE = "for k in range(36): fillcolor(k % 2, 0, 1); begin_fill(); circle(60); end_fill(); lt(10)"
FAN = "for k in range(72): fillcolor(k % 2, 0, 1); begin_fill(); square(150); end_fill(); lt(5)"
WIDE = "width(5); square()"
ROAD = "width(40); fd(200); width(2); color('white'); jump(20, 0); fd(30); jump(80, 5); fd(30)"
NIGHT = "bgcolor('navy'); color('white'); square()"
TEXT = "write('Ada')"
WORLD = "setworldcoordinates(0, 0, 1, 2); path((1, 1), (0.5, 2))"
KOCH = "koch(4, 300)"

# The expected drawing, then another way to it.
SAME = [
    (SQUARE, "square(100, -270)"),
    (SQUARE, "for _ in range(4): fd(50); fd(50); lt(90)"),
    (SQUARE, "lt(180)\nfor _ in range(4): bk(100); lt(90)"),
    (SQUARE, "square(); up(); goto(300, 300)"),
    (SQUARE, "path((0, 100), (100, 100), (100, 0), (0, 0))"),
    (SQUARE, "square(); square(); fd(30)"),
    (SQUARE, "jump(30, 0); path((100, 0), (100, 100), (0, 100), (0, 0), (60, 0))"),
    (SQUARE, "a, b = Turtle(), Turtle(); a.fd(100); b.sety(100); a.sety(100); b.fd(100)"),
    (SQUARE, "fd(100); other = clone(); other.sety(100); jump(0, 0); path((0, 100), (100, 100))"),
    (RED_SQUARE, "bgcolor('black'); " + RED_SQUARE),
    (SQUARE, "speed(1); tracer(0); shape('turtle'); width(4); bgcolor('pink'); setup(300, 300); square()"),
    (SQUARE, "circle(30); dot(); stamp(); write('x'); filled('red', square, 9); reset(); square()"),
    (SQUARE, "square(); circle(30); undo(); dot(20); undo(); goto(7, 7); undo(); stamp(); undo(); write(1); undo()"),
    (SQUARE, "bk(40); home(); clear(); square(); clearstamp(stamp())"),
    (SQUARE, "circle(9); clearscreen(); square(); done(); exitonclick(); bye()"),
    (SQUARE, "mode('logo'); square(100, -90)"),
    (SQUARE, "radians(); square(100, 3.141592653589793 / 2)"),
    (SQUARE, "color('red'); square(); color('black'); square()"),
    (SQUARE, "square(); goto(100, 100); color('white'); goto(0, 0)"),
    (SQUARE, "square(); onkey(clear, 'Up'); listen(); onscreenclick(goto); ontimer(clear, 0); ondrag(goto); done()"),
    (SQUARE, "rt(45); circle(50 * 2 ** 0.5, steps=4)"),
    (TRIANGLE, "path((50, 86.6), (100, 0), (0, 0))"),
    (TRIANGLE, "path((50, 87), (100, 0), (0, 0))"),
    (CIRCLE, "circle(50, 180); circle(50, 180)"),
    (CIRCLE, "lt(180); circle(-50)"),
    (CIRCLE, "circle(50, -360)"),
    (CIRCLE, "up(); circle(50, 37); down(); circle(50, 720)"),
    (CIRCLE, "jump(50, 50); lt(90); circle(50)"),
    (CIRCLE, "circle(50, steps=20)"),
    (CIRCLE, "for _ in range(360): fd(3.14159 * 100 / 360); lt(1)"),
    (RED_SQUARE, "pencolor('#F00'); square()"),
    (RED_SQUARE, "pencolor(1, 0, 0); square()"),
    (RED_SQUARE, "colormode(255); color((255, 0, 0), 'Light Blue'); square()"),
    (RED_SQUARE, "color('Red1'); square()"),
    (FILLED_SQUARE, "lt(90); filled('#ffd700', square, 100, -90)"),
    (FILLED_SQUARE, "up(); filled('gold', path, (100, 0), (100, 100)); filled('gold', path, (0, 100), (0, 0)); down()\n"
     "square()"),
    (BARE_FILL, "color('blue'); filled('blue', square)"),
    (BARE_FILL, "up(); filled('red', square); filled('blue', square)"),
    (BARE_FILL, "jump(20, 20); square(30); up(); home(); filled('blue', square)"),
    (DISC, "up(); circle(80, 100); down(); lt(180); filled('red', circle, -80)"),
    (TARGET, "up()\nfor r, c in (45, 'red'), (30, 'white'), (15, 'red'): goto(0, -r); filled(c, circle, r)"),
    (HOUSE, "filled('tan', square); jump(50, 50); lt(180); square(20)"),
    (STAR, "begin_fill(); rt(36)\nfor _ in range(5): fd(100); lt(144)\nend_fill()"),
    ("up()\n" + STAR, STAR),
    (ROSE, ROSE.replace("circle(60)", "circle(60, 180); circle(60, 180)")),
    (FAN, FAN.replace("square(150)", "lt(90); square(150, -90); rt(90)")),
    (WIDE, "width(5); lt(90); square(100, -90)"),
    (WIDE, "width(5); square(); goto(100, 100); color('white'); goto(0, 0)"),
    (ROAD, "width(40); jump(200, 0); home(); width(2); color('white'); jump(110, 5); bk(30); jump(50, 0); bk(30)"),
    (NIGHT, "square(); Screen().bgcolor('#000080'); color('white'); square()"),
    (TEXT, "write('Ada ', font=('Courier', 20, 'bold'))"),
    (WORLD, "setup(400, 400); setworldcoordinates(0, 0, 1, 2); jump(0.5, 2); path((1, 1), (0, 0))"),
    (KOCH, "jump(300, 0); lt(180)\nlt = rt\nkoch(4, 300)"),
]  # fmt: skip

# The expected drawing, a near miss, the rule that explains it, and words of that explanation.
DIFFERENT = [
    (SQUARE, "up(); square()", "blank", "draws nothing"),
    (SQUARE, "path((100, 0), (100, 100), (0, 100))", "missing", "a line from (0, 100) to (0, 0)"),
    (SQUARE, "path((100, 0), (100, 100), (0, 100), (0, 3))", "missing", "a line from (0, 3) to (0, 0)"),
    (SQUARE, "square(); goto(100, 100)", "extra", "a line from (0, 0) to (100, 100)"),
    (SQUARE, "square(); bk(1)", "extra", "a line from (0, 0) to (-1, 0)"),
    (SQUARE, "square(); color('white'); fd(50)", "missing", "a line from (0, 0) to (50, 0)"),
    (SQUARE, "square(99)", "scaled", "0.99 times"),
    (SQUARE, "square(100, 89)", "strokes", "a line from (100, 0) to (100, 100)"),
    (SQUARE, "square(100, -90)", "mirrored", "top and bottom"),
    (SQUARE, "jump(1, 0); square()", "moved", "(1, 0)"),
    (SQUARE, "lt(30); square()", "turned", "30° to the left"),
    (SQUARE, RED_SQUARE, "colour", "is `red`, and it should be `black`"),
    (SQUARE, "square(); color('blue'); fd(100)", "colour", "a line from (0, 0) to (100, 0) is `blue`"),
    (SQUARE, FILLED_SQUARE, "fill", "in `gold`, and none is expected"),
    (SQUARE, "square(); jump(50, 50); dot(1)", "fill", "Near (50, 50)"),
    (SQUARE, "square(); stamp()", "fill", "Near (-4, 0)"),
    (SQUARE, "square(); write('done')", "text", "not expected: `done`"),
    (SQUARE, "bgcolor('black'); color('white'); square()", "background", "keeps the expected colours"),
    (SQUARE, "bgcolor('black'); square()", "background", "is `black`, and it should be `white`"),
    (SQUARE, "square(); goto(1e300, 5)", "extra", "a line from (100, 0)"),
    (ELL, "bk(100); lt(90); fd(40)", "mirrored", "its left and its right"),
    (ELL, "rt(90); fd(100); lt(90); fd(40)", "turned", "90° to the right"),
    (CIRCLE, "circle(51)", "scaled", "1.02 times"),
    (CIRCLE, "jump(0, -1); circle(51)", "scaled", "1.02 times"),
    (CIRCLE, "jump(0, -50); circle(50)", "moved", "(0, -50)"),
    (CIRCLE, "circle(50, 270)", "missing", "an arc of radius 50 from (-50, 50) to (0, 0)"),
    (CIRCLE, "circle(50, steps=12)", "strokes", "a circle of centre (0, 50) and radius 50"),
    (RED_SQUARE, "color('#fe0000'); square()", "colour", "`#fe0000`"),
    (FILLED_SQUARE, SQUARE, "fill", "The strokes are right. Near (50, "),
    (FILLED_SQUARE, "filled('yellow', square)", "fill", "is `yellow`, and it should be `gold`"),
    (FILLED_SQUARE, "fd(100); filled('gold', path, (100, 100), (0, 100)); path((0, 0))", "fill", "is missing"),
    (FILLED_SQUARE, "up(); filled('gold', square)", "missing", "a line from (0, 0) to (100, 0)"),
    (BARE_FILL, "up(); filled('blue', path, (101, 0), (101, 100), (0, 100))", "fill", "none is expected"),
    (BARE_FILL, "up(); filled('blue', path, (100, 0), (100, 99), (0, 99))", "fill", "is missing"),
    (BARE_FILL, "up(); filled('blue', square, 100, -90)", "mirrored", "top and bottom"),
    (PLAIN_SQUARE, "color('red'); filled('red', square, 100, -90)", "mirrored", "top and bottom"),
    (PLAIN_SQUARE, "color('red'); filled('red', square, 50)", "scaled", "0.5 times"),
    (PLAIN_SQUARE, "up(); goto(20, 0); filled('red', square)", "moved", "(20, 0)"),
    (PLAIN_SQUARE, RED_SQUARE, "fill", "The strokes are right. Near (50, "),
    (PLAIN_SQUARE, "filled('red', square)", "colour", "(100, 0) is `black`, and it should be `red`"),
    (PLAIN_SQUARE, PLAIN_SQUARE + "; bk(30)", "extra", "Every expected stroke is there"),
    (PLAIN_SQUARE, "bk(30)", "strokes", "The drawing differs. The first extra stroke"),
    (FILLED_SQUARE, "color('gold'); filled('gold', square)", "colour", "is `gold`, and it should be `black`"),
    (TARGET, "dot(30, 'red'); dot(60, 'white'); dot(90, 'red')", "fill", "none is expected"),
    (HOUSE, "jump(30, 30); square(20); jump(0, 0); filled('tan', square)", "missing", "from (30, 30) to (50, 30)"),
    (STAR, STAR + "\nup(); goto(50, -16); dot(12)", "fill", "none is expected"),
    (WIDE, SQUARE, "width", "the width 1, and it should have 5"),
    (ROAD, "width(40); fd(200)", "missing", "a line from (20, 0) to (50, 0)"),
    (ROAD, ROAD + "; fd(30)", "extra", "a line from (110, 5) to (140, 5)"),
    (NIGHT, "color('white'); square()", "background", "should be `navy`"),
    (TEXT, "write('ada')", "text", "missing: `Ada` in `black` at (0, 0)"),
    (TEXT, "jump(0, 5); write('Ada')", "text", "at (0, 5)"),
    (WORLD, "setworldcoordinates(0, 0, 1, 2); path((1, 1), (0.51, 2))", "strokes", "(0.51, 2)"),
    (KOCH, "koch(3, 300)", "strokes", "first missing stroke"),
]
