"""Turns the template of a law into the text of a claim, for the generators of soundness.py."""

import re

RELATIONS = {"<=": ["<", "=", ">="], ">=": [">", "=", "<="], "=": ["<=", ">=", "!="]}
RELATIONS |= {"<": ["<="], ">": [">="]}
# A constant, and what may take its place.
NEAR = ["1", "2", "3", "(1/2)", "({} + 1/100)", "({} - 1/100)"]


def with_relations(rng, body, rate):
    """The text with that share of its relations changed."""

    def relation(match):
        return rng.choice(RELATIONS[match[0]]) if rng.random() < rate else match[0]

    return re.sub(r"(?<= )(?<!let \w )([<>]=?|=)(?= )", relation, body)


def with_pieces(rng, body, pieces, rate):
    """The text with each piece written out, and that share of them not as they are meant."""
    drawn = {}

    def piece(match):
        meant, *others = pieces[match[0]].split("; ")
        if match[0] not in drawn or rng.random() < 0.06:
            drawn[match[0]] = rng.choice(others) if rng.random() < rate else meant
        return drawn[match[0]]

    body = re.sub("|".join(rf"\b{name}\b" for name in pieces), piece, body)
    return re.sub(r"TRUE (and|=>) | and TRUE", "", body).removeprefix("TRUE => ")


def with_loops(body, clause, pair):
    """The text with a clause for each # and #j, and two for each ##, which `pair` compares."""

    def loop(match):
        text = clause()
        if match[0] == "##":
            text = text.split(" if ")[0]
            return f"{text} {at(text, 'j')} if {pair}"
        return at(text, "j") if match[0] == "#j" else text

    return re.sub(r"#[#j]?", loop, body)


def with_terms(rng, body, terms, rate):
    """The text with that share of the names replaced, each by one term wherever it occurs."""
    drawn = {name: rng.choice(forms) for name, forms in terms.items() if rng.random() < rate}
    return re.sub(r"\w+", lambda m: f"({drawn[m[0]]})" if m[0] in drawn else m[0], body)


def with_slip(rng, body, changes):
    """The text with one change, if any applies. Each is a pattern and what may take its place."""
    places = [(list(re.finditer(pattern, body)), new) for pattern, new in changes]
    if not (places := [place for place in places if place[0]]):
        return body
    matches, new = rng.choice(places)
    match = rng.choice(matches)
    text = rng.choice(new).format(match[0], *match.groups())
    return body[: match.start()] + text + body[match.end() :]


# Slips that any law may suffer: a hypothesis dropped, the converse, a constant or a sign changed.
SLIPS = [
    (r"(?:^|(?<=; ))[^;]*(?<!<)=> ", [""]),
    (r"(?:^|(?<=; )|(?<= and ))(?:(?! and )[^;])* and (?=.*=>)", [""]),
    (r"(?<![<=])=>", ["<=>"]),
    (r"(?<![\w.^])\d+(?![\w.])", NEAR),
    (r"(?<= )(<=|>=) ", ["{}(99/100)*", "{}(101/100)*", "{}2*"]),
    (r" [+-] ", [" + ", " - "]),
]


def usually(rng, choices, rate):
    """The first choice, which is the one meant, or at that rate another."""
    return rng.choice(choices[1:]) if rng.random() < rate else choices[0]


def law_from(rng, groups):
    """One line of one of the texts, all lines being as likely, and what goes with its text."""
    lines = [(line, rest) for text, *rest in groups for line in text.strip().splitlines()]
    line, rest = rng.choice(lines)
    return line, *rest


def at(text, index):
    return re.sub(r"\bi\b", index, text)


def applied(body, name, function):
    """The text with the function written out wherever the name is applied to a term."""
    call = rf"\b{name}\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
    return re.sub(call, lambda match: f"({function.replace('@', f'({match[1]})')})", body)


def binders(body, domains, shape="1..n"):
    """Each name that the body, or the domain of a later name, uses."""
    found = []
    for name, domain in reversed(domains.items()):
        if use := re.search(rf"\b{name}\b(\[)?", " ".join([body, *found])):
            found.insert(0, f"{name}{f'[{shape}]' * bool(use[1])} in {domain}")
    return "; ".join(found)
