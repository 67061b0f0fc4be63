def minutes(heure):
    h, m = heure.split("h")
    return 60 * int(h) + int(m)


# message: Votre fonction renvoie un nombre pour des heures qui n'existent pas, comme `"25h00"` ou `"7h60"`. Quand un
#   seul des deux nombres est trop grand, elle doit déjà lever une exception.
# message.en: Your function returns a number for times that do not exist, such as `"25h00"` or `"7h60"`. It must raise
#   an exception even if only one of the two numbers is too large.
