"""`grader desk`: an output folder's class page, live, with forms for the TA's decisions.

    start       puts the parts together
    guard       who may decide: the host, the form's token and the TA's name
    views       the pages on which decisions are made
    forms       a posted form -> proposals for `service.desk`
    choices     what a student's page offers to set
    walk        the order in which the keys go through the queue
    documents   the reports' own pages, and the files to download
    trials      the page on which inputs are typed

The templates extend and include those of `grader.reports`. One of the same name here stands in
for the reports' own.
"""
