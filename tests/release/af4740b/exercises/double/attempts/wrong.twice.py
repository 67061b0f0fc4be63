# message: `t + t` répète la liste.
# message.en: `t + t` repeats the list.
def double(t):
    return t + t
