// An upload is a file, a folder or a pasted text. Once it is read it has `articles`, each with its
// `document`, or with the `error` that kept it from being read.

import { call } from "./server.js";
import { settings } from "./settings.js";
import { keep, newId, recall } from "./storage.js";

const failure = (name, code, message) => ({ name, error: { code, message } });

export function pastedArticle(text) {
  const opening = [...text.trim().split("\n", 1)[0].slice(0, 200)];
  const name = opening.slice(0, 60).join("") + (opening.length > 60 ? "…" : "");
  if (!/^\s*https?:\/\/\S+\s*$/i.test(text)) return { name, document: { text } };
  return failure(name, "bad_url", "This page fetches no web address. Paste the article’s text, or drop the saved page.");
}

export function newUpload(given) {
  const upload = { ...given, id: newId() };
  keep(upload.id, upload);
  return upload;
}

export async function recallUploads(ids) {
  return (await Promise.all(ids.map(recall))).filter(Boolean);
}

// One file that cannot be read is named, and the rest go on. Only a server that is gone throws.
// An upload that is no longer `isListed` is left unread, or it would hold up the next one.
export async function read(upload, { progressed, isListed }) {
  const isWanted = ({ path, file }) =>
    !upload.isFolder || !file || settings.folderSuffixes.some((suffix) => path.toLowerCase().endsWith(suffix));
  const [wanted, articles] = [upload.files.filter(isWanted), []];
  for (const [done, own] of wanted.entries()) {
    if (done) progressed(`Read ${done} of ${wanted.length} files…`);
    articles.push(...(await articlesIn(own, upload.textColumn)));
    if (!isListed()) return;
    if (articles.length > settings.mostArticles) break;
  }
  if (!articles.length) articles.push(failure(upload.name, "empty_folder", `${upload.name} has no article files.`));
  upload.leftOut = upload.files.filter((own) => !isWanted(own)).map(({ path }) => path);
  upload.articles = articles;
  if (!needsColumn(upload)) delete upload.files;
  keep(upload.id, upload);
}

export const needsColumn = ({ articles }) => articles?.some(({ error }) => error?.code === "which_column");

async function articlesIn({ path, file }, textColumn) {
  if (file?.size > settings.largestFile) {
    return [failure(path, "file_too_large", `${path} is over the limit of ${settings.largestFile / 1e6} MB.`)];
  }
  const data = await base64Of(file).catch(() => undefined);
  if (data === undefined) return [failure(path, "unreadable_file", `The browser cannot open ${path}.`)];
  try {
    return await call("/page/articles", { name: path, data, text_column: textColumn });
  } catch (error) {
    if (!error.code) throw error;
    return [failure(path, error.code, error.message)];
  }
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,").at(-1).replace(/^data:$/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}
