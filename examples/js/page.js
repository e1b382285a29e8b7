// Connects the form in index.html to the suggester.
import { openBundle } from "./bundle.js";
import { openSuggester } from "./suggest.js";

const form = document.forms[0];
const [error, list, notes] = ["error", "ingredients", "notes"].map((id) => document.getElementById(id));

async function read(name) {
  const response = await fetch(form.dataset.bundle + name);
  if (!response.ok) throw new Error(`Cannot load ${response.url}: ${response.status}.`);
  return new Uint8Array(await response.arrayBuffer());
}

const opening = openBundle(read).then(openSuggester);

function row({ name, score }) {
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("meter"), { value: score }), name);
  return item;
}

async function update() {
  try {
    const suggest = await opening;
    const fields = Object.fromEntries(new FormData(form));
    const advice = await suggest({ ...fields, novelty: Number(fields.novelty) });
    const understood = [...advice.foods, ...advice.tags];
    error.textContent = "";
    list.replaceChildren(...advice.ingredients.map(row));
    notes.textContent = [
      ...advice.unknown.map((text) => `"${text}" is not known. Type plain names, with commas between.`),
      understood.length ? `Bowl: ${understood.join(", ")}` : "Name a food or two.",
      ...advice.read_as.map((sentence) => `Filtering for ${sentence}`),
    ].join("\n");
  } catch (failure) {
    // An earlier list must not stay beside an allergy that it was not filtered for.
    list.replaceChildren();
    notes.textContent = "";
    error.textContent = failure.message;
  }
}

// One at a time: a graph cannot run twice at once, and the last answer must be for the last input.
let updating = update();
form.addEventListener("input", () => (updating = updating.then(update)));
form.addEventListener("submit", (event) => event.preventDefault());
