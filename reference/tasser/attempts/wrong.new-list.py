# message: `t = …` donne ce nom à un autre tableau. Celui de l'appelant ne change pas : écrivez dans `t[i]`.
# message.en: `t = …` gives that name to another array. The caller's stays as it was: write into `t[i]`.
def tasser(t):
    t = [x for x in t if x] + [0] * t.count(0)
