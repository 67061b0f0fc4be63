def test_switching_language_keeps_the_feedback_and_the_text(tab):
    tab.write("def f(n): return n")
    tab.press("Run")
    tab.sees("Wrong result", "#verdict")
    tab.write("def f(n): return n + 1")
    tab.press("Français")
    tab.sees("Résultat faux", "#verdict")
    tab.has_in_editor("def f(n): return n + 1")
