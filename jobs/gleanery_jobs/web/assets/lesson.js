// Keeps what the user has taught, and what the server learned from it.

const TINTS = ["#ffe08a", "#b5e8cb", "#bfdcff", "#e2ccff", "#ffd0b0", "#b2ecec", "#ffcbe3", "#dbe8a4"];

export async function ask(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Error("No answer. Is `gleanery teach` still running?");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export class Lesson {
  #history = [];
  #tints = new Map();
  #learning = null;
  #saved;
  /** This is the server's last answer: {fields, records, total}. */
  learned = { fields: [], records: [], total: 0 };
  error = null;

  /** `taught` is {marks, hints}. A mark is {field, page, start, end, text, negative}. */
  constructor(taught, isSaved, changed) {
    this.taught = taught;
    this.#saved = isSaved ? JSON.stringify(taught) : null;
    this.changed = changed;
  }

  get marks() { return this.taught.marks; }
  get isBusy() { return this.#learning !== null; }
  get isSaved() { return this.#saved === JSON.stringify(this.taught); }
  get canUndo() { return this.#history.length > 0; }

  /** Gives the fields in the order of teaching, each with what was learned of it so far. */
  get fields() {
    return [...new Set(this.marks.map((mark) => mark.field))].map((name) => {
      if (!this.#tints.has(name)) this.#tints.set(name, TINTS[this.#tints.size % TINTS.length]);
      const learned = this.learned.fields.find((field) => field.name === name);
      return { name, tint: this.#tints.get(name), marks: this.marks.filter((m) => m.field === name), learned };
    });
  }

  add(mark) {
    const isSame = (other) => ["field", "page", "start", "end", "text"].every((key) => other[key] === mark[key]);
    const others = this.marks.filter((other) => !isSame(other));
    const isSecond = !mark.negative && others.some((o) => o.field === mark.field && o.page === mark.page && !o.negative);
    // A second example on one page outweighs an earlier choice of one value.
    const hint = isSecond && { [mark.field]: { type: this.hintOf(mark.field).type } };
    this.#change({ marks: [...others, mark], hints: { ...this.taught.hints, ...hint } });
  }

  /** A field goes with its last example. */
  remove(...marks) {
    const left = this.marks.filter((mark) => !marks.includes(mark));
    const taught = new Set(left.filter((mark) => !mark.negative).map((mark) => mark.field));
    const hints = Object.entries(this.taught.hints).filter(([name]) => taught.has(name));
    this.#change({ marks: left.filter((mark) => taught.has(mark.field)), hints: Object.fromEntries(hints) });
  }

  rename(old, name) {
    const renamed = (field) => (field === old ? name : field);
    if (!this.fields.some((field) => field.name === name)) this.#tints.set(name, this.#tints.get(old));
    this.#change({
      marks: this.marks.map((mark) => ({ ...mark, field: renamed(mark.field) })),
      hints: Object.fromEntries(Object.entries(this.taught.hints).map(([field, hint]) => [renamed(field), hint])),
    });
  }

  hintOf(name) {
    return Object.hasOwn(this.taught.hints, name) ? this.taught.hints[name] : {};
  }

  /** `hint` has the field's `type`, or whether a page has `many` values of it. */
  setHint(name, hint) {
    this.#change({ hints: { ...this.taught.hints, [name]: { ...this.hintOf(name), ...hint } } });
  }

  undo() {
    if (!this.canUndo) return;
    this.taught = this.#history.pop();
    this.learn();
  }

  async save() {
    const body = JSON.stringify(this.taught);
    try {
      await ask("save", body);
      [this.#saved, this.error] = [body, null];
    } catch (error) {
      this.error = error.message;
    }
    this.changed();
  }

  /** Sends one request at a time. What is taught meanwhile goes into the next. */
  learn() {
    this.#learning ??= (async () => {
      for (let sent; sent !== this.taught; ) {
        try {
          [this.learned, this.error] = [await ask("learn", JSON.stringify((sent = this.taught))), null];
        } catch (error) {
          [this.learned, this.error] = [{ fields: [], records: [], total: 0 }, error.message];
        }
      }
      this.#learning = null;
      this.changed();
    })();
    this.changed();
  }

  #change(changes) {
    this.#history.push(this.taught);
    this.taught = { ...this.taught, ...changes };
    this.learn();
  }
}
