// A puzzle's marks and their history, kept in the browser and shared by its tabs.
// Marks are an object of strings. A change has, for each key, its mark before and after. Records,
// such as a best score, are never undone.

const MOST_UNDOS = 1000;

// Some browsers keep nothing for a local file, and any may be full.
const shelf = {
  isFailing: false,
  read(key) {
    try {
      return localStorage.getItem(`gridwright ${key}`);
    } catch {
      return null;
    }
  },
  write(key, text) {
    try {
      localStorage.setItem(`gridwright ${key}`, text);
      this.isFailing = false;
    } catch {
      this.isFailing = true;
    }
  },
};

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function changeBetween(before, after) {
  const keys = Object.keys({ ...before, ...after }).filter(
    (key) => (before[key] || "") !== (after[key] || ""),
  );
  return keys.map((key) => [key, before[key] || "", after[key] || ""]);
}

const isTexts = (list) => Array.isArray(list) && list.every((each) => typeof each === "string");
const isChanges = (list) =>
  Array.isArray(list) && list.every((change) => Array.isArray(change) && change.every(isTexts));

class Progress {
  static isBegun(key) {
    const stored = parsed(shelf.read(`${key} 2`));
    return stored ? Object.keys(stored.marks ?? {}).length > 0 : !!shelf.read(key);
  }

  // `upgraded` turns a state that the first release stored into marks.
  constructor(key, upgraded) {
    Object.assign(this, {
      key: `${key} 2`,
      kept: {},
      marks: {},
      past: [],
      future: [],
      records: {},
      text: null,
    });
    if (this.load()) return;
    // That release kept the last two states under the bare key, which is left as it is.
    const states = [parsed(shelf.read(key))]
      .flat()
      .filter(Array.isArray)
      .map(upgraded)
      .filter(Boolean);
    this.marks = { ...(this.kept = states.at(-1) ?? {}) };
    if (states.length > 1) this.past = [changeBetween(states.at(-2), this.kept)];
  }

  // Takes up what another tab has stored, and says whether there was any.
  load() {
    const text = shelf.read(this.key);
    if (text === this.text) return false;
    this.text = text;
    const { marks, past, future, records } = parsed(text) ?? {};
    if (!marks || !isTexts(Object.values(marks)) || !isChanges(past) || !isChanges(future))
      return false;
    Object.assign(this, {
      kept: marks,
      marks: { ...marks },
      past,
      future,
      records: { ...records },
    });
    return true;
  }

  save() {
    const { kept, past, future, records } = this;
    shelf.write(
      this.key,
      JSON.stringify({ marks: kept, past: past.slice(-MOST_UNDOS), future, records }),
    );
    this.text = shelf.read(this.key);
  }

  get(key) {
    return this.marks[key] ?? "";
  }
  set(key, mark) {
    if (mark) this.marks[key] = mark;
    else delete this.marks[key];
  }

  // What was set since the last commit becomes one move; or, if not `undoable`, ends the history.
  commit(undoable = true) {
    const change = changeBetween(this.kept, this.marks);
    if (!change.length) return;
    if (undoable) this.past.push(change);
    else this.past = [];
    [this.kept, this.future] = [{ ...this.marks }, []];
    this.save();
  }
  revert() {
    this.marks = { ...this.kept };
  }

  undo() {
    this.travel(this.past, this.future, 1);
  }
  redo() {
    this.travel(this.future, this.past, 2);
  }
  travel(from, to, side) {
    if (!from.length) return;
    to.push(from.pop());
    for (const each of to.at(-1)) this.set(each[0], each[side]);
    this.kept = { ...this.marks };
    this.save();
  }
}
