// Says which constraints some marks break, just as judging/inspection.py does, which says why.
//
// A fault has its text, its places, and the variables of the marks behind it.

const MOST_PLACES_NAMED = 4;

// One clue may have several constraints.
function distinct(faults) {
  const found = new Map();
  for (const { text, places, variables = [] } of faults) {
    const key = `${text} ${places}`,
      earlier = found.get(key)?.variables ?? [];
    found.set(key, { text, places, variables: [...earlier, ...variables] });
  }
  return [...found.values()];
}

class Inspection {
  constructor(referee, marks) {
    Object.assign(this, { referee, marks, causes: new Map(), failed: new Map() });
    // Nobody crosses out the links at a point that is full, yet they are as good as gone.
    this.inner = this.withoutLinks(marks, (group) => group.isObvious);
    const scratch = this.inner.copy();
    for (const cluster of referee.clusters) {
      const failed = this.workOut(cluster, scratch),
        literals = scratch.retreat();
      if (failed === undefined) for (const literal of literals) this.inner.set(literal);
      else this.failed.set(cluster, failed);
    }
    this.values = this.inner.copy();
    for (const [start, stop] of referee.relayed)
      for (let v = start; v < stop; v++) if (this.values.array[v] > 0) this.values.array[v] = 0;
  }

  // Infers a cluster's helpers, and returns the count that fails, if any.
  workOut(cluster, values) {
    const { counts, mentions, clusterOf } = this.referee,
      queue = [...cluster.counts];
    const settle = (literals, number) => {
      const own = literals.filter((literal) => cluster.helpers.has(Math.abs(literal)));
      for (const literal of own) {
        if (values.of(literal)) values.set(literal);
        else values.infer(literal);
        this.causes.set(Math.abs(literal), number);
      }
      return own;
    };
    for (const number of cluster.inlets) settle(forced(counts[number], this.marks) ?? [], number);
    for (const number of queue) {
      const literals = forced(counts[number], values);
      if (!literals) return number;
      for (const literal of settle(literals, number))
        queue.push(...mentions[Math.abs(literal)].filter((each) => clusterOf[each] === cluster));
    }
  }

  // Some values, less the links that the marks rule out by a count of the groups that are `heeded`.
  withoutLinks(known, heeded) {
    const { referee } = this,
      values = known.copy();
    for (const [number, count] of referee.hasLines ? referee.counts.entries() : []) {
      if (referee.clusterOf[number] || !heeded(referee.groupOf[number])) continue;
      for (const literal of forced(count, this.marks) ?? [])
        if (literal < 0 && referee.isLink(-literal)) values.set(literal);
    }
    return values;
  }

  // Verdicts

  faults() {
    const { counts, others, clusterOf, groupOf } = this.referee,
      faults = [];
    counts.forEach((count, number) => {
      const failed = this.failed.get(clusterOf[number]),
        isBroken = failed === undefined ? !forced(count, this.values) : failed === number;
      if (isBroken && !groupOf[number].isQuiet) faults.push(this.countFault(number));
    });
    // No way out leads through a clue that is met, such as an island that has its bridges.
    const links = this.withoutLinks(this.inner, () => true);
    others.forEach((other, at) => {
      const isPiece = other.kind === "piece",
        found = CHECKS[other.kind](other, isPiece ? links : this.inner);
      const number = counts.length + at;
      if (found && !groupOf[number].isQuiet)
        faults.push(isPiece ? this.split(number, other, found) : this.blaming(number, found));
    });
    return faults;
  }

  // A loop that has closed takes no more line. That may in turn settle the cells beside it.
  faultsOnceClosed() {
    const { referee } = this,
      marks = this.marks.copy(),
      loops = referee.others.filter(({ kind }) => kind === "loop");
    let news = loops.flatMap((loop) => closedEdges(loop, marks)).map((edge) => -edge);
    for (let turn = 0; turn < 2 && news.length; turn++) {
      for (const literal of news)
        if (Math.abs(literal) <= referee.shown && !marks.of(literal)) marks.set(literal);
      const closed = new Inspection(referee, marks),
        faults = closed.faults();
      if (faults.length)
        return faults.map((fault) => ({ ...fault, text: `the loop is closed, and ${fault.text}` }));
      news = referee.counts.flatMap((count) => forced(count, closed.values) ?? []);
    }
    return [];
  }

