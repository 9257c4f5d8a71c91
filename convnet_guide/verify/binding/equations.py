"""Works out any equation or inequality between numerals that a page types for itself."""

import ast
import html
import math
import re
from collections.abc import Iterator

from snippets.working.tree import Tree, evaluate

# The tree's operation for each function and sign that a page may type.
FUNCTIONS = {
    **{name: name for name in ("max", "min", "sqrt", "floor", "ceil", "exp", "ln", "tanh")},
    "sigma": "sigmoid",
    "ReLU": "relu",
}
SIGN_OF: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
ROUGHLY = 0.02
_WORD = r"(?:[A-Za-z]{3,}|[ก-๛]+)"
_NUMBER = r"-?\d[\d.e-]*"
# Words are arithmetic only between two numbers.
IN_WORDS = {
    "+": "plus|บวก(?:กับ|ด้วย)?",
    "-": "minus|ลบ(?:ด้วย)?",
    "*": "times|multiplied by|คูณ(?:กับ|ด้วย)?",
    "/": "divided by|หาร(?:ด้วย)?",
    "=": "equals|is equal to|(?:มีค่า|ได้|จะ)?เท่ากับ",
    "≈": "(?:=|equals|เท่ากับ) ?(?:about|roughly|ประมาณ)",
    ">": "is (?:greater|more|larger|bigger|higher) than|exceeds|(?:ซึ่ง)?(?:มาก|สูง)กว่า",
    "<": "is (?:less|fewer|smaller|lower) than|(?:ซึ่ง)?(?:น้อย|ต่ำ)กว่า",
}
_MEANINGS = "|".join(f"({words})" for words in IN_WORDS.values())
_GIVES = "is|gives|makes|(?:จะ)?ได้|เป็น|คือ"
_SIZED = "anchor|box|image|kernel|map|grid|size|ขนาด|ภาพ|กรอบ"
_LABELS = r"row|column|class|box|cell|layer|epoch|step|lesson|slide|แถว|คอลัมน์|กรอบ|ชั้น|ที่|§|@"
# Each turns a way of writing into the plain arithmetic that TOKEN reads, in this order.
PLAIN = (
    (r"\\left|\\right|\\\\(?= *&? *(?:=|\\approx))|(?<!\\)\\[,;! ]|[`$]|\\(?=[%*])", ""),
    (r"(?<![A-Za-z\d)}*])[*_]+(?=[^\s*])|(?<=[^\s*])[*_]+(?![A-Za-z\d({\\*])", ""),  # emphasis
    (r" ?\*\* ?", "^"),
    (r"[-=]>|<- ", ";"),
    (r"(?<![A-Za-z\d_\])])\[([^\[\]]*)\]", r"(\1)"),
    (r"(?<= )\[(?=\d)", ""),  # a link
    (r"\{,\}|(?<=\d),(?=\d{3}(?!\d))", ""),
    (r"\\begin\{.matrix\}.*?\\end\{.matrix\}", " matrix() "),
    (r"\\(?:operatorname|mathbf)\{(\w+)\}", r"\1"),
    (r"\\text\{([^{}]*)\}", r" \1 "),
    (r"\\l(floor|ceil)|⌊", lambda found: f" {found[1] or 'floor'}("),
    (r"\\r(?:floor|ceil)|⌋", ")"),
    (r"(?<![A-Za-z])e\^(?=\{)", " exp"),
    (r"\\times|\\cdot(?!s)|[×·]|(?<=\d) ?x ?(?=\d)", "*"),
    (r"\\div|÷", "/"),
    (r"−|(?<= )–(?= )", "-"),
    (r"\\approx|\\simeq", "≈"),
    (r"\\leq?\b|<=", "≤"),
    (r"\\geq?\b|>=", "≥"),
    (r"\\neq?\b|!=", "≠"),
    (r"\\lt\b|\\ll\b|≪", "<"),
    (r"\\gt\b|\\gg\b|≫", ">"),
    (r"==|&=|＝|\\equiv", "="),
    (rf"\\({'|'.join(FUNCTIONS)})\b ?", r" \1"),
    ("σ", " sigma"),
    (r" ?(?:billion|พันล้าน)", "e9"),
    (r" ?(?:million|ล้าน)", "e6"),
    (r"(?<=\d) ?(?:thousand|พัน)", "e3"),
    (r"(?<=\d)%", "e-2"),
    (r"(?<=[\d)])\\[dt]?frac", r"*\\frac"),
    (rf"(?<=\d) \({_WORD}[^()\d]*\)", ""),  # a remark
    (rf"(?:{_SIZED}) \d+(?:\*\d+)+(?= ?[A-Za-zก-๛])", " label"),
    (rf"(?<=\d) (?=\([^()]* {_WORD}\))", ";"),
    (
        rf"(?<=[\d)]) ?(?:{_MEANINGS}) ?(?=\(*{_NUMBER}(?![\d.]| ?(?:เท่า(?!กับ)|times(?! \d))))",
        lambda found: f" {list(IN_WORDS)[found.lastindex - 1]} ",
    ),
    (  # 3 anchors × 85 values = 255
        rf"\d {_WORD}(?: [-+*/] {_NUMBER}(?: {_WORD})?)+ [=≈](?! {_NUMBER} [KMG]B)",
        lambda found: re.sub(f" {_WORD}", "", found[0]),
    ),
    # Spaces round its sign tell a sum from a size: "28×28 gives 26×26" is no equation.
    (rf"( [-+*/] {_NUMBER}\)?) (?:{_GIVES}) (?={_NUMBER}(?![\d.]| ?\*))", r"\1 ≐ "),
    (rf"(?i:{_LABELS}) ?\d[\d.]*(?= ?[=≈<>≤≥≠])", " label"),
)
_COMPILED = [(re.compile(pattern, re.DOTALL), plain) for pattern, plain in PLAIN]
_BRACKETED = r"\((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*\)"
FRACTION = re.compile(rf"\\[dt]?frac({_BRACKETED})({_BRACKETED})")
TOKEN = re.compile(
    rf"(?P<relation>[=≐≈<>≤≥≠])|(?P<number>\d+\.?\d*(?<!\.)(?:e-?\d+)?(?![\w\\]))"
    rf"|(?P<arithmetic>(?:{'|'.join(FUNCTIONS)}|matrix)\(|[-+*/^(),])"
    r"|(?P<symbol>[\w\\][\w.]*(?<!\.)[\[(]?)|\S",
    re.ASCII,
)
HAS_RELATION = re.compile(
    r"[=＝≈<>≪≫≤≥≠]|\\(?:approx|simeq|equiv|[lgn]eq?|[lg]t|ll|gg)\b"
    rf"|\d[*_$`)%]* ?(?:{_GIVES}|equals|exceeds|[ก-๛]*(?:กว่า|เท่ากับ))"
)
SIGNS = tuple("=≈<≤≥+×÷−")
LONGEST = 4_000


