"use strict";
// Plays any puzzle from its rule model and drawing. It knows counts, pieces and routes, and no family.

const byId = (id) => document.getElementById(id);
const PUZZLES = JSON.parse(byId("puzzles").textContent);
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const WASD = { w: [-1, 0], s: [1, 0], a: [0, -1], d: [0, 1] };
const WAYS = { "-1,0": "up", "1,0": "down", "0,-1": "left", "0,1": "right" };
const HOP_KEYS = "abcdegij", SEARCH_STEPS = 200000, SMALLEST_CELL = 16, LARGEST_CELL = 56;

const beside = ([r, c], [down, across]) => [r + down, c + across];
const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const cellName = ([r, c]) => `row ${r + 1}, column ${c + 1}`;
const short = ([r, c]) => `(${r + 1}, ${c + 1})`;

// A value is 1, -1, or 0 for not known.
function tally(literals, values) {
  const open = literals.filter((v) => !values[Math.abs(v)]);
  return [literals.filter((v) => values[Math.abs(v)] * v > 0).length, open];
}

function smallestPart([literals, near, fenced], values) {
  const left = new Set([...literals.keys()].filter((at) => values[Math.abs(literals[at])] * literals[at] >= 0));
  const parts = [];
  for (const first of left) {
    const part = [first];
    left.delete(first);
    for (const at of part) part.push(...near[at].filter((other) => left.delete(other)));
    if (fenced || part.some((at) => values[Math.abs(literals[at])])) parts.push(part);
  }
  parts.sort((a, b) => a.length - b.length);
  return parts.length > 1 ? parts[0].map((at) => Math.abs(literals[at])) : [];
}

