import pytest

from benchmarks.fuzz_replies import fuzz


@pytest.mark.not_quick
def test_no_reply_crashes_what_reads_it(engine):
    assert {"passed", "wrong", "error", "syntax"} <= fuzz(engine, 1000).keys()


def test_a_name_that_cannot_be_stored_is_spelt_out(grade):
    code = "class A: pass\ndef f(n):\n    a = A()\n    setattr(a, chr(0xD800), {})\n    return a"
    report = grade(code.format(1), code.format(2))
    assert report.verdict == "wrong" and "ud800" in report.to_json()
