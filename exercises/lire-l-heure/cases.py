from grader.cases import hide, rng, section, show, text

CALL = "minutes(heure)"

section(text("Des heures qui existent", en="Times that exist"))
show(CALL, heure="8h05")
for heure in ("0h00", "23h59", *(f"{rng.randrange(24)}h{rng.randrange(60):02}" for _ in range(5))):
    hide(CALL, heure=heure)

section(text("Les autres", en="The others"))
show(CALL, heure="25h00").raises()
for heure in ("24h00", "7h60", "12", "h30", "9h", ""):
    hide(CALL, heure=heure).raises()
hide(CALL, heure="12h30")  # Or a function that always raises would pass this section.
