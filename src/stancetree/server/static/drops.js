// Files and folders, dropped or chosen. Each becomes { name, isFolder, files: [{ path, file }] }.

// Hidden files, and the lock files that Word leaves beside an open document.
const isHidden = (name) => /^(\.|~\$)/.test(name);
const promised = (start) => new Promise(start);

const ofFile = (file) => ({ name: file.name, files: [{ path: file.name, file }] });

function ofFolder(name, files) {
  return { name, isFolder: true, files: files.sort((one, other) => (one.path < other.path ? -1 : 1)) };
}

// A file that cannot be opened is listed without its `file`, so that it is named later.
async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) return [{ path, file: await promised((done, failed) => entry.file(done, failed)) }];
    const [reader, found] = [entry.createReader(), []];
    for (let some; (some = await promised((done, failed) => reader.readEntries(done, failed))).length; ) {
      for (const own of some) if (!isHidden(own.name)) found.push(await filesUnder(own));
    }
    return found.flat();
  } catch {
    return [{ path }];
  }
}

async function ofItem(item) {
  const entry = item.webkitGetAsEntry(); // both are gone once the event has passed
  return entry?.isDirectory ? ofFolder(entry.name, await filesUnder(entry)) : ofFile(item.getAsFile());
}

export function onDrop(take) {
  async function dragged(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    take(await Promise.all([...event.dataTransfer.items].filter(({ kind }) => kind === "file").map(ofItem)));
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, dragged);
}

export function onChoice(button, input, take) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const chosen = [...input.files];
    input.value = "";
    if (!chosen.length) return;
    if (!input.webkitdirectory) return take(chosen.map(ofFile));
    const files = chosen.map((file) => ({ path: file.webkitRelativePath, file }));
    const shown = files.filter(({ path }) => !path.split("/").slice(1).some(isHidden));
    take([ofFolder(files[0].path.split("/")[0], shown)]);
  };
}