def runs_on(line: str, following: str) -> bool:
    return line.endswith(SIGNS) or following.startswith(SIGNS[:-1])


def false_equations(text: str) -> Iterator[str]:
    """What is wrong with each. A side that holds a symbol says nothing that can be worked out."""
    text = html.unescape(re.sub(r"<!--[^<>]*-->", "", text[:LONGEST])).replace("\xa0", " ")
    if not re.search(r"\d", text) or not HAS_RELATION.search(text):
        return
    for pattern, plain in _COMPILED:
        text = pattern.sub(plain, text)
    text = text.replace("{", "(").replace("}", ")")
    while (divided := FRACTION.sub(r"(\1/\2)", text)) != text:
        text = divided
    tokens = list(TOKEN.finditer(text))
    for at, token in enumerate(tokens):
        if token["relation"]:
            left, right = side(tokens[:at][::-1], ")", "("), side(tokens[at + 1 :], "(", ")")
            if (
                left
                and right
                and (fault := compared("".join(left[::-1]), token[0], "".join(right)))
            ):
                yield fault


def side(tokens: list[re.Match[str]], opens: str, closes: str) -> list[str]:
    """The arithmetic next to a relation, read outwards from it. None if a symbol is part of it."""
    taken: list[re.Match[str]] = []
    depth = 0
    for token in tokens:
        depth += token[0].endswith(opens) - token[0].endswith(closes)
        is_apart = bool(taken and token["number"] and taken[-1]["number"])
        is_over = depth < 0 or is_apart or (token[0] == "," and not depth)
        if token["symbol"] and taken:
            edge = taken[-1]
            is_glued = edge.start() == token.end() or edge.end() == token.start()
            if is_glued or edge[0] in "+-*/^":
                return []
        if is_over or not (token["number"] or token["arithmetic"]):
            break
        taken.append(token)
    texts = [token[0] for token in taken]
    while texts and texts[-1].endswith(opens):  # the bracket belongs to the words beyond
        texts.pop()
    is_whole = sum(t.endswith("(") for t in texts) == texts.count(")")
    if texts and texts[-1] in "+*/^":  # its other operand is in words
        return []
    return texts if is_whole and re.search(r"\d|matrix", "".join(texts)) else []