// Marks on the variables of the answer: cells, or links between cells.
class Marking {
  constructor(puzzle) {
    Object.assign(this, { puzzle, shown: puzzle.places.length, linking: puzzle.unit !== "cell" });
    this.variable = new Map(puzzle.places.flatMap((p, at) => [[`${p}`, at + 1], [`${[...p].reverse()}`, at + 1]]));
    this.owner = [];
    for (const [literals, , , rule] of puzzle.counts) for (const v of literals) this.owner[Math.abs(v)] ??= rule;
    this.state = this.fresh();
  }
  fresh() {
    const marks = Array(this.shown + 1).fill(0);
    for (const cell of this.linking ? [] : this.puzzle.blocked) marks[this.variable.get(`${cell}`)] = -1;
    return marks;
  }
  fits(state) { return state.length === this.shown + 1 && state.every((mark) => [1, 0, -1].includes(mark)); }
  markAt(...places) { return this.state[this.variable.get(`${places}`)]; }
  marked(places, mark, toggling) {
    const v = this.variable.get(`${places}`);
    if (!v || this.puzzle.blocked.some((cell) => same(cell, places[0]))) return null;
    return Object.assign([...this.state], { [v]: toggling && this.state[v] === mark ? 0 : mark });
  }
  // A helper is worked out only by the rule that first mentions it, and no mark is ever inferred.
  broken(values) {
    const { counts, pieces, places } = this.puzzle, failed = new Map();
    for (let moved = true; moved;) {
      moved = false;
      for (const count of counts) {
        const [literals, low, high, rule, at] = count, [held, open] = tally(literals, values);
        if (held > high || held + open.length < low) failed.set(`${rule} ${at}`, [count, held, held + open.length]);
        else if (held === high || held + open.length === low) {
          for (const v of open.filter((v) => Math.abs(v) > this.shown && this.owner[Math.abs(v)] === rule)) {
            values[Math.abs(v)] = Math.sign(v) * (held === high ? -1 : 1);
            moved = true;
          }
        }
      }
    }
    const faults = [...failed.values()].map(([[, , high, rule, at, clue], held, reach]) => {
      const way = held > high ? `many ${this.puzzle.counted}: ${held}` : `few ${this.puzzle.counted}: it can reach only ${reach}`;
      return { at, text: clue ? `${clue} has too ${way}` : this.ruleWords(rule, at) };
    });
    for (const piece of pieces) {
      const at = smallestPart(piece, values).flatMap((v) => places[v - 1] ?? []);
      if (at.length) faults.push({ at, text: this.ruleWords(piece[3], at) });
    }
    return faults;
  }
  ruleWords(rule, at) {
    const where = at.length ? ` at ${at.slice(0, 4).map(short).join(", ")}${at.length > 4 ? " and on" : ""}` : "";
    return `the "${rule}" rule is broken${where}. ${(this.puzzle.rules[rule] ?? "").replace(/\.$/, "")}`;
  }
  completes(values) {
    if (this.broken(values).length) return false;
    const open = values.indexOf(0, 1);
    return open < 0 || [1, -1].some((value) => this.completes(Object.assign([...values], { [open]: value })));
  }
  judge() {
    const padded = (marks) => [...marks, ...Array(this.puzzle.variables - this.shown).fill(0)];
    this.values = padded(this.state);
    this.faults = this.broken(this.values);
    // What is left unmarked counts as white.
    this.won = !this.faults.length && this.completes(padded(this.state.map((mark) => mark || -1)));
    this.clues = new Map(this.puzzle.counts.filter((count) => count[5]).map(([literals, , , , at]) => [`${at}`, tally(literals, this.values)]));
  }
  status() {
    if (this.won) return "You won: every rule is kept.";
    const more = this.faults.length > 1 ? `; and ${this.faults.length - 1} more` : "";
    return this.faults.length ? `Contradiction: ${this.faults[0].text}${more}.` : "No contradiction.";
  }
  face(cell, label) {
    const [held, open] = this.clues.get(`${cell}`) ?? [], words = [];
    if (label) words.push(open ? `clue ${label}, ${held} so far` : `number ${label}`);
    const done = open && !open.length && !this.won ? " done" : "";
    if (Math.min(...cell) < 0) return { text: label, look: done, words };
    if (this.linking) {
      for (const way of Object.values(WASD)) {
        const mark = this.markAt(cell, beside(cell, way));
        if (mark) words.push(`${mark > 0 ? "" : "no "}${this.puzzle.unit} ${WAYS[way]}`);
      }
      return { text: label, look: words.some((word) => word.startsWith(this.puzzle.unit)) ? "painted" : "", words };
    }
    const look = ["white", this.won ? "white" : "unmarked", "black"][this.markAt(cell) + 1];
    return { text: this.won && this.puzzle.hidesClues ? "" : label, look: look + done, words: [...words, look] };
  }
  lines(mark) { return this.linking ? this.puzzle.places.filter((_, at) => this.state[at + 1] === mark) : []; }
  hint() {
    const { sure, steps, places } = this.puzzle, at = (literals) => literals.flatMap((v) => places[Math.abs(v) - 1]);
    const wrong = sure.find((v) => this.state[Math.abs(v)] * v < 0);
    if (wrong) return { text: `The mark at ${at([wrong]).map(short).join("-")} is wrong.`, wanted: at([wrong]) };
    const step = steps.find(([, literals]) => literals.some((v) => !this.state[Math.abs(v)]));
    if (!step) return { text: "Logic forces nothing more here." };
    return { text: step[0], wanted: at(step[1].filter((v) => !this.state[Math.abs(v)])), cited: step[2] };
  }
}

