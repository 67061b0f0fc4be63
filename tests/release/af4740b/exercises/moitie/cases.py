from grader.cases import show_tests

show_tests("test_moitie.py", module="moitie")
