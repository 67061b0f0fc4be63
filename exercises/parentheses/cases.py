from structures import as_list

from grader.cases import hide, rng, section, show, text

CALL = "bien_parenthese(texte)"


def balanced(pairs):
    if pairs == 0:
        return rng.choice(["", "", "x"])
    opening, closing = rng.choice(["()", "[]", "{}"])
    inside = rng.randrange(pairs)
    return opening + balanced(inside) + closing + balanced(pairs - 1 - inside)


def with_one_sign_changed(written):
    index = rng.choice([index for index, sign in enumerate(written) if sign != "x"])
    return written[:index] + rng.choice("()[]{}".replace(written[index], "")) + written[index + 1 :]


section(text("Des parenthèses seules", en="Round brackets alone"))
as_list(show(CALL, texte="(a+b)*(c"))
for written in ["", "abc", "(())()", ")", ")(", "())"]:
    as_list(hide(CALL, texte=written))

section(text("Trois sortes de signes", en="Three kinds of sign"), points=2)
as_list(show(CALL, texte="{t[f(x)]}"))
as_list(show(CALL, texte="([)]"))
for written in ["(]", "{)", "[]}", "{", "()["]:
    as_list(hide(CALL, texte=written))
for pairs in (3, 5, 7):
    as_list(hide(CALL, texte=balanced(pairs)))
    as_list(hide(CALL, texte=with_one_sign_changed(balanced(pairs))))