// One trail from the start. Its state is the list of vertices visited.
class Routing {
  constructor(puzzle) {
    Object.assign(this, puzzle.route, { puzzle, faults: [] });
    this.vertex = new Map(this.cells.map((cell, at) => [`${cell}`, at]));
    this.state = this.fresh();
  }
  fresh() { return [this.start]; }
  fits(trail) {
    return trail[0] === this.start && new Set(trail).size === trail.length && trail.slice(1).every((v, at) => this.near[trail[at]]?.includes(v));
  }
  waysOut(vertex, taken = this.taken) { return this.near[vertex].filter((other) => !taken.has(other)); }
  stepped(cell) { return this.legal.includes(this.vertex.get(`${cell}`)) ? [...this.state, this.vertex.get(`${cell}`)] : null; }
  // Cells with no way out, and cells with one, bar those that the cursor gives a second way in.
  ends(taken, here) {
    const left = [...this.cells.keys()].filter((v) => !taken.has(v)), ways = (v) => this.waysOut(v, taken).length;
    const stranded = left.filter((v) => !ways(v) && (left.length > 1 || !this.near[here].includes(v)));
    return [stranded, left.filter((v) => ways(v) === 1 && !this.near[here].includes(v))];
  }
  judge() {
    this.taken = new Map(this.state.map((vertex, at) => [vertex, at + 1]));
    this.here = this.state.at(-1);
    this.legal = this.waysOut(this.here);
    [this.stranded, this.loose] = this.ends(this.taken, this.here);
    this.won = this.state.length === this.cells.length;
    this.lost = !this.won && !this.legal.length;
  }
  status() {
    const painted = `Painted ${this.state.length} of ${this.cells.length}.`;
    if (this.won || this.lost) return `${painted} You ${this.won ? "won" : "lost"}.${this.comparing ? " The numbers are a route that wins, and your trail is blue." : ""}`;
    if (this.stranded.length) return `${painted} The board is lost: ${cellName(this.cells[this.stranded[0]])} has no way out.`;
    return painted + (this.loose.length > 1 ? " The board is lost: there are two loose ends." : "");
  }
  face(cell, label) {
    const vertex = this.vertex.get(`${cell}`), step = this.taken.get(vertex), ways = this.waysOut(vertex).length;
    if (this.comparing) return { text: `${this.answer.indexOf(vertex) + 1}`, look: `small ${step ? "painted" : ""}`, words: [`step ${this.answer.indexOf(vertex) + 1} of a route`] };
    if (vertex === this.here) return { text: "◉", look: "painted", words: [`cursor here, step ${step}`] };
    if (step) return { text: label || (this.puzzle.hops ? `${step}` : ""), look: "painted small", words: [`painted, step ${step}`] };
    const out = `${ways} way${ways === 1 ? "" : "s"} out`, key = this.puzzle.hops ? HOP_KEYS[this.legal.indexOf(vertex)] : "";
    if (this.legal.includes(vertex)) return { text: `${key}◇${ways}`, look: "legal", words: [`legal step${key && `, key ${key}`}, ${out} from there`] };
    return { text: ["×", "△"][ways] ?? "", look: "", words: [`unpainted, ${out}`] };
  }
  lines(mark) {
    const cells = mark > 0 && !this.puzzle.hops && !this.comparing ? this.state.map((vertex) => this.cells[vertex]) : [];
    return cells.slice(1).map((cell, at) => [cells[at], cell]);
  }
  hint() {
    let budget = SEARCH_STEPS * 20 / this.cells.length;
    const taken = new Set(this.state), ways = (v) => this.waysOut(v, taken).length;
    const wins = (vertex) => {
      taken.add(vertex);
      const [stranded, loose] = budget-- > 0 ? this.ends(taken, vertex) : [[vertex], []];
      const onward = () => this.waysOut(vertex, taken).sort((a, b) => ways(a) - ways(b)).some(wins);
      const found = taken.size === this.cells.length || (!stranded.length && loose.length < 2 && onward());
      taken.delete(vertex);
      return found;
    };
    const known = this.state.every((vertex, at) => this.answer[at] === vertex);
    const step = known ? this.answer[this.state.length] : this.legal.find(wins);
    if (step === undefined) return { text: budget > 0 ? "No route is left from here." : "No hint was found in time." };
    const key = this.puzzle.hops ? ` (key ${HOP_KEYS[this.legal.indexOf(step)]})` : "";
    return { text: `A step to ${cellName(this.cells[step])}${key} can win.`, wanted: [this.cells[step]] };
  }
}

let puzzle, game, past, hint, cursor, elements, labels, dragging, tool = 1;

function stored(key, value) {
  try {
    return value === undefined ? JSON.parse(localStorage.getItem(`gridwright ${key}`)) : localStorage.setItem(`gridwright ${key}`, JSON.stringify(value));
  } catch { return null; } // Some browsers keep nothing for a local file.
}

