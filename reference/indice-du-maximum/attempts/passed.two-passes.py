def indice_du_maximum(temperatures):
    record = temperatures[0]
    for temperature in temperatures:
        if temperature > record:
            record = temperature
    i = 0
    while temperatures[i] != record:
        i += 1
    return i
