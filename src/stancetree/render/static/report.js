// Choosing sentences and switching them off. Without this script the report can still be read.

const narrow = matchMedia("(max-width: 52rem)");

class Report {
  constructor(root) {
    this.root = root;
    this.units = [...root.querySelectorAll(".text .unit")];
    this.masses = this.units.map(({ dataset }) => ({
      pro: Number(dataset.pro ?? 0),
      con: Number(dataset.con ?? 0),
    }));
    this.tree = new Tree(this.find(".tree"));
    this.off = new Set();
    this.chosen = undefined;
    this.inTree = false;

    // Tab stops once in the article and once in the tree. The arrow keys move within each.
    for (const element of [...this.units, ...this.tree.rows]) element.tabIndex = -1;
    this.stops = [this.units[0], this.tree.rows[0]];
    for (const stop of this.stops) stop.tabIndex = 0;

    this.tree.foldEmptyBranches(this.masses);
    this.find(".choice").hidden = this.find(".keys").hidden = false;
    root.addEventListener("click", (event) => this.clicked(event));
    root.addEventListener("keydown", (event) => this.pressed(event));
    const dock = this.find(".dock");
    new ResizeObserver(() => root.style.setProperty("--dock", `${dock.offsetHeight}px`)).observe(dock);
  }

  // What the reader has changed, as plain values that `restore` takes.
  state() {
    const folded = this.tree.rows.filter((row) => row.ariaExpanded === "false").map(unitOf);
    const { chosen, inTree } = this;
    return { off: [...this.off], chosen, inTree, folded, treeScroll: this.tree.element.scrollTop };
  }

  restore({ off, chosen, inTree, folded, treeScroll }) {
    if (chosen !== undefined) this.choose(chosen, { inTree, scroll: false });
    if (folded) this.tree.foldOnly(new Set(folded));
    if (off.length) this.flip(off);
    this.tree.element.scrollTop = treeScroll ?? 0;
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  choose(unit, { inTree = false, scroll = true } = {}) {
    const [sentence, row] = [this.units[unit], this.tree.rowOf[unit]];
    this.stops[0].ariaCurrent = this.stops[1].ariaSelected = null;
    for (const stop of this.stops) stop.tabIndex = -1;
    this.stops = [sentence, row];
    for (const stop of this.stops) stop.tabIndex = 0;
    sentence.ariaCurrent = row.ariaSelected = "true";
    [this.chosen, this.inTree] = [unit, inTree];

    this.describe();
    this.find(".choice").classList.remove("idle");
    if (scroll) this.tree.reveal(unit);
    (inTree ? row : sentence).focus({ preventScroll: true });
    if (!scroll) return;
    // On a narrow screen the tree is under the article, and only one of them can be in view.
    (inTree && narrow.matches ? row : sentence).scrollIntoView({ block: "nearest" });
  }

  canSwitch(unit) {
    return this.tree.rowOf[unit].ariaChecked !== null;
  }

  flip(units) {
    for (const unit of units) {
      if (!this.off.delete(unit)) this.off.add(unit);
      this.units[unit].classList.toggle("off", this.off.has(unit));
      this.tree.rowOf[unit].ariaChecked = String(!this.off.has(unit));
    }
    this.recombine();
    this.describe();
  }

  recombine() {
    const masses = this.masses.map((mass, unit) => (this.off.has(unit) ? VACUOUS : mass));
    const [all, left] = [sideTotals(this.masses), sideTotals(masses)];
    const whole = all.pro + all.con;
    drawBar(this.find(".weights"), left.pro / whole, left.con / whole);
    showFigures(this.find(".weights"), left, (weight) => weight.toFixed(2));

    const belief = beliefOf(masses.map(poolOf).reduce(addPools));
    drawBar(this.find(".belief"), belief.pro, belief.con);
    showFigures(this.find(".belief"), belief, percent);
    this.tree.showBeliefs(masses);
    this.find(".changed").textContent = this.off.size ? `, ${this.off.size} off` : "";
    this.find(".now").textContent = this.off.size ? `Without ${this.off.size}: ${leaning(belief)}.` : "";
    this.find(".reset").hidden = !this.off.size;
  }

  describe() {
    const unit = this.chosen;
    if (unit === undefined) return;
    const label = (selector, shown, text) => {
      const button = this.find(selector);
      if (button) Object.assign(button, { hidden: !shown, textContent: text });
    };
    this.find(".choice p").textContent =
      `${this.root.dataset.unitName} ${unit + 1}: ${this.units[unit].title}.`;
    label(".jump", true, this.inTree ? "Show in article" : "Show in tree");
    label(".flip", this.canSwitch(unit), this.off.has(unit) ? "Switch on" : "Switch off");
  }

  clicked(event) {
    const within = (selector) => event.target.closest(selector);
    if (within(".node")) {
      const unit = unitOf(within(".node"));
      this.choose(unit, { inTree: true, scroll: !within(".fold, .switch") }); // they stay under the pointer
      if (within(".fold")) this.tree.fold(unit);
      if (within(".switch")) this.flip([unit]);
    } else if (within(".text .unit")) {
      this.choose(this.units.indexOf(within(".unit")));
    } else if (within("a[data-unit]")) {
      event.preventDefault();
      this.choose(unitOf(within("a")));
    } else if (within(".jump")) {
      this.choose(this.chosen, { inTree: !this.inTree });
    } else if (within(".flip")) {
      this.flip([this.chosen]);
    } else if (within(".done")) {
      this.find(".choice").classList.add("idle");
    } else if (within(".reset")) {
      this.flip([...this.off]);
      this.choose(this.chosen ?? 0, { inTree: this.inTree, scroll: false }); // the button that had the focus is gone
    }
  }

  pressed(event) {
    const { target, key } = event;
    const inTree = target.matches(".node");
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (!inTree && !target.matches(".text .unit")) return;
    const unit = inTree ? unitOf(target) : this.units.indexOf(target);
    const moved = inTree ? this.tree.navigate(unit, key) : this.along(unit, key);
    const next = key === "Enter" || key === " " ? unit : moved;
    if (next === undefined) return;
    event.preventDefault();
    this.choose(next, { inTree });
    if (key === " " && this.canSwitch(unit)) this.flip([unit]);
  }

  along(unit, key) {
    const last = this.units.length - 1;
    const [back, on] = [Math.max(0, unit - 1), Math.min(last, unit + 1)];
    return { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0, End: last }[key];
  }
}
