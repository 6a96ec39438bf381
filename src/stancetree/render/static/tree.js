// The stance tree's rows: flat, with each parent above its children.

const MOST_ROWS_UNFOLDED = 60;

class Tree {
  constructor(element) {
    this.element = element;
    this.rows = [...element.children];
    this.rowOf = [];
    this.parentOf = [];
    const path = [];
    for (const row of this.rows) {
      const unit = unitOf(row);
      path.length = Number(row.ariaLevel) - 1;
      this.parentOf[unit] = path.at(-1);
      this.rowOf[unit] = row;
      path.push(unit);
    }
  }

  // Each unit's masses, pooled with all those under it.
  pools(masses) {
    const pools = masses.map(poolOf);
    for (const unit of this.rows.map(unitOf).reverse()) {
      const parent = this.parentOf[unit];
      if (parent !== undefined) pools[parent] = addPools(pools[parent], pools[unit]);
    }
    return pools;
  }

  showBeliefs(masses) {
    this.pools(masses).forEach((pool, unit) => {
      const branch = this.rowOf[unit].querySelector(".branch");
      if (!branch) return;
      const { pro, con } = beliefOf(pool);
      drawBar(branch, pro, con);
      branch.lastChild.textContent = leaning({ pro, con });
    });
  }

  // A long tree starts with only the way to its evidence open.
  foldEmptyBranches(masses) {
    if (this.rows.length <= MOST_ROWS_UNFOLDED) return;
    this.foldOnly(new Set(this.pools(masses).flatMap((pool, unit) => (pool.either === 0 ? [unit] : []))));
  }

  foldOnly(units) {
    for (const row of this.rows) {
      if (row.ariaExpanded) row.ariaExpanded = String(!units.has(unitOf(row)));
    }
    this.hideFolded();
  }

  fold(unit, folded = this.rowOf[unit].ariaExpanded === "true") {
    this.rowOf[unit].ariaExpanded = String(!folded);
    this.hideFolded();
  }

  reveal(unit) {
    const row = this.rowOf[unit];
    if (row.hidden) {
      for (let above = this.parentOf[unit]; above !== undefined; above = this.parentOf[above]) {
        this.rowOf[above].ariaExpanded = "true";
      }
      this.hideFolded();
    }
    // Only the tree scrolls: scrollIntoView would move the article too.
    const { scrollTop, clientHeight } = this.element;
    if (row.offsetTop < scrollTop || row.offsetTop + row.offsetHeight > scrollTop + clientHeight) {
      this.element.scrollTop = row.offsetTop - (clientHeight - row.offsetHeight) / 2;
    }
  }

  hideFolded() {
    for (const row of this.rows) {
      const parent = this.rowOf[this.parentOf[unitOf(row)]];
      row.hidden = Boolean(parent && (parent.hidden || parent.ariaExpanded === "false"));
    }
  }

  // Act on a key as a tree widget does, and return the unit that is then to be chosen.
  navigate(unit, key) {
    const row = this.rowOf[unit];
    const shown = this.rows.filter((other) => !other.hidden).map(unitOf);
    const at = shown.indexOf(unit);
    if (row.ariaExpanded === { ArrowLeft: "true", ArrowRight: "false" }[key]) {
      this.fold(unit);
      return unit;
    }
    return {
      ArrowUp: shown[at - 1] ?? unit,
      ArrowDown: shown[at + 1] ?? unit,
      ArrowLeft: this.parentOf[unit] ?? unit,
      ArrowRight: row.ariaExpanded ? shown[at + 1] : unit,
      Home: shown[0],
      End: shown.at(-1),
    }[key];
  }
}

function unitOf(element) {
  return Number(element.dataset.unit);
}
