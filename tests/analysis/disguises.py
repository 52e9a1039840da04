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


def mix(source, chance):
    for disguise in (respell, reorder, rename, recomment, reformat):
        source = disguise(source, chance)
    return source


def padded_mix(source, chance):
    return mix(pad(source, chance), chance)


DISGUISES = (rename, reformat, recomment, reorder, respell, pad, mix, padded_mix)