  // Blame

  countFault(number) {
    const { counts, groupOf, counted } = this.referee,
      { places } = groupOf[number],
      [literals, , high, , name] = counts[number];
    if (!name) return this.blaming(number, places.length === 1 ? [] : this.marksBehind(number));
    const [held, open] = this.values.tally(literals);
    const how =
      held > high ? `many ${counted}: ${held}` : `few ${counted}: it can reach only ${held + open}`;
    return { text: `${name} has too ${how}`, places, variables: [] };
  }

  blaming(number, variables) {
    const { places, words } = this.referee.groupOf[number],
      marked = this.places(variables),
      text = `this breaks the rule that ${words}`;
    if (places.length === 1)
      return { text, places: sortedPlaces([...places, ...marked]), variables };
    if (!marked.length || `${marked}` === `${sortedPlaces(places)}`)
      return { text, places, variables };
    const named = listed(marked.slice(0, MOST_PLACES_NAMED).map(shortName)),
      more = marked.length > MOST_PLACES_NAMED ? " and on" : "";
    return { text: `${text}: see ${named}${more}`, places: marked, variables };
  }

  places(variables) {
    const { shown, placesOf } = this.referee;
    return sortedPlaces(variables.filter((v) => v <= shown).flatMap(placesOf));
  }

  marksBehind(number) {
    const { counts, groupOf } = this.referee,
      [numbers, variables] = [new Set([number]), new Set()];
    for (const each of numbers) {
      for (const v of counts[each][0].map(Math.abs)) {
        variables.add(v);
        if (!groupOf[number].places.length) numbers.add(this.causes.get(v) ?? number);
      }
    }
    const marked = [...variables].filter((v) => this.marks.of(v));
    return orNothing(marked.filter((v) => this.marks.of(v) > 0)) ?? marked;
  }

  split(number, { literals, near }, parts) {
    const { referee } = this,
      isClued = (place) => referee.clued.has(`${place}`),
      variablesOf = (vertices) => vertices.map((v) => Math.abs(literals[v]));
    const described = parts.map((vertices) => {
      const around = [...new Set([...vertices, ...vertices.flatMap((v) => near[v])])],
        links = variablesOf(around).filter((v) => referee.isLink(v)),
        ends = links.map((v) => this.places([v]));
      const isShared = (point) => ends.every((pair) => pair.some((end) => same(end, point)));
      const points =
        orNothing(this.places(variablesOf(vertices))) ?? ends[0]?.filter(isShared) ?? [];
      return { vertices, links, points, hasClue: links.length > 0 && points.some(isClued) };
    });
    const [{ vertices, links, points }] = described.sort(
      (a, b) => a.hasClue - b.hasClue || a.vertices.length - b.vertices.length,
    );
    const empty = new Set(points.filter((point) => !isClued(point)).map(String));
    const wanting = ascending(new Set(links.flatMap((v) => referee.mentions[v]))).find((count) => {
      const [literals, low] = referee.counts[count];
      const isHere = empty.has(`${referee.groupOf[count].places}`) && !referee.clusterOf[count];
      return isHere && this.values.tally(literals)[0] < low;
    });
    if (wanting !== undefined)
      return {
        text: `${this.blaming(wanting, []).text}: it is cut off`,
        places: points,
        variables: [],
      };
    const fault = this.blaming(number, variablesOf(vertices));
    if (!fault.places.length && !points.length)
      return this.blaming(number, variablesOf(vertices.flatMap((v) => near[v])));
    return { ...fault, places: orNothing(fault.places) ?? points };
  }
}