function openPuzzle(number) {
  byId("choice").value = number = (number + PUZZLES.length) % PUZZLES.length;
  stored(`set ${PUZZLES[0].key}`, number);
  puzzle = PUZZLES[number];
  game = puzzle.route ? new Routing(puzzle) : new Marking(puzzle);
  const saved = [stored(puzzle.key)].flat().filter((state) => Array.isArray(state) && game.fits(state));
  [game.state, past, hint] = [saved.pop() ?? game.state, saved, null];
  cursor = puzzle.route ? game.cells[game.state.at(-1)] : [0, 0];
  labels = new Map(puzzle.labels.map(([r, c, text]) => [`${[r, c]}`, text]));
  build();
  byId("rules").textContent = Object.values(puzzle.rules).join(" ");
  byId("seed").textContent = puzzle.seed && `Seed: ${puzzle.seed}`;
  byId("black").textContent = game.linking ? "Place" : "Black";
  byId("white").textContent = game.linking ? "Rule out" : "White";
  byId("black").hidden = byId("white").hidden = !!puzzle.route;
  byId("keys").textContent = (puzzle.route
    ? `Tap a ◇ to step there; its number is the ways out. △ has one way out and × none. Keys: ${puzzle.hops ? "a hop's letter; arrows and Enter" : "arrows or W A S D; Shift and arrows look around"}.`
    : game.linking
      ? "Tap a cell near one of its walls, or drag across it. Keys: arrows move; w, a, s and d place; with Shift they rule out; U undo."
      : "Tap or drag to mark; right click is white. Keys: arrows move, Space black, Enter white, U undo.") + " H hint.";
  draw();
}

function build() {
  const { width, height, rooms } = puzzle, margin = puzzle.labels.some(([r, c]) => r < 0 || c < 0) ? 1 : 0;
  const roomAt = (r, c) => (r < 0 || c < 0 || r >= height || c >= width ? null : rooms[r * width + c] ?? 0);
  let walls = "";
  elements = new Map();
  byId("grid").replaceChildren();
  byId("grid").setAttribute("aria-label", puzzle.name);
  for (let r = -margin; r <= height; r++) {
    const row = document.createElement("div");
    row.setAttribute("role", "row");
    for (let c = -margin; c <= width; c++) {
      if (roomAt(r, c) !== roomAt(r - 1, c)) walls += `M${c} ${r}h1`;
      if (roomAt(r, c) !== roomAt(r, c - 1)) walls += `M${c} ${r}v1`;
      if (r === height || c === width) continue;
      const element = row.appendChild(document.createElement("div"));
      element.setAttribute("role", r < 0 ? "columnheader" : c < 0 ? "rowheader" : "gridcell");
      elements.set(`${[r, c]}`, Object.assign(element, { cell: [r, c] }));
    }
    if (r < height) byId("grid").append(row);
  }
  byId("walls").setAttribute("d", walls);
  byId("walls").parentNode.setAttribute("viewBox", `${-margin} ${-margin} ${width + margin} ${height + margin}`);
  resize();
}

function resize() {
  const [, , across, down] = byId("walls").parentNode.getAttribute("viewBox").split(" ");
  const room = (byId("frame").clientWidth - 6) / across;
  const size = Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, room, Math.max(26, (innerHeight - 300) / down)));
  byId("board").style.setProperty("--cell", `${Math.floor(size)}px`);
  // A board that is wider than the screen keeps the finger for scrolling.
  byId("board").classList.toggle("fits", room >= SMALLEST_CELL);
}

