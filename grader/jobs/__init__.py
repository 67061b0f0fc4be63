"""Works on the rows that wait in the database: programs to grade, and long work for teachers. Each is a *job*.

`local_queue.py` starts jobs in their `lanes`, `claims.py` hands each to one try at a time, and `worker.py` does one.
"""
