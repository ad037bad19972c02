"""Copies of a function, each with one small change."""

import ast
import copy
import inspect
import textwrap

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
CONFUSED = [
    ("mean", "sum", "median"),
    ("min", "max"),
    ("minimum", "maximum"),
    ("argmin", "argmax"),
    ("argsort", "sort"),
    ("sin", "cos"),
    ("exp", "log"),
    ("std", "var"),
    ("zeros", "ones"),
    ("abs", "sign", "square", "sqrt"),
    ("any", "all"),
    ("lam_best", "lam_one_se"),
    ("best_subset", "forward_selection"),
    ("ridge", "lasso"),
]


def mutants(function, *, thorough=False):
    """Yield (source, function). `thorough` makes about three times as many."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    tree.decorator_list = []
    tree.returns = None
    for argument in tree.args.args:
        argument.annotation = None
    variables = {argument.arg for argument in tree.args.args}
    variables |= {n.id for n in ast.walk(tree) if is_name(n) and isinstance(n.ctx, ast.Store)}
    seen = {ast.unparse(tree)}
    for put, node in list(places(tree)):
        for other in [*changes(node), *(more_changes(node, variables) if thorough else [])]:
            put(other)
            source = ast.unparse(tree)
            put(node)
            if source not in seen:
                seen.add(source)
                namespace = dict(function.__globals__)
                exec(source, namespace)
                yield source, namespace[tree.name]


def places(parent):
    """Every node below `parent`, with a function that puts another node in its place."""
    for field, value in ast.iter_fields(parent):
        if field == "annotation":
            continue
        for index, node in enumerate(value if isinstance(value, list) else [value]):
            if not isinstance(node, ast.AST):
                continue

            def put(other, field=field, value=value, index=index):
                if isinstance(value, list):
                    value[index] = other
                else:
                    setattr(parent, field, other)

            yield put, node
            yield from places(node)


def changes(node):
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if isinstance(node, ast.stmt):
        yield ast.Pass()
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right, ast.BinOp(right, op, left))
            yield from (altered(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.AugAssign(op=op):
            yield from (altered(node, op=other()) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BoolOp(values=values):
            yield from values
        case ast.Compare(ops=[_]):
            yield from (altered(node, ops=[other()]) for other in COMPARISONS)
        case ast.If() | ast.IfExp():
            yield from (altered(node, test=ast.Constant(always)) for always in (True, False))
        case ast.For(body=body):
            yield altered(node, body=[*body, ast.Break()])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(number, (value + 1, 0, -value))
        case ast.Constant(str(value)):
            yield ast.Constant(value.upper())
        case ast.Call(func, args, keywords):
            yield from (arg for arg in args if not isinstance(arg, ast.Starred))
            if isinstance(func, ast.Attribute):
                yield func.value
            for dropped in keywords:
                yield altered(node, keywords=[k for k in keywords if k is not dropped])
            if len(args) > 1:
                yield altered(node, args=[args[1], args[0], *args[2:]])
        case ast.Attribute(value, attr):
            if attr == "T":
                yield value
            yield from (altered(node, attr=other) for other in confused_with(attr))
        case ast.Name(name):
            yield from map(ast.Name, confused_with(name))
        case ast.Subscript(value) if not ast.unparse(value).startswith("np."):  # np.r_ is endless
            yield value
        case ast.Slice():
            yield from (altered(node, lower=None), altered(node, upper=None))
            yield altered(node, lower=node.upper, upper=node.lower)


def more_changes(node, variables):
    if is_read(node, variables):
        yield from map(ast.Name, sorted(variables))
    if is_read(node, variables) or isinstance(node, ast.BinOp | ast.Call):
        yield from (ast.UnaryOp(ast.USub(), node), ast.Call(ast.Name("abs"), [node], []))
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from map(number, (node.value - 1, node.value * 2, node.value // 10))


def number(value):
    return ast.parse(repr(value), mode="eval").body


def altered(node, **fields):
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def confused_with(name):
    return [other for group in CONFUSED if name in group for other in group]


def is_name(node):
    return isinstance(node, ast.Name)


def is_read(node, variables):
    return is_name(node) and node.id in variables and isinstance(node.ctx, ast.Load)
