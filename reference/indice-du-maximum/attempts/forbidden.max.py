def indice_du_maximum(temperatures):
    return temperatures.index(max(temperatures))
