// Keeps what the user has taught, and what the server learned from it.

const TINTS = ["#ffe08a", "#b5e8cb", "#bfdcff", "#e2ccff", "#ffd0b0", "#b2ecec", "#ffcbe3", "#dbe8a4"];

/** Gives a name as a table spells it, so that `Unit price` and `unit_price` are one. */
const columnOf = (name) => name.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, "_").replace(/^_|_$/g, "");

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
  #revision;
  /** This is the server's last answer: {fields, records, total}. */
  learned = { fields: [], records: [], total: 0 };
  error = null;
  /** This says why the last rename or save was not done, until the next change. */
  refusal = null;

  /** `taught` is {marks, hints}. A mark is {field, page, start, end, text, negative}. */
  constructor(taught, isSaved, revision, changed) {
    this.#revision = revision;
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

  /** Says why a field cannot have that name, or gives "". `own` is the field that is being renamed. */
  clash(name, own) {
    const others = this.fields.filter((field) => field.name !== own);
    const same = others.find((field) => columnOf(field.name) === columnOf(name));
    if (same) return `There is a field ${same.name} already. Choose another name.`;
    const money = others.find((field) => field.learned?.type === "money" && columnOf(`${field.name} currency`) === columnOf(name));
    return money ? `That is the column for the currency of ${money.name}. Choose another name.` : "";
  }

  /** Tells whether the field has that name now. */
  rename(old, name) {
    if ((this.refusal = this.clash(name, old) || null)) {
      this.changed();
      return false;
    }
    const renamed = (field) => (field === old ? name : field);
    this.#tints.set(name, this.#tints.get(old));
    this.#change({
      marks: this.marks.map((mark) => ({ ...mark, field: renamed(mark.field) })),
      hints: Object.fromEntries(Object.entries(this.taught.hints).map(([field, hint]) => [renamed(field), hint])),
    });
    return true;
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
      const { revision, merged, changed } = await ask(`save?revision=${this.#revision}`, body);
      [this.#revision, this.#saved, this.error, this.refusal] = [revision, merged ? null : body, null, null];
      if (merged) {
        this.#change(merged);
        // Undoing further would drop the other tab's fields.
        this.#history = [];
        this.refusal = `Not saved: another tab has saved ${changed.join(", ")}, now shown here too. Check, and save again.`;
      }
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
          [this.learned, this.error] = [await ask(`learn?revision=${this.#revision}`, JSON.stringify((sent = this.taught))), null];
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
    this.refusal = null;
    this.taught = { ...this.taught, ...changes };
    this.learn();
  }
}
