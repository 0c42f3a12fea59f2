// The game of marking sites: cells, edges or spans. puzzles/answers/inputs.py says what they are.

const ON = "#",
  OFF = ".",
  TWICE = "=";

const literalsOf = (site, state) => state.literals.map((n) => n + Math.sign(n) * site.before);
const isThings = ({ tool, states }) => tool === "shade" && states.get(ON).figure !== "shade";
const notesKey = (site) => `${site.key} notes`;
const isJoining = (site) => site.ends.length && site.ends.every(isCell);
const briefName = (site) =>
  isJoining(site)
    ? site.ends.map(shortName).join(site.pen.tool === "wall" ? "|" : "-")
    : shortName(site.at);
const siteName = (site) => (site.ends.length ? briefName(site) : cellName(site.at));

function penFrom([tool, size, rows], number) {
  const states = rows.map(([mark, name, literals, figure, text, key]) => ({
      mark,
      name,
      literals,
      figure,
      text,
      key,
    })),
    uses = {};
  for (const { literals } of states) uses[literals] = (uses[literals] ?? 0) + 1;
  return {
    number,
    tool,
    size,
    states: new Map(
      states.map((state) => [state.mark, { ...state, isShared: uses[state.literals] > 1 }]),
    ),
  };
}

class Marking {
  constructor(puzzle, board) {
    const pens = puzzle.pens.map(penFrom);
    Object.assign(this, {
      puzzle,
      board,
      siteOf: [],
      clued: new Set(puzzle.art.clues.map(([key]) => key)),
    });
    this.sites = puzzle.sites.map(([pen, before, at, ends, given], number) => ({
      pen: pens[pen],
      before,
      at,
      ends,
      given,
      cycle: puzzle.cycles[number],
      key: (ends.length ? ends : [at]).join(" "),
    }));
    for (const site of this.sites)
      for (let v = 1; v <= site.pen.size; v++) this.siteOf[site.before + v] = site;
    this.cellSites = new Map(
      this.sites.filter((site) => !site.ends.length).map((site) => [site.key, site]),
    );
    this.hasCorners = this.sites.some(
      (site) => site.pen.tool === "number" && !site.given && this.clued.has(site.key),
    );
    this.hasThings = pens.some(isThings);
    this.referee = new Referee(puzzle.model, (v) => {
      const site = this.siteOf[v];
      return !site ? [] : site.ends.length ? site.ends : [site.at];
    });
    const walls = this.sites.filter((site) => site.pen.tool === "wall");
    this.regions = walls.length ? new Regions(walls, this.referee) : null;
    this.progress = new Progress(puzzle.key, (state) => this.upgraded(state));
    this.hints = new Hints(this);
    this.hand = handFor(this);
  }

  // The first release had a 1, 0 or -1 for each variable.
  upgraded(state) {
    if (state.length !== this.puzzle.model.shown + 1) return null;
    const marks = this.sites.map((site) => [
      site.key,
      !site.given && { 1: ON, "-1": OFF }[state[site.before + 1]],
    ]);
    return Object.fromEntries(marks.filter(([, mark]) => mark));
  }

  stateOf(site) {
    return site.pen.states.get(site.given || this.progress.get(site.key));
  }
  markOf(site) {
    return this.stateOf(site)?.mark ?? "";
  }
  // The variable that says that it is blank, if it may be.
  blankOf(site) {
    const state = site.pen.states.get(this.puzzle.blank);
    return state && literalsOf(site, state)[0];
  }
  notesOf(site) {
    return this.progress
      .get(notesKey(site))
      .split(" ")
      .filter((mark) => site.pen.states.has(mark));
  }
  mark(site, mark) {
    if (site && !site.given) this.progress.set(site.key, mark);
  }
  commit() {
    this.progress.commit();
  }
  restart() {
    this.progress.marks = {};
    this.progress.commit();
  }
  hint() {
    return this.hints.next();
  }

  // What the marks say of each variable.
  values() {
    const { referee, sites } = this,
      marks = new Values(referee.variables),
      used = new Set(referee.isSequence ? sites.map((site) => this.stateOf(site)) : []);
    used.delete(undefined);
    for (const site of sites) {
      const state = this.stateOf(site);
      if (state && site.pen.tool === "number")
        marks.array.fill(-1, site.before + 1, site.before + site.pen.size + 1);
      if (state) for (const literal of literalsOf(site, state)) marks.set(literal);
      // A number that stands only once is plainly in no other cell.
      else for (const other of used) marks.set(-literalsOf(site, other)[0]);
    }
    return marks;
  }

