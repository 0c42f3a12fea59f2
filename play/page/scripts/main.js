// The page itself: it opens a puzzle, shows its game, and passes on keys and buttons.

const PUZZLES = JSON.parse(byId("puzzles").textContent),
  EXAMPLES = JSON.parse(byId("examples").textContent);
const GAMES = { marking: Marking, routing: Routing, moving: Moving };
const SET_KEY = `set ${PUZZLES[0].key}`,
  COMMON_KEYS = "U undoes, Y redoes, R restarts, H gives a hint and M follows it.";

// A screen reader repeats a text that is set again, even if it is the same.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
const unbroken = (text) => text.replace(/(\(\d+,) /g, "$1\u00a0");

// A step is told in three askings: where to look, which technique, and then the move.
function staged(hint) {
  if (!hint?.where || hint.asked >= 2) return hint;
  const text = `Look ${hint.where}. Ask again for more.`;
  return { title: hint.asked ? hint.title : "", text, cited: hint.cited };
}

const isWon = ({ key }) => !!shelf.read(`${key} won`);

function relabel(at) {
  const puzzle = PUZZLES[at],
    begun = Progress.isBegun(puzzle.key) ? ["• ", " · begun"] : ["", ""],
    [sign, word] = isWon(puzzle) ? ["✓ ", " · won"] : begun,
    text = PUZZLES.length > 1 ? `${at + 1}. ${sign}${puzzle.name}${word}` : puzzle.name,
    option = byId("choice").options[at];
  if (option.text !== text) option.text = text;
}

const app = {
  open(number) {
    byId("choice").value = number = ((number % PUZZLES.length) + PUZZLES.length) % PUZZLES.length;
    const puzzle = PUZZLES[number];
    this.board = new Board(puzzle);
    this.game = new GAMES[puzzle.game](puzzle, this.board);
    [this.hint, this.judged, this.isStroking] = [null, null, false];
    const { hand } = this.game;
    this.buttons = [...this.fill("pad", hand.pad ?? []), ...this.fill("modes", hand.tools)];
    byId("play").className =
      `${hand.pad ? "padded" : ""} ${puzzle.art.isWalled ? "walled" : ""} ${puzzle.art.hasCornerClues ? "cornered" : ""} ${hand.showsCursor ? "aiming" : ""} ${hand.links && !hand.isOnCorners ? "lined" : ""}`;
    byId("example").innerHTML = EXAMPLES[puzzle.kind];
    setText("rules", puzzle.rules);
    setText("keys", `${hand.help} ${COMMON_KEYS}`);
    setText("panning", `One finger moves this board. To mark it, ${hand.links ? "tap where a line goes" : "tap"}; or zoom out to drag.`);
    setText("seed", puzzle.seed && `Seed: ${puzzle.seed}`);
    this.board.resize();
    byId("frame").scrollTo(0, 0);
    this.draw();
  },
  fill(id, tools) {
    byId(id).replaceChildren();
    return tools.map((tool) => {
      const button = byId(id).appendChild(
        Object.assign(document.createElement("button"), { textContent: tool.text }),
      );
      if (tool.id) button.id = tool.id;
      if (tool.label) button.setAttribute("aria-label", tool.label);
      button.addEventListener("click", () => tool.isEnabled?.() !== false && this.move(tool.act));
      return [tool, button];
    });
  },

  // The marks are judged only when they have changed.
  judge() {
    const marks = JSON.stringify(this.game.progress.marks);
    if (marks !== this.judged) this.game.judge();
    this.judged = marks;
  },
  hasNews() {
    return (
      JSON.stringify(this.game.progress.marks) !== this.judged ||
      !same(this.board.cursor, this.cursorShown)
    );
  },
  // A hint is of one board. Once the marks change it goes, unless it can be `renewed` for them.
  offer(hint, asked) {
    this.hint = hint ? { ...hint, asked, marks: this.judged } : null;
  },
  draw() {
    this.judge();
    this.cursorShown = this.board.cursor;
    const { game, board } = this,
      { progress } = game,
      scene = game.scene();
    if (!this.isStroking && this.hint && this.hint.marks !== this.judged)
      this.offer(!game.won && this.hint.renewed?.(), this.hint.asked);
    const hint = staged(this.hint);
    Object.assign(scene.accents, { cited: hint?.cited ?? [], wanted: hint?.wanted ?? [] });
    board.show(scene);
    game.animate?.();
    board.element.classList.toggle("won", game.won);
    byId("status").className = game.won ? "good" : game.isInTrouble ? "bad" : "";
    if (!this.isStroking) setText("status", game.status());
    setText("technique", hint?.title ? `${hint.title}. ` : "");
    setText("advice", unbroken(hint?.text ?? ""));
    setText("apply", hint?.action ?? "");
    byId("apply").hidden = !hint?.action;
    byId("hinting").classList.toggle("empty", !hint);
    if (!this.isStroking) this.list();
    byId("unsaved").hidden = !shelf.isFailing;
    // A button that is really disabled would lose the focus.
    const enable = (button, isEnabled) => button.setAttribute("aria-disabled", !isEnabled);
    enable(byId("undo"), progress.past.length);
    enable(byId("redo"), progress.future.length);
    for (const [tool, button] of this.buttons) {
      if (tool.isPressed) button.setAttribute("aria-pressed", tool.isPressed());
      if (tool.isEnabled) enable(button, tool.isEnabled());
    }
  },

  // Whether it is won is stored, as the list cannot judge the puzzles that are not open.
  list() {
    const { puzzle, won } = this.game;
    if (won !== isWon(puzzle)) shelf.write(`${puzzle.key} won`, won ? "yes" : "");
    relabel(PUZZLES.indexOf(puzzle));
  },

  // Whatever another tab has done comes first.
  act(action) {
    if (this.isStroking) return;
    this.game.progress.load();
    this.judge();
    action();
    this.draw();
  },
  move(action) {
    this.act(() => {
      if (!this.game.won) action();
      this.game.commit();
    });
  },
  begin() {
    this.act(() => {});
    this.board.element.classList.remove("keyed");
    this.board.element.classList.add("pointed");
    this.cursorBefore = this.board.cursor;
    return (this.isStroking = !this.game.won);
  },
  finish() {
    this.isStroking = false;
    this.game.commit();
    this.draw();
    this.board.focus();
  },
  cancel() {
    this.isStroking = false;
    this.game.progress.revert();
    this.board.select(this.cursorBefore);
    this.draw();
  },
};

const ACTIONS = {
  undo() {
    app.game.progress.undo();
  },
  redo() {
    app.game.progress.redo();
  },
  restart() {
    app.game.restart();
    app.hint = null;
  },
  hint() {
    const fresh = !app.game.won && app.game.hint();
    app.offer(fresh, app.hint && app.hint.number === fresh?.number ? app.hint.asked + 1 : 0);
    const { wanted = [], cited = [] } = staged(app.hint) ?? {},
      [first] = [...wanted, ...cited];
    if (first) app.board.reveal(first);
    byId("notes").scrollTop = 0;
  },
  apply() {
    const { hint, game } = app,
      hadFocus = document.activeElement === byId("apply");
    if (!hint?.apply) return;
    hint.apply();
    game.commit();
    app.hint = null;
    if (hadFocus) byId("hint").focus({ preventScroll: true });
  },
};
const ACTION_KEYS = { u: "undo", y: "redo", r: "restart", h: "hint", m: "apply" };

// A control keeps the keys only for someone who came to it by keys.
let clicked = null;
addEventListener("pointerdown", ({ target }) => (clicked = target.closest("button, select")), true);
for (const name of ["click", "change"])
  addEventListener(name, ({ target }) => {
    if (target === clicked && target.matches(name === "click" ? "button" : "select")) {
      app.board.element.classList.add("pointed");
      app.board.focus();
    }
  });

addEventListener("keydown", (event) => {
  if (event.key === "Tab") clicked = null;
  app.board.element.classList.remove("pointed");
  const { key, target, shiftKey } = event,
    letter = key.toLowerCase(),
    { board, game } = app;
  const isCommand = event.ctrlKey || event.metaKey,
    presses = key === " " || key === "Enter";
  if (
    event.altKey ||
    (target !== clicked && target.matches(presses ? "select, button" : "select")) ||
    (key in ARROWS && target.id === "notes")
  )
    return;
  const move = !isCommand && !game.won && game.hand.key(event),
    way = !isCommand && (ARROWS[key] ?? WASD[letter]);
  const action = isCommand
    ? { z: shiftKey ? "redo" : "undo", y: "redo" }[letter]
    : !move && ACTION_KEYS[letter];
  if (!action && !move && !way) return;
  event.preventDefault();
  if (action) return app.act(ACTIONS[action]);
  if (move) app.move(move);
  else app.act(() => board.select(beside(board.cursor, way)));
  board.element.classList.add("keyed");
  board.focus();
  board.reveal(board.cursor);
});

function choose(number) {
  app.open(number);
  shelf.write(SET_KEY, byId("choice").value);
}

followPointers(byId("board"), app);
for (const [id, action] of Object.entries(ACTIONS))
  byId(id).addEventListener("click", () => app.act(action));
for (const name of ["storage", "focus", "pageshow"])
  addEventListener(name, () => app.act(() => {}));
addEventListener("resize", () => app.board.resize());
for (const name of ["resize", "scroll"])
  window.visualViewport?.addEventListener(name, () => app.board.choosePanning());
for (const at of PUZZLES.keys()) {
  byId("choice").add(new Option("", at));
  relabel(at);
}
byId("choice").addEventListener("change", () => choose(+byId("choice").value));
for (const [id, by] of [
  ["previous", -1],
  ["next", 1],
]) {
  byId(id).hidden = PUZZLES.length < 2;
  byId(id).addEventListener("click", () => choose(+byId("choice").value + by));
}
app.open(Math.trunc(+shelf.read(SET_KEY)) || 0);
