// The page's history. Each question is a piece of work with its own address, so that Back, Forward
// and Reload show its form and its report together, and never one with another's.

import { clearClaims, findClaims, offerClaims } from "./claims.js";
import { byId, showError } from "./dom.js";
import { EMPTY, Form } from "./form.js";
import { clearProgress, clearVerdicts, say } from "./progress.js";
import { clearReport, showReport } from "./stage.js";
import { forgetAll, keep, newId, note, noted, recall } from "./storage.js";
import { recallUploads } from "./uploads.js";
import { reportOn } from "./verdicts.js";

const form = new Form({ edited, submitted });
let work = {}; // { id, wasAsked, asking, report }, where `asking` can abort what is under way

const idInAddress = () => new URLSearchParams(location.search).get("work");

function begin(id) {
  work.asking?.abort();
  for (const clear of [clearReport, clearProgress, clearClaims, showError]) clear();
  return (work = { id });
}

function beginNew(how) {
  const { id } = begin(newId());
  history[how](null, "", `?work=${id}`);
}

async function arrived() {
  if (!idInAddress()) return beginNew("replaceState");
  if (idInAddress() === work.id) return;
  const own = begin(idInAddress());
  const report = await recall(own.id);
  const draft = noted(`draft/${own.id}`) ?? report?.draft ?? EMPTY;
  const uploads = await recallUploads(draft.uploads);
  if (own !== work) return;
  form.fill(draft, uploads);
  own.report = report;
  noteDraft();
  if (report) showReport(own.id, report);
  else if (noted(`asked/${own.id}`)) ask(noted(`asked/${own.id}`));
}

// A report has the draft that it was made from, and the session's room is small.
function noteDraft() {
  const isAsReported = JSON.stringify(form.draft()) === JSON.stringify(work.report?.draft);
  note(`draft/${work.id}`, isAsReported ? undefined : form.draft());
  byId("earlier").hidden = isAsReported;
}

function edited() {
  stop("Stopped, since the question has changed.");
  for (const clear of [clearVerdicts, clearClaims, showError]) clear();
  noteDraft();
}

function stop(message) {
  note(`asked/${work.id}`);
  if (!work.asking) return clearProgress();
  work.asking.abort();
  work.asking = undefined;
  say(message, { working: false });
}

// A question that was never answered gives up its place in the history.
function submitted(asked) {
  const isUnanswered = work.wasAsked && !work.report;
  note(`draft/${work.id}`, work.report || isUnanswered ? undefined : form.draft());
  beginNew(isUnanswered ? "replaceState" : "pushState");
  noteDraft();
  ask(asked);
}

async function ask(asked) {
  const own = Object.assign(work, { asking: new AbortController(), wasAsked: true });
  const [{ signal }, draft] = [own.asking, form.draft()];
  note(`asked/${own.id}`, asked);
  say("Reading…");
  try {
    const articles = await form.articlesOf(asked);
    signal.throwIfAborted();
    const hasClaim = asked.claim.trim();
    const answer = await (hasClaim ? reportOn(asked.claim, articles, signal) : findClaims(articles, signal));
    signal.throwIfAborted();
    own.asking = undefined;
    clearProgress();
    if (!hasClaim) return offerClaims(answer);
    await keepAndShow(own, { ...answer, asked, draft });
  } catch (error) {
    if (signal.aborted) return;
    own.asking?.abort();
    own.asking = undefined;
    clearProgress();
    showError(error);
  }
}

// It is kept before it is shown, so that whatever has been seen outlasts a reload.
async function keepAndShow(own, report) {
  await keep(own.id, (own.report = report));
  note(`asked/${own.id}`);
  if (own !== work) return;
  noteDraft();
  showReport(own.id, report);
}

function startAgain(how) {
  beginNew(how);
  form.fill(EMPTY, []);
  scrollTo(0, 0);
  byId("claim").focus();
}

byId("cancel").onclick = () => {
  stop("Cancelled. Ask again to go on from here.");
  byId("submit").focus({ preventScroll: true });
};
byId("again").onclick = () => startAgain("pushState");
byId("forget").onclick = () => {
  if (!confirm("Forget every claim, article and report that this browser keeps?")) return;
  startAgain("replaceState");
  forgetAll().catch(showError);
};
addEventListener("popstate", arrived);
arrived();
