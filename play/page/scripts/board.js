// The board: a picture, and over it a grid of cells for the pointer, the focus and a screen reader.

const UNIT = 20,
  SMALLEST_CELL = 16,
  LARGEST_CELL = 72,
  SVG = "http://www.w3.org/2000/svg";
// The room round the board, in cells: for a line on its frame, and for the rows' numbers.
const RIM = 0.25,
  NUMBERING = 0.55;
const ACCENT_WORDS = { broken: "breaks a rule", wanted: "in the hint", cited: "in the hint" };

const byId = (id) => document.getElementById(id);
const xOf = (place) => (place[1] + 0.5) * UNIT,
  yOf = (place) => (place[0] + 0.5) * UNIT;
const escaped = (text) => `${text}`.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`);

// A size is in cells.
function textAt(place, text, size, look = "") {
  return `<text class="${look}" x="${xOf(place)}" y="${yOf(place) + 0.36 * size * UNIT}" font-size="${size * UNIT}">${escaped(text)}</text>`;
}
const lineThrough = (places, look) =>
  `<polyline class="${look}" points="${places.map((p) => `${xOf(p)},${yOf(p)}`).join(" ")}"/>`;
const discAt = (place, radius, look) =>
  `<circle class="${look}" cx="${xOf(place)}" cy="${yOf(place)}" r="${radius * UNIT}"/>`;
const tintAt = ([r, c], look) =>
  `<rect class="${look}" x="${c * UNIT}" y="${r * UNIT}" width="${UNIT}" height="${UNIT}"/>`;

function setAttribute(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

// What a game shows. `under` and `over` map keys to SVG, on either side of the ruling. `looks` has
// the classes of clues, `words` what is said of cells, and `accents` places by their class.
class Scene {
  constructor() {
    Object.assign(this, {
      under: new Map(),
      over: new Map(),
      looks: new Map(),
      words: new Map(),
      accents: { broken: [] },
    });
  }
  say(cell, text) {
    append(this.words, cell, text);
  }
  look(clue, name) {
    append(this.looks, clue, name);
  }
}

// Part of the picture, in which only what has changed is drawn again.
class Layer {
  constructor(id) {
    [this.element, this.drawn] = [byId(id), new Map()];
    this.element.replaceChildren();
  }
  find(key) {
    return this.drawn.get(key).group.firstElementChild;
  }
  show(items) {
    for (const [key, { markup, group }] of this.drawn) {
      if (items.get(key) !== markup && this.drawn.delete(key)) group.remove();
    }
    for (const [key, markup] of items) {
      if (this.drawn.has(key)) continue;
      const group = this.element.appendChild(document.createElementNS(SVG, "g"));
      group.innerHTML = markup;
      this.drawn.set(key, { markup, group });
    }
  }
}

class Board {
  constructor(puzzle) {
    const { art, width, height } = puzzle,
      [top, left, bottom, right] = art.margins;
    Object.assign(this, { puzzle, cursor: [0, 0], element: byId("board"), spoken: new Map() });
    // The numbers of rows and columns keep to a side that has no clues, if there is one.
    this.numbering = [top >= 1 && !bottom, left >= 1 && !right].map(Boolean);
    const room = (margin, isNumbered) =>
      (margin ? margin + 0.1 : RIM) + (isNumbered ? NUMBERING : 0);
    [this.top, this.left] = [room(top, !this.numbering[0]), room(left, !this.numbering[1])];
    this.down = this.top + height + room(bottom, this.numbering[0]);
    this.across = this.left + width + room(right, this.numbering[1]);
    for (const [place, words] of art.spoken) {
      for (const cell of cellsAt(place))
        append(this.spoken, cell, isCell(place) ? words : `${words} at ${shortName(place)}`);
    }
    puzzle.rooms.forEach(
      (room, at) =>
        room >= 0 && append(this.spoken, [Math.floor(at / width), at % width], `room ${room + 1}`),
    );
    for (const edge of puzzle.rooms.length ? [] : art.walls)
      for (const cell of cellsAt(edge))
        append(this.spoken, cell, `wall ${nameOfWay(wayFrom(cell, edge))}`);
    this.buildPicture();
    this.buildGrid();
  }
  has([r, c]) {
    return r >= 0 && c >= 0 && r < this.puzzle.height && c < this.puzzle.width;
  }

  buildPicture() {
    const { art, width, height } = this.puzzle,
      box = [-this.left, -this.top, this.across, this.down];
    byId("picture").setAttribute("viewBox", box.map((n) => n * UNIT).join(" "));
    byId("ground").innerHTML = art.ground;
    byId("ruling").innerHTML = art.ruling;
    byId("clues").innerHTML = art.clues.map(([, markup]) => `<g>${markup}</g>`).join("");
    this.clues = [...byId("clues").children].map((group, at) => [art.clues[at][0], group]);
    const row = (this.numbering[0] ? this.down - 0.4 : 0.4) - this.top - 0.5;
    const column = (this.numbering[1] ? this.across - 0.4 : 0.4) - this.left - 0.5;
    const numbers = (length, place) =>
      Array.from(
        { length },
        (_, n) => `<text x="${xOf(place(n))}" y="${yOf(place(n))}">${n + 1}</text>`,
      ).join("");
    byId("coordinates").innerHTML =
      numbers(width, (c) => [row, c]) + numbers(height, (r) => [r, column]);
    this.layers = {
      under: new Layer("under"),
      over: new Layer("over"),
      accents: new Layer("accents"),
    };
  }

  // Clues outside the board are the headers of its rows and columns.
  buildGrid() {
    const { width, height, art, name } = this.puzzle,
      grid = byId("grid");
    // A caption has the topmost row of the margin, and is no column's clue.
    const [above, ...others] = art.margins,
      margins = [art.caption ? above - 1 : above, ...others];
    const [top, left, bottom, right] = margins.map((margin) => (margin >= 1 ? 1 : 0));
    this.cells = new Map();
    grid.replaceChildren();
    grid.setAttribute("aria-label", art.caption ? `${name}, ${art.caption}` : name);
    for (let r = 0 - top; r < height + bottom; r++) {
      const row = grid.appendChild(document.createElement("div"));
      row.setAttribute("role", "row");
      for (let c = 0 - left; c < width + right; c++) {
        const element = row.appendChild(document.createElement("div"));
        element.setAttribute(
          "role",
          this.has([r, c]) ? "gridcell" : this.has([r, 0]) ? "rowheader" : "columnheader",
        );
        this.cells.set(`${[r, c]}`, Object.assign(element, { cell: [r, c] }));
      }
    }
    grid.style.cssText = `top: calc(var(--cell) * ${this.top - top}); left: calc(var(--cell) * ${this.left - left})`;
  }

  resize() {
    const frame = byId("frame"),
      style = this.element.style;
    // Where the frame takes its height from the board, its limit is the room that there is.
    const height = parseFloat(getComputedStyle(frame).maxHeight) || frame.offsetHeight;
    const room = Math.floor(Math.min(frame.offsetWidth / this.across, height / this.down));
    this.size = Math.max(SMALLEST_CELL, Math.min(LARGEST_CELL, room));
    this.overflows = room < SMALLEST_CELL;
    style.cssText = `--cell: ${this.size}px; width: ${this.size * this.across}px; height: ${this.size * this.down}px`;
    // The coordinates are about as large on any board.
    const size = Math.min(0.5, 12 / this.size) * UNIT;
    byId("coordinates").style.cssText =
      `font-size: ${size}px; transform: translateY(${0.36 * size}px)`;
    this.choosePanning();
  }

  // One finger pans a board that cannot be seen whole. On any other it draws.
  choosePanning() {
    this.pans = this.overflows || (window.visualViewport?.scale ?? 1) > 1.05;
    this.element.classList.toggle("pans", this.pans);
    // The note of that keeps its size, at the foot of whatever is in sight.
    const { offsetLeft = 0, offsetTop = 0, height = innerHeight, scale = 1 } = window.visualViewport ?? {};
    byId("panning").hidden = !this.pans;
    byId("panning").style.transform =
      `translate(${offsetLeft}px, ${offsetTop + height}px) scale(${1 / scale}) translateY(-100%)`;
  }

  // In cells, with each cell's middle at whole numbers.
  pointOf({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    return [
      (clientY - box.top) / this.size - this.top - 0.5,
      (clientX - box.left) / this.size - this.left - 0.5,
    ];
  }

  select(cell) {
    if (this.has(cell)) this.cursor = cell;
  }
  focus() {
    this.cells.get(`${this.cursor}`).focus({ preventScroll: true });
  }
  reveal(place) {
    if (this.overflows)
      this.cells.get(`${cellAt(place)}`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  show({ under, over, looks, accents, words }) {
    const between = new Map(),
      accented = new Map();
    for (const [name, places] of Object.entries(accents)) {
      for (const place of places) {
        if (this.cells.has(`${place}`)) append(accented, place, name);
        else between.set(`${name} ${place}`, discAt(place, name === "cited" ? 0.3 : 0.24, name));
      }
    }
    this.layers.under.show(under);
    this.layers.over.show(over);
    this.layers.accents.show(between);
    for (const [key, group] of this.clues)
      setAttribute(group, "class", looks.get(key)?.join(" ") ?? "");
    for (const [key, element] of this.cells) {
      const [r, c] = element.cell,
        names = [...new Set(accented.get(key))],
        isCursor = same(element.cell, this.cursor);
      const place = this.has([r, c])
        ? cellName([r, c])
        : this.has([r, 0])
          ? `row ${r + 1}`
          : this.has([0, c])
            ? `column ${c + 1}`
            : [];
      const said = [
        place,
        this.spoken.get(key) ?? [],
        words.get(key) ?? [],
        names.map((name) => ACCENT_WORDS[name]),
      ].flat();
      setAttribute(
        element,
        "aria-label",
        (said.length === 1 && this.has([r, c]) ? [...said, "empty"] : said).join(", "),
      );
      setAttribute(element, "class", [...names, ...(isCursor ? ["cursor"] : [])].join(" "));
      if (this.has([r, c])) setAttribute(element, "tabindex", isCursor ? "0" : "-1");
    }
  }
}
