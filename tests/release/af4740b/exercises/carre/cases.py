from grader.cases import show

show("carre(2)")
show("carre(-3)")
