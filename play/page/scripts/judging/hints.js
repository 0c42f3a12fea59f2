// Hints for a marked board, from the steps that the page was made with.
//
// A hint is a wrong mark; or else the next step that puts something on the board, after whichever
// of the steps that it rests on the board does not show yet.

const MOST_RECALLED = 3;

class Hints {
  constructor(game) {
    const { steps, answer, isOnly, numbers, model } = game.puzzle;
    Object.assign(this, {
      game,
      steps,
      numbers: new Map(numbers.map(([at, text]) => [`${at}`, text])),
    });
    // What every answer has, as far as is known.
    this.sure = new Values(model.shown);
    if (isOnly) this.sure.array.fill(-1);
    for (const literal of isOnly
      ? answer
      : steps.flatMap((step) => [step.literals, step.folded].flat()))
      this.sure.set(literal);
    this.settledBy = new Map(
      steps.flatMap((step, at) =>
        [step.literals, step.folded].flat().map((v) => [Math.abs(v), at]),
      ),
    );
  }

  isFalse(site, mark) {
    const number = this.game.puzzle.isOnly && this.numbers.get(site.key),
      literals = literalsOf(site, site.pen.states.get(mark));
    return number ? number !== mark : literals.some((literal) => this.sure.of(literal) < 0);
  }
  // Notes are wrong if they leave out the right number.
  isWrong(site) {
    const mark = this.game.markOf(site),
      marks = mark ? [mark] : this.game.notesOf(site);
    return !site.given && marks.length > 0 && marks.every((each) => this.isFalse(site, each));
  }

  // What a step settles that the board does not show. What it then rules out goes without saying.
  unshown(step) {
    const { game } = this;
    return [...step.literals, ...step.folded.filter((literal) => literal > 0)].filter((literal) => {
      const site = game.siteOf[Math.abs(literal)];
      if (!site || game.narrowed.of(literal) > 0) return false;
      if (site.ends.length && site.ends.every((cell) => game.settled.has(`${cell}`)) && literal < 0)
        return false;
      const notes = game.notesOf(site);
      return (
        literal > 0 ||
        !notes.length ||
        notes.some((mark) => literalsOf(site, site.pen.states.get(mark)).includes(-literal))
      );
    });
  }

  next() {
    const wrong = this.game.sites.find((site) => this.isWrong(site));
    if (wrong) return this.mistake(wrong);
    const open = this.steps.map((step) => this.unshown(step)),
      places = (v) => v > 0 && v !== this.game.blankOf(this.game.siteOf[v]),
      placing = open.findIndex((literals) => literals.some(places));
    const target = placing < 0 ? open.findIndex((_, at) => this.canMark(at)) : placing;
    if (target >= 0) return this.deduction(this.firstNeeded(target));
    return {
      text: this.game.puzzle.answer
        ? "Logic forces nothing more here."
        : "No answer is known, so there is no hint.",
    };
  }
  canMark(number) {
    return this.unshown(this.steps[number]).length > 0 && this.marksFor(number).length > 0;
  }
  // The steps that one rests on, and that the board does not show.
  restsOn(number) {
    const needs = this.steps[number].needs ?? [...Array(number).keys()];
    return needs.filter((each) => this.unshown(this.steps[each]).length);
  }
  // What has no mark, such as that a bridge is not doubled, is said with the step that needs it.
  firstNeeded(target) {
    const needed = new Set([target]);
    for (const at of needed) for (const each of this.restsOn(at)) needed.add(each);
    return ascending(needed).find((at) => this.canMark(at)) ?? target;
  }

  mistake(site) {
    const { game } = this,
      isMark = game.markOf(site),
      // Of a double bridge, one may be right.
      left = isMark === TWICE && !this.isFalse(site, ON) ? ON : "";
    return {
      title: "A mistake",
      text: isMark
        ? `The mark at ${siteName(site)} is wrong.`
        : `The notes at ${siteName(site)} leave out its number.`,
      wanted: [site.at],
      action: isMark ? "Remove it" : "Remove them",
      apply: () => game.progress.set(isMark ? site.key : notesKey(site), left),
      renewed: () => this.isWrong(site) && this.mistake(site),
    };
  }

  deduction(number) {
    const step = this.steps[number],
      { game } = this,
      earlier = this.restsOn(number).slice(-MOST_RECALLED);
    const recalled = earlier.map((at) => this.textOf(at)).join(" ");
    return {
      number,
      title: capital(step.technique),
      where: step.where,
      text: this.textOf(number) + (recalled && `\nThat rests on this: ${recalled}`),
      cited: step.cited,
      wanted: this.unshown(step).map((literal) => game.siteOf[Math.abs(literal)].at),
      action: "Mark it",
      apply: () => this.marksFor(number).forEach(([key, mark]) => game.progress.set(key, mark)),
      renewed: () =>
        this.canMark(number) && this.firstNeeded(number) === number && this.deduction(number),
    };
  }

