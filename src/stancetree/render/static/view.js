// What is in <main>: one report, or a comparison whose reports start as they are opened.

class View {
  // `kept` is what `state` gave, on an earlier visit to the same content.
  constructor(main, kept = {}) {
    this.main = main;
    this.reports = new Map();
    this.kept = kept.reports ?? {};
    this.left = kept.left; // where the overview was, and the link by which it was left
    this.details().forEach((details, index) => (details.open = kept.unfolded?.[index] ?? details.open));

    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("click", (event) => this.clicked(event), { signal });
    addEventListener("hashchange", () => this.arrived(), { signal });
    this.arrived();
  }

  close() {
    this.listening.abort();
  }

  state() {
    const reports = { ...this.kept };
    for (const [root, report] of this.reports) reports[root.id] = report.state();
    return { reports, left: this.left, unfolded: this.details().map((details) => details.open) };
  }

  // The units that are switched off, under each report's place in the comparison, or under 0.
  switchedOff() {
    const changed = Object.entries(this.state().reports).filter(([, { off }]) => off.length);
    return Object.fromEntries(changed.map(([id, { off }]) => [document.getElementById(id).dataset.place, off]));
  }

  details() {
    return [...this.main.querySelectorAll("details")];
  }

  overviewLinks() {
    return [...this.main.querySelectorAll("#overview a")];
  }

  clicked(event) {
    const quoted = event.target.closest(".quotation blockquote");
    if (quoted && getSelection().isCollapsed) return quoted.nextElementSibling.querySelector("a").click();
    const link = event.target.closest("a");
    if (!link || event.defaultPrevented) return;
    if (link.closest("#overview")) {
      this.left = { scroll: scrollY, link: this.overviewLinks().indexOf(link) };
    } else if (link.hash === "#overview" && this.left) {
      event.preventDefault();
      location.hash = link.hash;
      this.overviewLinks()[this.left.link].focus({ preventScroll: true });
      scrollTo(0, this.left.scroll);
    } else if (link.dataset.unit) {
      // In a notebook's frame, a plain link to a sentence would load the notebook's own address.
      event.preventDefault();
      location.hash = link.hash;
      document.getElementById(link.hash.slice(1)).scrollIntoView(); // the hash may be as it was
    }
  }

  arrived() {
    const target = document.getElementById(location.hash.slice(1));
    const root = target?.closest(".report") ?? this.main.querySelector(":scope > .report");
    if (!root?.querySelector(".tree")) return;
    const isNew = !this.reports.has(root);
    if (isNew) this.reports.set(root, new Report(root));
    const report = this.reports.get(root);
    if (isNew) report.restore(this.kept[root.id] ?? { off: JSON.parse(root.dataset.off) });
    if (report.units.includes(target)) report.choose(report.units.indexOf(target));
  }
}
