// Dempster's rule on logarithms of commonalities, as in stancetree/evidence/masses.py.

const logDoubt = (belief) => (belief < 1 ? Math.log1p(-belief) : -Infinity);
const VACUOUS = { pro: 0, con: 0 };

function poolOf({ pro, con }) {
  return { pro: logDoubt(con), con: logDoubt(pro), either: logDoubt(pro + con) };
}

function addPools(one, other) {
  return { pro: one.pro + other.pro, con: one.con + other.con, either: one.either + other.either };
}

function beliefOf(pool) {
  const largest = Math.max(pool.pro, pool.con);
  if (largest === -Infinity) return { ...VACUOUS, uncertain: 1 };
  const [pro, con, either] = [pool.pro, pool.con, pool.either].map((q) => Math.exp(q - largest));
  const total = pro + con - either;
  return {
    pro: Math.max(0, pro - either) / total,
    con: Math.max(0, con - either) / total,
    uncertain: either / total,
  };
}

function sideTotals(masses) {
  const totals = { pro: 0, con: 0 };
  for (const mass of masses) {
    const weight = logDoubt(mass.con) - logDoubt(mass.pro);
    totals[weight > 0 ? "pro" : "con"] += Math.abs(weight);
  }
  return totals;
}

function percent(probability) {
  if (probability > 0.99) return "over 99%";
  return probability < 0.01 ? "under 1%" : `${Math.round(100 * probability)}%`;
}

function leaning({ pro, con }) {
  return pro === con ? "no side" : `${percent(Math.max(pro, con))} ${pro > con ? "for" : "against"}`;
}

function drawBar(within, pro, con) {
  const [left, right] = within.querySelectorAll(".bar rect");
  left.setAttribute("width", `${100 * pro}%`);
  right.setAttribute("width", `${100 * con}%`);
  right.setAttribute("x", `${100 - 100 * con}%`);
}

function showFigures(meter, figures, written) {
  for (const figure of meter.querySelectorAll("data")) {
    figure.value = figures[figure.className];
    figure.textContent = written(figures[figure.className]);
  }
}
