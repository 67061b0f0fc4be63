from grader.cases import hide, rng, section, show, text

section(
    text("Combien d'octets ?", en="How many bytes?"),
    hint=text("Vérifiez les bornes de chaque ligne du tableau.", en="Check the bounds of each row of the table."),
)
show("nombre_octets(point)", point=ord("€"))
for point in (0, 127, 128, 2047, 2048, 65535, 65536):
    hide("nombre_octets(point)", point=point)

section(text("Un ou deux octets", en="One or two bytes"))
show("octets(point)", point=ord("é"))
for point in (127, 128, 2047, rng.randint(32, 126), rng.randint(256, 2046)):
    hide("octets(point)", point=point)

section(text("Trois ou quatre octets", en="Three or four bytes"), points=2)
show("octets(point)", point=ord("€"))
for point in (2048, 65535, 65536, 1114111):
    hide("octets(point)", point=point)
# Ideographs, then emoticons. Neither range holds a surrogate, which UTF-8 cannot encode.
for first, last in ((0x4E00, 0x9FFF), (0x1F600, 0x1F64F)):
    hide("octets(point)", point=rng.randint(first, last))