  judge() {
    const { referee, puzzle } = this,
      marks = (this.marks = this.values());
    // Whatever is left unmarked counts as not there.
    const filled = marks.copy();
    for (const site of puzzle.blank ? this.sites : [])
      if (!this.stateOf(site)) filled.set(this.blankOf(site));
    for (let v = 1; v <= referee.shown; v++) filled.array[v] ||= -1;
    const groups = puzzle.hasSizes
      ? sizedGroups(this.sites, (site) => this.markOf(site))
      : (this.regions?.judge(filled) ?? { done: new Set(), faults: [] });
    [this.settled, this.borders] = [groups.done, groups.borders ?? []];
    [this.inspection, this.narrowed] = [new Inspection(referee, marks), referee.narrowed(marks)];
    if (this.hasThings)
      this.reached = referee.narrowed(
        Object.assign(marks.copy(), { array: marks.array.map((value) => Math.max(value, 0)) }),
      );
    const met = this.regions ? [] : referee.met(filled);
    this.met = new Map(met.map((group) => [group.clue, this.fadeOf(group)]));
    for (const key of this.settled.size ? this.clued : []) {
      if (cellsAt(placeOf(key)).every((cell) => this.settled.has(`${cell}`)))
        this.met.set(key, "met");
    }
    this.won =
      !groups.faults.length && (this.isKnownAnswer(filled) || !!canBeKept(referee.whole, filled));
    this.faults = this.won ? [] : distinct(this.faultsBeside(groups));
  }

  // The plainest kind of fault hides those that follow from it.
  faultsBeside(groups) {
    const { inspection, marks, referee } = this,
      faults =
        orNothing(groups.faults) ?? orNothing(inspection.faults()) ?? inspection.faultsOnceClosed();
    if (faults.length || marks.array.subarray(1, referee.shown + 1).includes(0)) return faults;
    // A fault may lie too deep among the helpers for any one constraint to see.
    const places = this.regions
      ? [...this.regions.sides.keys()].filter((cell) => !this.settled.has(cell)).map(placeOf)
      : [...this.clued].filter((key) => !this.met.has(key)).map(placeOf);
    return [{ text: "all is marked, and the rules are not kept", places }];
  }
  isKnownAnswer(filled) {
    const { answer, model } = this.puzzle;
    return (
      !!answer &&
      filled.tally(answer)[0] === answer.length &&
      filled.array.slice(0, model.shown + 1).filter((value) => value > 0).length === answer.length
    );
  }

  // Whether a thing that is placed rules this site out.
  isReached(site) {
    return this.reached.of(site.before + 1) < 0;
  }

  // A clue with nothing left to mark is done. One that holds only because nothing is marked stays.
  fadeOf({ variables }) {
    const shown = variables.filter((v) => v <= this.referee.shown);
    if (shown.length && shown.every((v) => this.narrowed.array[v])) return "met done";
    return !shown.length || shown.some((v) => this.marks.array[v] > 0) ? "met" : "";
  }

  status() {
    if (this.won) return "You won: every rule is kept.";
    const more = this.faults.length > 1 ? ` (+${this.faults.length - 1} more)` : "";
    return this.faults.length
      ? `Contradiction: ${this.faults[0].text}.${more}`
      : `No contradiction.${this.leftToShade()}`;
  }

  // Once a loop has closed, every cell that it leaves out is to be shaded, if any is.
  leftToShade() {
    const loops = this.referee.others.filter(({ kind }) => kind === "loop");
    if (!loops.some((loop) => closedEdges(loop, this.marks).length)) return "";
    const drawn = this.sites.filter((site) => this.markOf(site) === ON),
      taken = new Set(drawn.flatMap((site) => (site.ends.length ? site.ends : [site.at])).map(String)),
      left = [...this.cellSites.values()].filter((site) => !site.given && !taken.has(site.key));
    const named = listed(left.slice(0, MOST_PLACES_NAMED).map(briefName));
    return left.length
      ? ` The loop is done. Shade the ${plural(left.length, "cell")} left off it: ${named}${left[MOST_PLACES_NAMED] ? " and on" : ""}.`
      : "";
  }
  get isInTrouble() {
    return this.faults.length > 0;
  }

  scene() {
    return markedScene(this);
  }
}
