from grader.cases import hide, section, show, text

section(text("Le fichier donné", en="The given file"))
show("run_program()").stdin("Ada\n")
section(text("Un autre fichier", en="Another file"), points=2, hint=text("Lisez-le.", en="Read it."))
hide("run_program()").stdin("Alan\n").file("salut.txt", "Bonjour\n")