function draw() {
  game.judge();
  const set = (cells) => new Set((cells ?? []).map(String)), blocked = set(puzzle.blocked);
  const accents = { broken: set(game.faults.flatMap(({ at }) => at)), wanted: set(hint?.wanted), cited: set(hint?.cited) };
  for (const [key, element] of elements) {
    const [r, c] = element.cell, label = labels.get(key) ?? "";
    const { text, look, words } = blocked.has(key) ? { text: "", look: "wall", words: ["blocked"] } : game.face(element.cell, label);
    const marks = Object.keys(accents).filter((name) => accents[name].has(key));
    const place = r < 0 ? `column ${c + 1}` : c < 0 ? `row ${r + 1}` : cellName(element.cell);
    const room = puzzle.rooms.length && r >= 0 && c >= 0 && !blocked.has(key) ? [`room ${puzzle.rooms[r * puzzle.width + c] + 1}`] : [];
    const said = r < 0 && c < 0 ? label : [place, ...room, ...words, ...marks.map((name) => (name === "broken" ? "breaks a rule" : "in the hint"))].join(", ");
    if (element.getAttribute("aria-label") !== said || element.textContent !== text) {
      element.textContent = text;
      element.setAttribute("aria-label", said);
    }
    element.className = [look, ...marks].join(" ");
    if (r >= 0 && c >= 0) element.tabIndex = same(element.cell, cursor) ? 0 : -1;
  }
  byId("lines").setAttribute("d", game.lines(1).map(([[r, c], [y, x]]) => `M${c + 0.5} ${r + 0.5}L${x + 0.5} ${y + 0.5}`).join(""));
  byId("notes").setAttribute("d", game.lines(-1).map(([[r, c], [y, x]]) => `M${(c + x) / 2 + 0.35} ${(r + y) / 2 + 0.35}l.3 .3m0 -.3l-.3 .3`).join(""));
  byId("board").classList.toggle("won", game.won);
  byId("board").classList.toggle("rooms", puzzle.rooms.length > 0);
  byId("status").textContent = game.status();
  byId("message").textContent = (hint?.text ?? "").replace(/(\(\d+,) /g, "$1\u00a0");
  byId("undo").disabled = !past.length;
  byId("undo").hidden = !!puzzle.route && !past.length;
  byId("compare").hidden = !(game.lost && game.answer.length);
  byId("compare").textContent = game.comparing ? "Show only my trail" : "Show a route";
  stored(puzzle.key, [...past.slice(-1), game.state]);
}

// A trail has no undo, but for a restart.
function move(state, joined = false, restarting = false) {
  if (!state || `${state}` === `${game.state}` || (game.won && !restarting)) return;
  if (puzzle.route) past = restarting && !game.lost && !game.won ? [game.state] : [];
  else if (!joined) past.push(game.state);
  game.state = state;
  const settles = !puzzle.route && hint?.wanted?.some((cell) => game.markAt(cell) === 0);
  if (!settles) hint = null;
  if (puzzle.route) [cursor, game.comparing] = [game.cells[state.at(-1)], state.length < game.cells.length && !game.waysOut(state.at(-1), new Set(state)).length && game.answer.length > 0];
}

function select(cell) {
  if (cell[0] >= 0 && cell[1] >= 0 && elements.has(`${cell}`)) cursor = cell;
}

function act(action) {
  action();
  draw();
  elements.get(`${cursor}`).focus();
  if (action === ACTIONS.hint) byId("message").scrollIntoView({ block: "nearest" });
}

const ACTIONS = {
  undo() { [game.state, hint] = [past.pop() ?? game.state, null]; },
  hint() { hint = game.won ? null : game.hint(); if (!puzzle.route && hint?.wanted?.length) select(hint.wanted[0]); },
  restart() { move(game.fresh(), false, true); hint = null; },
  compare() { game.comparing = !game.comparing; },
};

function meaning({ key, shiftKey }) {
  const letter = key.toLowerCase(), way = ARROWS[key] ?? WASD[letter], pressing = key === " " || key === "Enter";
  if (letter === "u" || letter === "h") return letter === "u" ? ACTIONS.undo : ACTIONS.hint;
  if (puzzle.route) {
    if (puzzle.hops && HOP_KEYS.includes(letter) && letter.length === 1) return () => move(game.stepped(game.cells[game.legal[HOP_KEYS.indexOf(letter)]]));
    if (way && !puzzle.hops && !shiftKey && !game.lost) return () => move(game.stepped(beside(game.cells[game.here], way)));
    if (pressing) return () => move(game.stepped(cursor));
  } else if (game.linking && WASD[letter]) return () => move(game.marked([cursor, beside(cursor, way)], shiftKey ? -1 : 1, true));
  else if (pressing) return () => move(game.marked([cursor], key === " " ? 1 : -1, true));
  return way && (() => select(beside(cursor, way)));
}

function pressed(event, cell) {
  const mark = event.button === 2 ? -1 : tool;
  select(cell);
  dragging = { mark, moved: false };
  if (puzzle.route) move(game.stepped(cell));
  else if (!game.linking) {
    move(game.marked([cell], mark, true));
    dragging.mark = game.markAt(cell);
  }
}

function dragged(cell) {
  const [r, c] = cursor, way = [Math.sign(cell[0] - r), Math.sign(cell[1] - c)], straight = r === cell[0] || c === cell[1];
  dragging.moved = true;
  for (let from = cursor; !same(from, cell);) {
    const to = straight ? beside(from, way) : cell;
    if (puzzle.route) move(game.stepped(to));
    else move(game.marked(game.linking ? [from, to] : [to], dragging.mark, game.linking), !game.linking);
    if (puzzle.route) game.judge();
    from = to;
  }
  if (!puzzle.route) select(cell);
}

function tappedSide(event, element) {
  const box = element.getBoundingClientRect();
  const x = (event.clientX - box.left) / box.width - 0.5, y = (event.clientY - box.top) / box.height - 0.5;
  const near = Object.values(WASD).filter((way) => game.markAt(cursor, beside(cursor, way)) !== undefined);
  const way = near.sort((a, b) => b[0] * y + b[1] * x - a[0] * y - a[1] * x)[0];
  if (way && way[0] * y + way[1] * x > 0.1) move(game.marked([cursor, beside(cursor, way)], dragging.mark, true));
}

const cellUnder = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest("[role=gridcell]");
const scrolls = (event) => event.pointerType === "touch" && !byId("board").classList.contains("fits");

byId("grid").addEventListener("pointerdown", (event) => {
  if (event.target.matches("[role=gridcell]") && !scrolls(event)) act(() => pressed(event, event.target.cell));
});
addEventListener("pointermove", (event) => {
  const element = dragging && cellUnder(event);
  if (element && !same(element.cell, cursor)) act(() => dragged(element.cell));
});
addEventListener("pointerup", (event) => {
  const element = cellUnder(event);
  if (element && scrolls(event)) act(() => pressed(event, element.cell));
  if (element && dragging && game.linking && !dragging.moved) act(() => tappedSide(event, element));
  dragging = null;
});
addEventListener("pointercancel", () => { dragging = null; });
// A screen reader activates a cell with a click that no pointer made.
byId("grid").addEventListener("click", (event) => {
  if (!event.detail && event.target.matches("[role=gridcell]")) act(() => { pressed(event, event.target.cell); dragging = null; });
});
byId("grid").addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("keydown", (event) => {
  const elsewhere = event.target.matches("select") || (event.target.matches("button") && [" ", "Enter"].includes(event.key));
  const undoing = (event.ctrlKey || event.metaKey) && event.key === "z";
  const action = undoing ? ACTIONS.undo : !(elsewhere || event.ctrlKey || event.metaKey || event.altKey) && meaning(event);
  if (action) event.preventDefault();
  if (action) act(action);
});
addEventListener("resize", resize);
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", () => act(action));
for (const [id, mark] of [["black", 1], ["white", -1]]) {
  byId(id).addEventListener("click", () => {
    tool = mark;
    for (const each of ["black", "white"]) byId(each).setAttribute("aria-pressed", each === id);
  });
}
PUZZLES.forEach(({ name }, at) => byId("choice").add(new Option(PUZZLES.length > 1 ? `${at + 1}. ${name}` : name, at)));
byId("choice").addEventListener("change", () => openPuzzle(+byId("choice").value));
for (const [id, by] of [["previous", -1], ["next", 1]]) {
  byId(id).hidden = PUZZLES.length < 2;
  byId(id).addEventListener("click", () => openPuzzle(+byId("choice").value + by));
}
openPuzzle(Math.trunc(+stored(`set ${PUZZLES[0].key}`)) || 0);