def compared(left: str, relation: str, right: str) -> str | None:
    said = f"{left} {relation} {right}".replace("*", " × ").replace("≐", "=")
    try:
        ours, theirs = (flat(ast.parse(pythonic(x), mode="eval").body) for x in (left, right))
        pairs = list(zip(ours, theirs, strict=True))
    except (SyntaxError, ValueError, TypeError, KeyError, ArithmeticError, RecursionError):
        pairs = []
    if not pairs or any(math.isnan(a + b) for a, b in pairs):
        return f"{said} cannot be worked out here. Record it as a Step, and bind its `.steps`"
    if all(holds(a, relation, b, max(last_place(left), last_place(right))) for a, b in pairs):
        return None
    sides = " and ".join(", ".join(f"{x:,.8g}" for x in each) for each in (ours, theirs))
    return f"{said} is false: its sides are {sides}. Mend it, or record it as a Step"


def pythonic(arithmetic: str) -> str:
    return re.sub(r"(?<=[\d)])(?=[(a-df-zR])", "*", arithmetic).replace("^", "**")


def flat(node: ast.expr) -> list[float]:
    parts = node.elts if isinstance(node, ast.Tuple) else [node]
    return [float(evaluate(expression_of(part))) for part in parts]


def expression_of(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.UnaryOp(op=ast.UAdd()):
            return expression_of(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            return ["negative", expression_of(node.operand)]
        case ast.BinOp(op=ast.FloorDiv()):
            return ["floor", ["/", expression_of(node.left), expression_of(node.right)]]
        case ast.BinOp():
            return [SIGN_OF[type(node.op)], expression_of(node.left), expression_of(node.right)]
        case ast.Call(func=ast.Name(id=name)):
            return [FUNCTIONS[name], *map(expression_of, node.args)]
    raise ValueError(node)


def last_place(side: str) -> float:
    """What the last digit of a lone number is worth."""
    number = re.fullmatch(r"-?\d+(?:\.(\d+))?(?:e(-?\d+))?", side)
    return 10.0 ** (int(number[2] or 0) - len(number[1] or "")) if number else 0


def holds(a: float, relation: str, b: float, place: float) -> bool:
    is_equal = math.isclose(a, b, rel_tol=1e-13, abs_tol=1e-12)
    return {
        "=": is_equal,
        "≐": is_equal or abs(a - b) <= place / 2,  # said in words, so perhaps rounded
        "≠": not is_equal,
        "≈": math.isclose(a, b, rel_tol=ROUGHLY, abs_tol=place / 2),
        "<": a < b and not is_equal,
        ">": a > b and not is_equal,
        "≤": a < b or is_equal,
        "≥": a > b or is_equal,
    }[relation]