  // A step that counts was worded for a board with just the steps before it. If the player has
  // marked more of what it counts, it is counted afresh, or else says what to leave aside.
  textOf(number) {
    const { game } = this,
      step = this.steps[number],
      counts = step.counts.map((at) => game.referee.counts[at]);
    const ahead = [...new Set(counts.flatMap(([variables]) => variables))].filter(
      (v) => game.marks.of(v) && !(this.settledBy.get(v) < number),
    );
    if (!ahead.length) return step.text;
    const left = step.literals.filter((literal) => !game.narrowed.of(literal)),
      aside = listed([...new Set(ascending(ahead).map((v) => briefName(game.siteOf[v])))]);
    return recounted(game, counts, left) ?? `Leave aside what is marked at ${aside}. ${step.text}`;
  }

  // The marks that show a step. Where it only rules out numbers, those left are pencilled in.
  marksFor(number) {
    const { game } = this,
      step = this.steps[number],
      known = game.narrowed.copy();
    for (const each of this.steps.slice(0, number + 1))
      for (const literal of [each.literals, each.folded].flat()) known.set(literal);
    const sitesOf = (literals) =>
      new Set(literals.map((literal) => game.siteOf[Math.abs(literal)]));
    const named = sitesOf(this.unshown(step)),
      marks = [];
    for (const site of sitesOf([...step.literals, ...step.folded])) {
      if (!site || site.given) continue;
      const fitting = (least) =>
        [...site.pen.states.values()].filter((state) =>
          literalsOf(site, state).every((v) => known.of(v) >= least),
        );
      const isNumber = site.pen.tool === "number",
        settled = fitting(1).at(-1);
      if (settled && (named.has(site) || (site.pen.tool === "shade" && !game.stateOf(site))))
        marks.push([site.key, (settled.isShared && this.numbers.get(site.key)) || settled.mark]);
      else if (isNumber && named.has(site)) {
        // What the player has ruled out stays out. Large numbers are too many to pencil in.
        const notes = game.notesOf(site),
          left = fitting(0).filter(({ mark }) => !notes.length || notes.includes(mark));
        if (notes.length || !left.some((state) => state.isShared))
          marks.push([notesKey(site), left.map((state) => state.mark).join(" ")]);
      }
    }
    return marks.filter(([key, mark]) => game.progress.get(key) !== mark);
  }
}

// Why one clue, or the overlap of two, settles these literals on the board as it stands, if it does.
function recounted(game, counts, literals) {
  const { counted } = game.referee;
  const clues = counts.map(([variables, low, , , name]) => ({
    name,
    lacking: low - game.narrowed.tally(variables)[0],
    open: variables.filter((v) => !game.narrowed.of(v)),
  }));
  if (!literals.length || clues.length > 2) return;
  const lacks = ({ name, lacking }) =>
    `${name} ${lacking ? `lacks ${lacking} of` : "has all"} its ${counted}`;
  const none = { lacking: 0, open: [] },
    [one, other = none] = clues;
  for (const [more, fewer] of [
    [one, other],
    [other, one],
  ]) {
    const on = more.open.filter((v) => !fewer.open.includes(v)),
      off = fewer.open.filter((v) => !more.open.includes(v));
    const isSettled = (literal) => (literal > 0 ? on : off).includes(Math.abs(literal));
    if (more.lacking - fewer.lacking !== on.length || !literals.every(isSettled)) continue;
    const facts = cellFacts(game, literals);
    if (other === none)
      return `${capital(lacks(one))}${on.length ? `, and has just ${on.length} undecided` : ""}, so ${facts}.`;
    const why = on.length
      ? `The cells that they share can give the first at most ${fewer.lacking}, so it needs the ${plural(on.length, "undecided cell")} that it has to itself`
      : "The first has only shared cells left";
    const filling = off.length ? ", and the shared cells fill the second" : "";
    return `${capital(lacks(more))}, and ${lacks(fewer)}. ${why}${filling}: ${facts}.`;
  }
}

function cellFacts({ siteOf }, literals) {
  const sides = [ON, OFF].map((mark) => {
    const own = literals.filter((literal) => literal > 0 === (mark === ON)),
      sites = ascending(own.map(Math.abs)).map((v) => siteOf[v]);
    if (!sites.length) return "";
    const { name } = sites[0].pen.states.get(mark),
      [one, many] =
        mark === ON && isThings(sites[0].pen) ? [`a ${name}`, `${name}s`] : [name, name];
    return `${listed(sites.map(briefName))} ${sites[1] ? `are ${many}` : `is ${one}`}`;
  });
  return sides.filter(Boolean).join(", and ");
}
