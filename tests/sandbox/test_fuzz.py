from benchmarks.fuzz_replies import fuzz


def test_no_reply_crashes_what_reads_it(engine):
    assert {"passed", "wrong", "error", "syntax"} <= fuzz(engine, 1000).keys()
