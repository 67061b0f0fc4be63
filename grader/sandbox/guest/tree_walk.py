"""Walks a program's syntax tree, for the policy and for the clues."""

import ast


def all_nodes(tree: ast.AST) -> list[ast.AST]:
    """List the nodes of a tree, breadth first. It runs for every program, and is quicker than `ast.walk`."""
    nodes = [tree]
    for node in nodes:  # The list grows while the loop runs.
        kind = type(node)
        if kind is ast.Name or kind is ast.Constant:
            continue
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, ast.AST):
                nodes.append(child)
            elif type(child) is list:
                nodes += [item for item in child if isinstance(item, ast.AST)]
    return nodes
