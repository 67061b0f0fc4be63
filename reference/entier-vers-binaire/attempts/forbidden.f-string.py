def vers_binaire(n):
    return f"{n:b}"
