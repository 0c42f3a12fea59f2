// How a marked board looks, and what a screen reader says of it.

const MOST_NOTES = 16;

const isNote = ({ figure }) => figure === "blank" || figure === "cross";

function markedScene(game) {
  const scene = new Scene(),
    { puzzle, won, referee } = game,
    broken = new Set();
  // A line or a wall that is drawn shows a fault by its own colour, and not by its ends.
  for (const { places, variables = [] } of game.faults) {
    const sites = variables.filter((v) => game.marks.of(v) > 0).map((v) => game.siteOf[v]),
      ends = new Set(sites.flatMap((site) => site.ends.map(String)));
    for (const site of sites) broken.add(site);
    for (const place of places)
      if (referee.clued.has(`${place}`) || !ends.has(`${place}`)) scene.accents.broken.push(place);
  }
  for (const [literals, , , group] of referee.counts.filter((count) => count[4]))
    scene.say(
      referee.groups[group].places[0],
      `${game.inspection.values.tally(literals)[0]} so far`,
    );
  for (const [key, fade] of won ? [] : game.met) {
    const [cell, half] = key.split("/");
    if (fade) scene.look(key, fade);
    if (fade) scene.say(cell, ["down met", "across met"][half] ?? "met");
  }
  for (const key of won && puzzle.hidesClues ? game.clued : []) scene.look(key, "gone");
  for (const cell of game.settled)
    scene.under.set(`settled ${cell}`, tintAt(placeOf(cell), "settled"));
  for (const edge of game.borders)
    scene.over.set(`border ${edge}`, lineThrough(cornersOf(edge), "border"));
  for (const [one, other, markup] of puzzle.joints) {
    if ([one, other].every((cell) => game.markOf(game.cellSites.get(`${cell}`)) === ON))
      scene.over.set(`joint ${one} ${other}`, `<g class="mark">${markup}</g>`);
  }
  const chosen = !won && game.cellSites.get(`${game.board.cursor}`);
  for (const site of game.sites) {
    if (site.pen.tool === "number") showNumber(scene, game, site, chosen && game.stateOf(chosen));
    else if (site.given !== OFF)
      (site.ends.length ? showLink : showCell)(scene, game, site, broken.has(site));
  }
  return scene;
}

// Numbers like the one under the cursor are tinted. All stand lower where corners have clues.
function showNumber(scene, game, site, chosen) {
  const state = game.stateOf(site),
    texts = textsOf(site, state ? [] : game.notesOf(site)),
    isLow = game.hasCorners;
  if (state?.figure === "digit" && state === chosen) scene.under.set(site.key, tintAt(site.at, "alike"));
  if (site.given || (game.won && (!state || state.mark === game.puzzle.blank))) return;
  if (state && state.figure !== "digit")
    scene[state.figure === "shade" ? "under" : "over"].set(
      site.key,
      stamped(game.puzzle, site, state),
    );
  else if (state)
    scene.over.set(
      site.key,
      textAt(
        beside(site.at, DOWN, isLow * 0.08),
        state.text,
        Math.min(0.6, 1.15 / state.text.length),
        "digit",
      ),
    );
  if (texts.length) scene.over.set(site.key, notesAt(site, texts, isLow));
  scene.say(
    site.at,
    state ? `${/^\d/.test(state.name) ? "number " : ""}${state.name}` : texts.length ? `pencilled ${texts.join(" ")}` : "empty",
  );
}

// The cells that a thing rules out are tinted, as those that a lamp lights.
function showCell(scene, game, site, isBroken) {
  const off = site.pen.states.get(OFF),
    state = game.stateOf(site) ?? (game.won ? off : undefined),
    isThing = isThings(site.pen);
  if (isThing && isNote(off) && (state?.mark === ON || game.isReached(site)))
    scene.under.set(site.key, tintAt(site.at, "reached"));
  scene.say(site.at, state?.name ?? "unmarked");
  if (!state || (isNote(state) && game.won) || (isThing && site.given && game.clued.has(site.key))) return;
  if (!isThing && state.mark === ON) {
    scene.look(site.key, "dark");
    scene.under.set(site.key, stamped(game.puzzle, site, state));
    return;
  }
  if (!isThing) scene.under.set(site.key, tintAt(site.at, "clear"));
  if (isThing && state.mark === ON) scene.look(site.key, "covered");
  // A dot keeps out of the way of a clue.
  const at =
    isNote(state) && game.clued.has(site.key) ? beside(site.at, [1, 1], 0.34) : site.at;
  scene.over.set(site.key, stamped(game.puzzle, site, state, isBroken, at));
}

function showLink(scene, game, site, isBroken) {
  const state = game.stateOf(site);
  if (!state || (state.mark === OFF && game.won)) return;
  // A cross must show on a wall too.
  scene.over.set(
    site.key,
    (state.mark === OFF ? discAt(site.at, 0.15, "paper") : "") +
      stamped(game.puzzle, site, state, isBroken),
  );
  for (const cell of isJoining(site) ? site.ends : cellsAt(site.at)) {
    scene.say(
      cell,
      `${state.name} ${nameOfWay(wayFrom(cell, site.at))}${isBroken ? ", which breaks a rule" : ""}`,
    );
  }
}

function stamped({ stamps }, site, state, isBroken = false, at = site.at) {
  const [first, last] = site.ends.length ? site.ends : [site.at, site.at];
  const [origin, drawn] = stamps[`${site.pen.number} ${[last[0] - first[0], last[1] - first[1]]}`];
  const look =
    isNote(state)
      ? "note"
      : state.figure === "shade" || site.given
        ? "shade"
        : isBroken
          ? "mark wrong"
          : "mark";
  return `<g class="${look}" transform="translate(${xOf(at) - xOf(origin)} ${yOf(at) - yOf(origin)})">${drawn[state.mark]}</g>`;
}

const textsOf = (site, marks) => marks.map((mark) => site.pen.states.get(mark).text);

// Each of nine numbers has its own place in the cell. Of more, the marked ones are packed.
function notesAt(site, notes, isLow) {
  const every = textsOf(site, [...site.pen.states.keys()]),
    isFixed = every.length <= 9;
  const shown = notes.length > MOST_NOTES ? [...notes.slice(0, MOST_NOTES - 1), "…"] : notes;
  const side = !isFixed && shown.length > 9 ? 4 : !isFixed && shown.length < 5 ? 2 : 3;
  const [top, height] = isLow ? [-0.19, 0.59] : [-0.44, 0.88],
    rows = isFixed ? Math.ceil(every.length / 3) : side;
  const size = Math.min(
    0.3,
    (1.12 * height) / rows,
    1.4 / side / Math.max(...shown.map((mark) => mark.length)),
  );
  return shown
    .map((mark, n) => {
      const turn = isFixed ? every.indexOf(mark) : n;
      const offset = [
        top + (height * (Math.floor(turn / side) + 0.5)) / rows,
        (isLow ? 0.72 : 0.8) * (((turn % side) + 0.5) / side - 0.5),
      ];
      return textAt(beside(site.at, offset), mark, size, "pencil");
    })
    .join("");
}
