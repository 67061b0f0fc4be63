def est_premier(n):
    if n < 2:
        return False
    for diviseur in range(2, n):
        reste = n % diviseur
        if reste == 0:
            return False
    return True
