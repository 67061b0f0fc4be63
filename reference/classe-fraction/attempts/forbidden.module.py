import fractions

Fraction = fractions.Fraction
