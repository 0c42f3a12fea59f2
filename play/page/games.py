"""What each of the page's games needs to know of a puzzle."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ...puzzles.board.entry import Entry
from ...puzzles.board.glyphs import Drawing, Figure, Role
from ...puzzles.board.places import Cell
from ..judging.referee import Referee
from .art import Data, board_art, joints, stamp, stamps
from .hints import hint_data
from .rules import rule_data


def marking_data(entry: Entry, drawing: Drawing, seconds: float) -> Data:
    puzzle, family = entry.puzzle, entry.puzzle.family
    referee = Referee(puzzle)
    inputs, model = referee.inputs, rule_data(referee)
    # Large sizes share a variable, so a hint needs the answer's own numbers.
    solved = family.drawing(puzzle, entry.solution) if inputs.sizes and entry.solution else drawing
    return {
        "game": "marking",
        "pens": [
            (tool, size, [(*state[:3], state.figure.word, *state[4:]) for state in states])
            for tool, size, states in inputs.pens
        ],
        "sites": inputs.sites,
        "hasSizes": inputs.sizes,
        "largestTyped": referee.largest_typed,
        "hasRectangles": any(rule.makes_rectangles for rule in family.bound_rules),
        "hasRuns": Role.RUNS in drawing.roles,
        "blank": inputs.blank,
        "cycles": inputs.cycles,
        "joints": joints(puzzle, drawing),
        "numbers": [[g.at, g.text] for g in solved.glyphs if g.figure == Figure.DIGIT],
        "stamps": stamps(drawing, inputs),
        "hidesClues": family.hides_clues,
        "model": model,
        **hint_data(entry, referee, seconds),
    }


def route_data(entry: Entry) -> Data:
    puzzle = entry.puzzle
    routes = puzzle.family.model(puzzle).routes
    cells = list(routes[0].places) if routes else [puzzle.start]
    edges = routes[0].edges[: len(cells)] if routes else [{}]
    number = {cell: at for at, cell in enumerate(cells)}
    return {
        "game": "routing",
        "hops": puzzle.family.answer.hops,
        "cells": cells,
        "near": [[other for other in out if other < len(cells)] for out in edges],
        "start": number[puzzle.start],
        "answer": [number[cell] for cell in entry.solution or ()],
    }


def move_data(entry: Entry, drawing: Drawing) -> Data:
    """Each arc is a move, the position that it ends in, its goals as bits, and the pieces' way."""
    puzzle, game = entry.puzzle, entry.puzzle.family.answer
    plan = game.plan(puzzle)

    def way(position: Hashable, move: int) -> list[Sequence[Cell]]:
        return list(map(game.pieces, game.path(puzzle, position, game.moves[move])))

    bare = game.scene(puzzle, plan.positions[0], ())
    fixed = [glyph for glyph in bare.glyphs if glyph.figure != Figure.BALL]
    return {
        "game": "moving",
        "art": board_art(replace(bare, glyphs=fixed)),
        "ball": stamp(drawing, Figure.BALL),
        "goal": stamp(drawing, Figure.GOAL),
        "moves": game.moves,
        "goals": game.goals(puzzle),
        "start": game.pieces(plan.positions[0]),
        "arcs": [
            [(*arc, way(position, arc[0])) for arc in arcs]
            for position, arcs in zip(plan.positions, plan.arcs, strict=True)
        ],
    }
