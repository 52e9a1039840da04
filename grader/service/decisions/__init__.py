"""The decisions that are made at the desk.

log     what one is, and which are in force
file    reading and writing them
rules   what those in force do to scores
"""
