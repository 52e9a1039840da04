"""What the commands and a server call. It prints nothing.

    single.grade_one    one submission -> its grade
    single.check_one    the same from a path, with the files that a student asked for
    single.replay       one run of a report, played again
    run.grade_class     a class -> an output folder, in parallel and resumably
    run.rescore         an output folder -> new scores and pages, with no program run
    desk/               an output folder, live, with the TA's `decisions`

All grade through `pipeline`. A threaded server hands each `grade_one` to one `pool.Pool`.
This module imports nothing, since every worker loads it.
"""
