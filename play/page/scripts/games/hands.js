// How a hand marks cells. lines.js has how it draws.
//
// A hand is told of a stroke by `press`, `drag` and `release`, with points in cells, and `isOther`
// for the right button. `key` returns what a key does, if anything. `tools` lists its buttons.

const MOST_PAD_KEYS = 10,
  TYPING_MS = 2000,
  LINE_CHOSEN = 0.6;
// A symbol that fills a corner is put by a tap there, unless that is this near the cell's middle.
const CORNER_SYMBOLS = ["◤◥", "◣◢"],
  MIDDLE = 0.14;

function handFor(game) {
  const [site] = game.cellSites.values(),
    links = game.sites.filter((each) => each.ends.length);
  const inCells =
    site && new (site.pen.tool === "number" ? NumberHand : ShadingHand)(game, site.pen);
  if (links[0]?.pen.states.size > 2) return new BridgeHand(game, links);
  return links.length || !inCells ? new LineHand(game, links, inCells) : inCells;
}

// Two buttons that choose between a mark and its opposite.
class TwoWayHand {
  constructor(game) {
    Object.assign(this, { game, board: game.board, isRulingOut: false });
  }
  choices(on, off) {
    const choice = (id, text, value) => ({
      id,
      text,
      isPressed: () => this.isRulingOut === value,
      act: () => {
        this.isRulingOut = value;
      },
    });
    return [choice("black", on, false), choice("white", off, true)];
  }
  markFor(isOther) {
    return isOther === this.isRulingOut ? ON : OFF;
  }

  // Goes on to the site's next state, or clears it. Returns the mark that it then has.
  toggle(site, mark) {
    if (!site || site.given) return mark;
    const turns = mark === OFF ? [OFF] : [...site.pen.states.keys()].filter((each) => each !== OFF);
    const next = turns[turns.indexOf(this.game.markOf(site)) + 1] ?? "";
    this.game.mark(site, next);
    return next;
  }
}

class ShadingHand extends TwoWayHand {
  constructor(game, pen) {
    super(game);
    const [on, off] = [ON, OFF].map((mark) => pen.states.get(mark).name);
    this.tools = this.choices(...[on, off].map((name) => capital(name.split(" ")[0])));
    this.help = `Tap or drag to mark cells; again clears them. The right button marks a cell ${off}${isNote(pen.states.get(OFF)) ? ", which is only a note" : ""}. Keys: arrows move, Space ${on}, Enter ${off}.`;
  }
  siteAt(point) {
    return this.game.cellSites.get(`${cellAt(point)}`);
  }
  press(point, isOther) {
    const site = this.siteAt(point),
      wanted = this.markFor(isOther);
    this.board.select(cellAt(point));
    [this.start, this.axis] = [point, null];
    [this.over, this.mark] = [
      site && !site.given ? this.game.markOf(site) : "",
      this.toggle(site, wanted),
    ];
  }
  // Runs are drawn along a row or a column: whichever the stroke has gone furthest along at first.
  inLine(point) {
    const [down, across] = point.map((at, axis) => Math.abs(at - this.start[axis]));
    if (Math.max(down, across) >= LINE_CHOSEN) this.axis ??= +(across > down);
    return this.start.map((at, axis) => (axis === this.axis ? point[axis] : at));
  }
  // A stroke changes only cells that are like its first, so that it can pass over the rest.
  drag(point) {
    if (this.game.puzzle.hasRuns) point = this.inLine(point);
    const site = this.siteAt(point);
    this.board.select(cellAt(point));
    if (site && [this.over, ""].includes(this.game.markOf(site))) this.game.mark(site, this.mark);
  }
  release() {}
  key({ key }) {
    const mark = { " ": ON, Enter: OFF, x: OFF }[key];
    if (mark) return () => this.toggle(this.siteAt(this.board.cursor), mark);
    if (key === "Backspace" || key === "Delete")
      return () => this.game.mark(this.siteAt(this.board.cursor), "");
  }
}

