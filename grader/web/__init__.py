"""The pages that are served to a browser. Like the commands, they grade through `service`.

    site        a Flask application behind a secret, with its headers, errors and base template
    server      listening, printing the link, and stopping
    secret      the secret in a link, kept across restarts
    selfcheck/  `grader serve`
    desk/       `grader desk`

This module imports nothing, since workers load it.
"""
