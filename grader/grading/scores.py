"""Writes a score for a person, on the site and in the terminal."""

from grader.i18n import Text, say


def in_words(share: float, *, has_failure: bool = False) -> Text:
    """Write a share of the points as a whole percentage, which is 100% only for everything and 0% only for nothing.

    A program can have every point and still fail, as in a section that is worth none. "100%" would then hide that.
    """
    if share >= 1 and has_failure:
        return say("all the points")
    hundredths = round(share * 100)
    if 0 < share < 1:
        hundredths = min(max(hundredths, 1), 99)
    return Text(f"{hundredths}\N{NO-BREAK SPACE}%", f"{hundredths}%")