class NumberHand {
  constructor(game, pen) {
    Object.assign(this, {
      game,
      board: game.board,
      marks: [...pen.states.keys()],
      states: [...pen.states.values()],
      isPencil: false,
      typed: null,
      showsCursor: true,
    });
    // Where there are too many for a key each, a number is spelt out.
    const isSpelt = this.marks.length > MOST_PAD_KEYS;
    this.pad = (isSpelt ? [..."1234567890"] : this.marks).map((mark) => ({
      text: isSpelt ? mark : pen.states.get(mark).text,
      label: isSpelt ? mark : pen.states.get(mark).name,
      act: () => (isSpelt ? this.type(mark) : this.put(mark)),
    }));
    this.tools = [
      {
        id: "pencil",
        text: "Pencil",
        isPressed: () => this.isPencil,
        act: () => {
          [this.isPencil, this.isLent] = [!this.isPencil, false];
        },
      },
      { id: "erase", text: "Erase", act: () => this.erase() },
    ];
    this.help = this.instructions();
    this.board.select(game.sites.find((site) => !site.given)?.at ?? [0, 0]);
  }
  instructions() {
    const { blank, cycles } = this.game.puzzle,
      keyed = this.states.filter(({ key }) => key);
    const tapping = this.states.some(({ text }) => text === CORNER_SYMBOLS[0][0])
      ? "Tap a corner of a cell to fill it; again clears it."
      : "Tap a cell to go through what it may hold.";
    return [
      cycles.length
        ? `${tapping} The right button ${blank ? "marks it blank" : "goes back"}. Pencil makes small notes.`
        : "Tap a cell, then a number; the same again clears it. Pencil, or the right button, makes small notes.",
      blank && "A cell may be left empty: x for blank is only a note.",
      this.marks.some((mark) => mark[1]) && "Type a longer number's digits one after the other.",
      `Keys: arrows move, digits${keyed.length ? ` and ${keyed.map(({ key }) => key.toUpperCase()).join(" ")}` : ""} write,`,
      keyed.some(({ key }) => ACTION_KEYS[key.toLowerCase()]) && "with Shift for a letter that is a command,",
      `Shift and a digit pencils, ${cycles.length ? "Space taps, " : "Space or "}P takes the pencil, Backspace erases.`,
    ]
      .filter(Boolean)
      .join(" ");
  }

  get site() {
    const site = this.game.cellSites.get(`${this.board.cursor}`);
    return site?.given ? undefined : site;
  }
  press(point, isOther) {
    this.board.select(cellAt(point));
    this.typed = null;
    if (this.site?.cycle && !this.isPencil && this.board.has(cellAt(point)))
      return this.turn(isOther, point);
    // The right button takes the pencil for one cell, and the Pencil button until it is put down.
    if (isOther || this.isLent) this.isLent = this.isPencil = isOther;
  }
  drag() {}
  release() {}

  // Goes on to the next mark that the cell may have, or clears it.
  turn(isOther, point) {
    const { site, game } = this,
      { blank } = game.puzzle;
    if (!site) return;
    let cycle = !isOther ? site.cycle : blank ? [blank] : [...site.cycle].reverse();
    if (point && !isOther) {
      const symbol = CORNER_SYMBOLS[+(point[0] > site.at[0])][+(point[1] > site.at[1])],
        state = this.states.find(({ text }) => text === symbol);
      if (state) cycle = [distance(point, site.at) < MIDDLE ? blank : state.mark];
    }
    game.mark(site, cycle[cycle.indexOf(game.markOf(site)) + 1] ?? "");
  }

  put(mark, isPencil = this.isPencil) {
    const { site, game } = this;
    if (!site) return;
    const notes = game.notesOf(site);
    if (isPencil)
      game.progress.set(
        notesKey(site),
        this.marks.filter((each) => notes.includes(each) !== (each === mark)).join(" "),
      );
    game.mark(site, isPencil || game.markOf(site) === mark ? "" : mark);
  }
  erase() {
    const { site, game } = this;
    this.typed = null;
    if (site) game.progress.set(game.markOf(site) ? site.key : notesKey(site), "");
  }

  // A digit that comes soon after another, and makes a number with it, takes its place.
  type(digit, isPencil = this.isPencil) {
    const {
        site,
        typed,
        game: { progress },
      } = this,
      largest = this.game.puzzle.largestTyped[+isPencil],
      begins = (text) => this.marks.some((mark) => mark.startsWith(text) && +mark <= largest);
    if (!site) return;
    const goesOn =
      typed?.site === site &&
      typed.isPencil === isPencil &&
      performance.now() - typed.time < TYPING_MS &&
      begins(typed.text + digit);
    if (goesOn && typed.change && typed.change === progress.past.at(-1)) progress.undo();
    const text = goesOn ? typed.text + digit : digit,
      before = progress.past.at(-1);
    if (this.marks.includes(text)) this.put(text, isPencil);
    else if (text === "0") this.erase();
    progress.commit();
    this.typed = {
      site,
      text,
      isPencil,
      time: performance.now(),
      change: progress.past.at(-1) !== before && progress.past.at(-1),
    };
  }
  key({ key, code, shiftKey }) {
    // Some keyboards have their digits under Shift, and then it does not pencil.
    if (/^\d$/.test(key)) return () => this.type(key);
    if (/^Digit\d$/.test(code)) return () => this.type(code.at(-1), this.isPencil || shiftKey);
    const state = this.states.find((each) => each.key.toLowerCase() === key.toLowerCase());
    if (state && !ACTION_KEYS[key]) return () => this.put(state.mark);
    if (key === " " && this.game.puzzle.cycles.length) return () => this.turn(false);
    if (key === "Backspace" || key === "Delete") return () => this.erase();
    if ([" ", "Enter", "p", "P"].includes(key)) return this.tools[0].act;
  }
}
