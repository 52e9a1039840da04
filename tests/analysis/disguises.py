"""Mechanical disguises of C++ source. None of them uses the parser that they are meant to fool."""

import re

_TOKEN = re.compile(
    r"""\#[^\n]*\n|//[^\n]*\n|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\w[\w.]*(?<=\d)|\w+"""
    r"|\s+|::|->|\+\+|--|&&|\|\||<<=?|>>=?|[-+*/%<>=!|&^]=|.",
    re.DOTALL,
)
_DECLARED = re.compile(
    r"\b(?:int|bool|char|void|string|struct|class|auto|size_t|RandGen)\b[\s&*]*(\w+(?:, *\w+)*)"
    r"|>[\s&]*(\w+)\s*[(,;)]"
)
_RESERVED = {"main", "int", "bool", "char", "const", "string", "vector", "size", "count", "ws"}


def rename(source, chance):
    code = "".join(token for token in _TOKEN.findall(source) if token[0] not in "\"'#/")
    declared = re.findall(r"[A-Za-z_]\w*", " ".join(map(" ".join, _DECLARED.findall(code))))
    names = {name: f"v{chance.getrandbits(32):x}" for name in declared if name not in _RESERVED}
    return "".join(names.get(token, token) for token in _TOKEN.findall(source))


def reformat(source, chance):
    def respace(token):
        if token.isspace():
            return chance.choice([" ", " ", " ", "  ", "\t", "\n"])
        return f"\n{token}" if token[0] == "#" else token

    return "".join(map(respace, _TOKEN.findall(source)))


def recomment(source, chance):
    def change(token):
        if token.startswith(("//", "/*")):
            return "\n"
        if token in ";{" and chance.random() < 0.2:
            return f"{token} /* step {chance.randrange(99)} */"
        return token

    return "// Somebody Else\n" + "".join(map(change, _TOKEN.findall(source)))


def reorder(source, chance):
    """Shuffle the outermost functions, and declare them first."""
    rest, functions, piece, depth = [], [], [], 0
    for token in _TOKEN.findall(source):
        piece.append(token)
        depth += (token == "{") - (token == "}")
        if depth == 0 and (token in ";}" or token[0] == "#"):
            text = "".join(piece)
            head = "".join(t for t in piece if not t.startswith(("//", "/*"))).partition("{")[0]
            if token == "}" and head.rstrip().endswith((")", "const")):
                functions.append(text)
                text = "" if re.search(r"(?<!std)::", head) else f"{head};"
            rest.append(text)
            piece = []
    chance.shuffle(functions)
    return "".join(rest + functions + piece)


def respell(source, _chance):
    source = re.sub(r"(?<=; )(\w+)\+\+\)", r"++\1)", source)
    source = re.sub(r"(?<=\s)(\w+)\+\+;", r"\1 += 1;", source)
    source = re.sub(r"; (\w+) < (\w+);", r"; \2 > \1;", source)
    source = re.sub(r"<< (?:std::)?endl", r'<< "\\n"', source)
    return re.sub(r"(?<![:\w])(cout|cin)\b", r"std::\1", source)


def pad(source, chance):
    """Add a third as many lines again, in functions that nothing calls."""
    for number in range(source.count("\n") // 18):
        steps = [
            f"    {chance.choice('ab')} = a {chance.choice('+-*')} {chance.randrange(2, 999)};\n"
            for _ in range(3)
        ]
        source += f"\nint spare{number}(int a, int b) {{\n{''.join(steps)}    return a + b;\n}}\n"
    return source


def _scatter(source, chance, statements):
    """Put statements at random between those of the functions' bodies."""
    tokens = _TOKEN.findall(source)
    code = [n for n, token in enumerate(tokens) if token.strip() and token[:2] not in ("//", "/*")]
    places, blocks, brackets = [], [], 0
    for before, here, after in zip(code, code[1:], code[2:], strict=False):
        brackets += (tokens[here] == "(") - (tokens[here] == ")")
        if tokens[here] == "{":
            blocks.append(tokens[before] in (")", "const", "else", "do"))
        elif tokens[here] == "}":
            blocks.pop()
        elif tokens[here] == ";" and blocks[-1:] == [True] and not brackets:
            places += [here] if tokens[after] not in ("else", "while") else []
    for statement in statements:
        tokens[chance.choice(places)] += f"\n{statement}"
    return "".join(tokens)


def _arithmetic(chance, name):
    return f"{name} = {name} {chance.choice('+-*/%')} {chance.randrange(2, 999)};"


def unused_variables(source, chance):
    forms = [
        "int {};",
        "int {} = {};",
        "double {}({});",
        'string {} = "{}";',
        "int {}[{}] = {{1}};",
    ]
    forms += ["const long {} = rand() % {};", "vector<int> {}({}, 0);"]
    lines = [chance.choice(forms).format(f"spare{n}", chance.randrange(2, 99)) for n in range(47)]
    return _scatter(source, chance, lines)


def written_variables(source, chance):
    """Variables that are only written, or read only to write another such."""
    lines = [
        f"int idle{n} = {n}; {_arithmetic(chance, f'idle{n}')} idle{n}++; tally += idle{n};"
        for n in range(30)
    ]
    return "int tally;\n" + _scatter(source, chance, lines)


def false_branches(source, chance):
    heads = ["if (false)", "if (0)", "while (false)", "if (1 > 2)", "if (0 && rand())"]
    blocks = [
        f"{chance.choice(heads)} {{ int z = {n}; {_arithmetic(chance, 'z')} cout << z; }}"
        for n in range(30)
    ]
    return _scatter(source, chance, blocks)


def after_return(source, chance):
    def extend(match):
        steps = " ".join(_arithmetic(chance, "z") for _ in range(8))
        return f"{{ {match[1]} int z = 1; {steps} cout << z; }}"

    return re.sub(r"(?<=\s)((?:return\b[^;\n]*|break|continue);)", extend, source)


def uncalled_functions(source, chance):
    """Far more code than the program has, in functions that only call each other."""
    for n in range(40):
        steps = " ".join(_arithmetic(chance, "a") for _ in range(6))
        source += f"\nint extra{n}(int a) {{ {steps} return extra{max(n - 1, 0)}(a); }}\n"
    return source


PADDINGS = (unused_variables, written_variables, false_branches, after_return, uncalled_functions)


def mix(source, chance):
    for disguise in (respell, reorder, rename, recomment, reformat):
        source = disguise(source, chance)
    return source


def padded_mix(source, chance):
    for padding in (*PADDINGS, pad):
        source = padding(source, chance)
    return mix(source, chance)


DISGUISES = (rename, reformat, recomment, reorder, respell, pad, *PADDINGS, mix, padded_mix)
