// How a hand draws lines and walls: by dragging from point to point, by tapping, or by keys.

// In cells: how far a tap may be from a link, alone or where a cell takes taps too; how far a press
// moves before it is a drag; and how near to the grid a wall's stroke begins.
const TAP_REACH = 0.48,
  SHARED_TAP_REACH = 0.28,
  DRAG_START = 0.3,
  ON_THE_GRID = 0.22;
// Where regions are rectangles, nearly any drag is meant for one.
const JUST_ON_THE_GRID = 0.04;
// How far from its middle a tap is still on a clue: one among lines round cells, or on a line.
const ON_A_NUMBER = 0.3,
  ON_AN_ISLAND = 0.45;

// How far a point is from a link, less half a cell at each of its ends.
function distanceTo({ at, ends: [first, last] }, point) {
  const spare = [0, 1].map((axis) => Math.max(Math.abs(last[axis] - first[axis]) - 1, 0) / 2);
  return Math.hypot(
    ...[0, 1].map((axis) => Math.max(Math.abs(point[axis] - at[axis]) - spare[axis], 0)),
  );
}

class LineHand extends TwoWayHand {
  // `inCells` is the hand for the cells, if they take marks too.
  constructor(game, links, inCells) {
    super(game);
    Object.assign(this, {
      links,
      inCells,
      leaving: new Map(),
      sides: new Map(),
      pad: inCells?.pad,
      showsCursor: inCells?.showsCursor,
    });
    this.isWalls = links[0]?.pen.tool === "wall";
    this.isOnCorners = this.isWalls || (links.length > 0 && !isJoining(links[0]));
    for (const site of links) {
      this.sides.set(`${site.at}`, site);
      // A wall is drawn from corner to corner, and ruled out from cell to cell.
      for (const [one, other] of [site.ends, ...(this.isWalls ? [cornersOf(site.at)] : [])]) {
        this.leaving
          .set(`${one} ${wayFrom(one, other)}`, site)
          .set(`${other} ${wayFrom(other, one)}`, site);
      }
    }
    this.tools = [...this.choices("Draw", "Rule out"), ...(inCells?.pad ? inCells.tools : [])];
    this.help = this.instructions();
  }
  instructions() {
    const hasDoubles = this.links[0]?.pen.states.size > 2;
    return [
      this.isWalls
        ? "Drag along the grid to draw walls, or from a cell's middle to outline a rectangle. Or tap an edge."
        : this.isOnCorners
          ? "Drag from dot to dot, or tap between two."
          : "Drag from one cell towards another, or tap between the two.",
      hasDoubles ? "Again doubles it, and once more clears it." : "Again clears it.",
      this.inCells ? "Tap a cell's middle to mark the cell." : "",
      "The right button puts a cross for “not here”. Keys: arrows move;",
      this.isOnCorners
        ? "W, A, S and D draw that side of the cell,"
        : "Shift and an arrow draws and moves; W, A, S and D draw on the spot,",
      `and with Shift they cross it out${this.inCells ? "; Space shades the cell, and Enter marks it clear" : ""}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  press(point, isOther) {
    const mark = this.markFor(isOther),
      cell = cellAt(point);
    const slack = this.game.puzzle.hasRectangles ? JUST_ON_THE_GRID : ON_THE_GRID,
      isInside = point.every((n, axis) => Math.abs(n - cell[axis]) < 0.5 - slack);
    const isBox = this.isWalls && isInside && mark === ON && this.board.has(cell);
    const snap = this.isOnCorners && !(this.isWalls && mark === OFF) ? cornerAt : cellAt;
    this.stroke = {
      start: point,
      from: snap(point),
      snap,
      mark,
      isOther,
      isBox,
      isDrag: false,
      hasLeft: false,
      drawn: [],
    };
    this.board.select(cell);
  }
  drag(point) {
    const { stroke } = this,
      to = stroke.snap(point);
    if (!(stroke.isDrag ||= distance(point, stroke.start) > DRAG_START)) return;
    this.board.select(cellAt(point));
    if (stroke.isBox) return this.outline(cellAt(stroke.start), this.board.cursor);
    while (!same(stroke.from, to)) {
      const [down, across] = wayFrom(stroke.from, to),
        way = down ? [down, 0] : [0, across];
      this.follow(this.leaving.get(`${stroke.from} ${way}`));
      [stroke.from, stroke.hasLeft] = [beside(stroke.from, way), true];
    }
  }
  release() {
    const { start, mark, isOther, isDrag, hasLeft, isBox } = this.stroke;
    if (hasLeft || (isDrag && isBox)) return;
    if (this.isOnClue(start)) return this.inCells?.press(start, mark === OFF);
    // Where spans cross, the one that has a mark is meant.
    const far = (site) => distanceTo(site, start) - (this.game.markOf(site) ? 0.01 : 0);
    const reach = this.inCells ? SHARED_TAP_REACH : TAP_REACH;
    const [site] = this.links
      .filter((each) => !each.given && distanceTo(each, start) < reach)
      .sort((a, b) => far(a) - far(b));
    if (site) this.toggle(site, mark);
    else this.inCells?.press(start, this.inCells.pad ? isOther : mark === OFF);
  }

  isOnClue(point) {
    const cell = cellAt(point),
      reach = this.isOnCorners ? ON_A_NUMBER : ON_AN_ISLAND;
    return this.game.referee.clued.has(`${cell}`) && distance(point, cell) < reach;
  }

  // The first link says whether the stroke draws or rubs out. Going back takes the last one back.
  follow(site) {
    const { stroke, game } = this,
      last = stroke.drawn.at(-1);
    if (!site || site.given) return;
    if (last?.site === site && !same(last.from, stroke.from))
      return game.mark(site, stroke.drawn.pop().before);
    if (stroke.drawn.some((each) => each.site === site)) return;
    stroke.drawn.push({ site, from: stroke.from, before: game.markOf(site) });
    if (!last) stroke.made = this.toggle(site, stroke.mark);
    else if (stroke.made || game.markOf(site) === stroke.mark) game.mark(site, stroke.made);
  }

  // Walls all round a rectangle, and none inside it.
  outline(one, other) {
    const isIn = (cell) => cell.every((n, axis) => (n - one[axis]) * (n - other[axis]) <= 0);
    this.game.progress.revert();
    for (const site of same(one, other) ? [] : this.links) {
      const inside = site.ends.filter(isIn).length;
      if (inside) this.game.mark(site, inside === 1 ? ON : "");
    }
  }

  key(event) {
    const { key, shiftKey } = event,
      { board } = this,
      isArrow = key in ARROWS;
    const way = isArrow ? shiftKey && ARROWS[key] : WASD[key.toLowerCase()];
    if (!way) return this.inCells?.key(event);
    const site = this.isOnCorners
      ? this.sides.get(`${beside(board.cursor, way, 0.5)}`)
      : this.leaving.get(`${board.cursor} ${way}`);
    return () => {
      this.toggle(site, shiftKey && !isArrow ? OFF : ON);
      if (isArrow && site && !site.given && !this.isOnCorners)
        board.select(site.ends.find((end) => !same(end, board.cursor)));
    };
  }
}
