"""Students' personal data: giving it out, erasing it, and how long it is kept."""
