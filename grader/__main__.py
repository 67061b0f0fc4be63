from grader.cli.main import main

main(prog_name="grader")
