"""What holds for any mixture of slips and faults, on a small stockroom homework."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.judging.transcripts.scripted import CrashError, Homework, failed

STOCK = {"bolt": 40, "hinge": 12, "washer": 7}
MESSAGES = {
    "title": "Welcome to the stockroom",
    "menu": "--------------------\n1. Find an item\n2. Take some\n3. List the stock\n4. Quit",
    "choice": "Enter your choice: ",
    "name": "Enter the name of the item: ",
    "amount": "Enter the amount (at least 1): ",
    "found": "The item {name} is found in the stockroom.",
    "absent": "The item {name} is not found in the stockroom.",
    "taken": "Took {amount} of {name}, and {left} remain.",
    "short": "There is too little of that.",
    "row": "{name} costs ${price} and has {left} in stock.",
    "invalid": "That is an invalid choice!",
    "farewell": "The stockroom is closed. Goodbye.",
}
PROMPTS = ("menu", "choice", "name", "amount")
ANSWERS = ("found", "absent", "taken", "short", "row", "invalid", "farewell")
CASES = {
    "find_1": "1|bolt|1|rivet|4",
    "find_2": "1|hinge|4",
    "take": "2|bolt|5|2|bolt|30|4",
    "short": "2|washer|8|4",
    "list": "3|4",
    "invalid": "9|4",
    "mixed": "2|hinge|2|1|nail|3|4",
    "mixed_hidden": "1|washer|2|washer|3|4",
}
OWN_WORDS = {
    "title": "STOCK MANAGER by Deniz",
    "choice": "Pick one > ",
    "name": "Which item? ",
    "found": "Yes, we have {name}!",
    "absent": "Sorry, no {name} here.",
    "taken": "OK: {amount} {name} handed out, leaving {left}",
    "short": "Insufficient stock",
    "row": "{name} | {price} | {left}",
    "invalid": "Unknown option",
    "farewell": "Bye",
}
SLIPS = {
    "upper case": lambda key, text: re.sub(
        r"\{\w+\}|\w", lambda m: m[0] if m[0][0] == "{" else m[0].upper(), text
    ),
    "typo": lambda key, text: re.sub(r"(?<![{\w])([a-z]{3})[a-z]([a-z])", r"\1\2", text, count=1),
    "no punctuation": lambda key, text: re.sub(r"[.,!$:]", "", text),
    "no article": lambda key, text: re.sub(r"(?i)\b(the|an) ", "", text),
    "split": lambda key, text: text.replace(" ", "\n", 1),
    "glued": lambda key, text: text.replace("{name} is", "{name}is"),
    "other rule": lambda key, text: text.replace("-----", "======"),
    "own words": lambda key, text: OWN_WORDS.get(key, text),
    "no prompt": lambda key, text: "" if key in PROMPTS else text,
    "banner": lambda key, text: f"*** debug ***\n{text}" if key == "title" else text,
}
RIVALS = {"found": "absent", "absent": "found", "short": "invalid", "invalid": "short"}


def stockroom(messages=MESSAGES, wrong=(), left_out=(), crash=False):
    def say(key, **values):
        if key in left_out:
            return ""
        if key in wrong:
            values = {k: v + 1 if k == "left" else v for k, v in values.items()}
            key = RIVALS.get(key, "short" if key == "farewell" else key)
        return messages[key].format(**values) + ("" if key in PROMPTS[1:] else "\n")

    def program():
        stock, text = dict(STOCK), say("title")
        while (choice := (yield text + say("menu") + say("choice"))) != "4":
            if choice == "1":
                name = yield say("name")
                text = say("found" if name in stock else "absent", name=name)
            elif choice == "2":
                name = yield say("name")
                amount = int((yield say("amount")))
                enough = amount <= stock[name]
                stock[name] -= amount * enough
                text = say(
                    "taken" if enough else "short", name=name, amount=amount, left=stock[name]
                )
            elif choice == "3":
                text = "".join(say("row", name=n, price=len(n) / 4, left=stock[n]) for n in stock)
            else:
                text = say("invalid")
        if crash:
            raise CrashError(say("farewell"))
        return say("farewell")

    return program


def homework(cases):
    return Homework(stockroom(), cases, data=" ".join(f"{k} {v}" for k, v in STOCK.items()))


HOMEWORK = homework(CASES)
EXPORTED = homework({name: typed for name, typed in CASES.items() if "hidden" not in name})


@st.composite
def slipped(draw):
    """The messages, with a slip in each of several."""
    slips = draw(st.dictionaries(st.sampled_from(list(MESSAGES)), st.sampled_from(list(SLIPS))))
    return MESSAGES | {key: SLIPS[slip](key, MESSAGES[key]) for key, slip in slips.items()}


answers = st.sets(st.sampled_from(ANSWERS), max_size=2)
seeded = settings(max_examples=30, derandomize=True, deadline=None, database=None)


def test_the_model_earns_full_marks_and_each_wrong_answer_fails_its_own_check():
    assert HOMEWORK.score(stockroom()) == 100
    checks = {
        "found": "find",
        "absent": "find",
        "taken": "take",
        "short": "short",
        "invalid": "invalid",
    }
    for key, check in checks.items():
        assert check in failed(HOMEWORK.findings(stockroom(wrong={key})))


@seeded
@given(slipped())
def test_slips_alone_fail_nothing_and_cost_a_tenth_at_most(messages):
    assert failed(HOMEWORK.findings(stockroom(messages))) == set()
    assert HOMEWORK.score(stockroom(messages)) >= 90


@seeded
@given(
    slipped(),
    st.sets(st.sampled_from(["found", "taken", "row", "short"]), max_size=2),
    answers,
    st.booleans(),
)
def test_adding_slips_never_changes_which_checks_fail(messages, wrong, left_out, crash):
    # The rival of a wrong answer must be printed somewhere, or nothing tells what its words mean.
    faults = {
        "wrong": wrong,
        "left_out": left_out - {RIVALS.get(key) for key in wrong},
        "crash": crash,
    }
    without = HOMEWORK.findings(stockroom(**faults))
    assert failed(HOMEWORK.findings(stockroom(messages, **faults))) == failed(without)


@seeded
@given(slipped(), st.sampled_from(ANSWERS), st.booleans())
def test_leaving_an_answer_out_never_earns_more_than_getting_it_wrong(messages, key, crash):
    # The message keeps the model's words: a slip that is never printed cannot be charged.
    messages = messages | {it: MESSAGES[it] for it in (key, RIVALS.get(key, "short"))}
    left_out = HOMEWORK.score(stockroom(messages, left_out={key}, crash=crash))
    assert left_out <= HOMEWORK.score(stockroom(messages, wrong={key}, crash=crash))


@seeded
@given(slipped())
def test_a_program_of_menus_and_prompts_earns_next_to_nothing(messages):
    assert HOMEWORK.score(stockroom(messages, left_out=ANSWERS)) <= 5


@seeded
@given(
    slipped(),
    st.sampled_from(
        ["{name}: looked up", "Search done.", *map(OWN_WORDS.get, ("found", "absent"))]
    ),
)
def test_one_text_stands_for_at_most_one_message(messages, text):
    findings = HOMEWORK.findings(stockroom(messages | {"found": text, "absent": text}))
    assert "find" in failed(findings)


@seeded
@given(slipped(), answers, answers, st.booleans())
def test_the_students_copy_agrees_on_the_visible_cases(messages, wrong, left_out, crash):
    def visible(findings):
        cases = [case for check in findings.checks for case in check.cases if not case.hidden]
        return cases, [f for f in (*findings.slips, *findings.shared_faults) if not f.hidden]

    program = stockroom(messages, wrong, left_out, crash)
    assert visible(HOMEWORK.findings(program)) == visible(EXPORTED.findings(program))
