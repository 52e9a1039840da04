"""Reading a student object of results.json."""


def scores(students):
    return {id: student["score"] for id, student in students.items()}


def failures(student):
    return [f for item in student["checks"] + student["penalties"] for f in item["failures"]]


def told(student):
    return "\n".join(failure["summary"] for failure in failures(student))
