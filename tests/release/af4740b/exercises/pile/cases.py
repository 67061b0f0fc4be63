from grader.cases import show_tests

show_tests("test_pile.py", module="pile")
