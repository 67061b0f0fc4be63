# Posez les deux questions. / Ask the two questions.

# Affichez les deux lignes. / Print the two lines.
