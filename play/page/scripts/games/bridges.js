// How a hand draws bridges. A drag need only begin near an island, and go more that way than another.

// In cells: how near it begins; and how far it goes from there, or past an island that it has reached.
const NEAR_AN_ISLAND = 0.95,
  FIRST_REACH = 0.6,
  LATER_REACH = 1.05;

class BridgeHand extends LineHand {
  press(point, isOther) {
    super.press(point, isOther);
    const [island] = this.links
      .flatMap((site) => site.ends)
      .filter((end) => distance(end, point) < NEAR_AN_ISLAND)
      .sort((a, b) => distance(a, point) - distance(b, point));
    // The islands that it has passed, each with the bridge that led there.
    this.passed = island ? [{ island, from: point }] : [];
  }

  drag(point) {
    const { stroke, passed } = this;
    if (!passed.length) return;
    const { island, from, site: arrival } = passed.at(-1),
      [down, across] = point.map((at, axis) => at - from[axis]),
      gone = Math.max(Math.abs(down), Math.abs(across)),
      way = Math.abs(down) > Math.abs(across) ? [Math.sign(down), 0] : [0, Math.sign(across)];
    const isUnderWay = gone >= (arrival ? LATER_REACH : FIRST_REACH);
    const site = isUnderWay && this.leaving.get(`${island} ${way}`);
    stroke.hasLeft ||= isUnderWay;
    if (site && site === arrival) passed.pop();
    else if (site) {
      const end = site.ends.find((each) => !same(each, island));
      if (distance(end, point) < FIRST_REACH) passed.push({ island: end, from: end, site });
    }
    this.board.select(cellAt(point));
    this.game.progress.revert();
    for (const each of new Set([...passed.map((step) => step.site), site]))
      this.toggle(each, stroke.mark);
  }
}
