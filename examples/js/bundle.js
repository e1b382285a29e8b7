// Reads a RecipeBowl bundle, as docs/bundle.md describes it. Nothing here needs Node: in a
// browser, pass a `read` that fetches.
import { decode } from "@msgpack/msgpack";
import * as ort from "onnxruntime-web";

ort.env.wasm.numThreads = 1;

const CRC = Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});
const crc32 = (bytes) => ~bytes.reduce((crc, b) => CRC[(crc ^ b) & 255] ^ (crc >>> 8), ~0) >>> 0;

/** The values of a .npy file, and the width of its rows. */
function npy(bytes, Values) {
  const start = 10 + bytes[8] + 256 * bytes[9];
  const header = new TextDecoder().decode(bytes.subarray(10, start));
  const width = Number(header.match(/'shape': \(\d+, ?(\d*)\)/)[1] || 1);
  const values = new Values(new Uint8Array(bytes.subarray(start)).buffer);
  return { values, width, row: (at) => values.subarray(at * width, (at + 1) * width) };
}

function fromFloat16(bits) {
  const exponent = (bits >> 10) & 31;
  const size = ((bits & 1023) + (exponent ? 1024 : 0)) * 2 ** ((exponent || 1) - 25);
  return bits >> 15 ? -size : size;
}

/** Opens a bundle. `read(name)` resolves to the bytes of one of its files, as a Uint8Array. */
export async function openBundle(read) {
  const sealed = decode(await read("manifest.msgpack"));
  if (sealed.format_version !== 1) throw new Error("This example reads bundle format 1 only.");
  if (crc32(sealed.body) !== sealed.crc32) throw new Error("manifest.msgpack is damaged.");
  const manifest = decode(sealed.body);

  async function file(name) {
    if (!manifest.files[name]) throw new Error(`The bundle has no ${name}.`);
    const bytes = await read(name);
    if (crc32(bytes) !== manifest.files[name][1]) throw new Error(`${name} is damaged.`);
    return bytes;
  }
  async function graph(name) {
    const session = await ort.InferenceSession.create(await file(`${name}.onnx`));
    return async (inputs) => (await session.run(inputs))[session.outputNames[0]];
  }
  const setEncoder = await graph("set_encoder");
  const ingredientDecoder = await graph("ingredient_decoder");
  const recipeDecoder = await graph("recipe_decoder");
  const recipeEncoder = await graph("recipe_encoder");
  const foods = decode(await file("foods.msgpack"))[1].map(([name]) => name);
  const tagRows = decode(await file("tags.msgpack")).rows;
  const tags = tagRows.map(([name]) => name);
  const foodVectors = npy(await file("food_vectors.npy"), Uint16Array);
  const recipeVectors = npy(await file("recipes/vectors.npy"), Int8Array);
  const cards = await file("recipes/cards.bin");
  const cardStarts = npy(await file("recipes/cards_starts.npy"), BigInt64Array).values;

  function idOf(names, name) {
    if (!names.includes(name)) throw new Error(`The bundle does not know "${name}".`);
    return names.indexOf(name);
  }

  return {
    manifest,
    foods,
    tags,
    file,
    graph,

    /** The model's view of a bowl, given as exact names of foods and tags. */
    async predict(foodNames, tagNames = []) {
      const ids = [...new Set(foodNames)].map((name) => idOf(foods, name));
      const size = Math.max(ids.length, 1);
      const vectors = new Float32Array(size * foodVectors.width);
      const mask = new Float32Array(size);
      ids.forEach((id, at) => {
        const vector = Array.from(foodVectors.row(id), fromFloat16);
        vectors.set(vector, at * foodVectors.width);
        mask[at] = vector.some((value) => value !== 0);
      });
      const hot = new Float32Array(tags.length);
      for (const id of tagNames.map((name) => idOf(tags, name))) {
        for (const each of [id, ...tagRows[id][1]]) hot[each] = 1;
      }
      const context = await setEncoder({
        vectors: new ort.Tensor(vectors, [1, size, foodVectors.width]),
        mask: new ort.Tensor(mask, [1, size]),
        tags: new ort.Tensor(hot, [1, tags.length]),
      });
      const logits = (await ingredientDecoder({ context })).data;
      const scores = logits.slice();
      for (const id of ids) logits[id] = -Infinity;
      const most = Math.max(...logits);
      const weights = logits.map((logit) => Math.exp(logit - most));
      const total = weights.reduce((a, b) => a + b);
      return {
        context: context.data,
        scores,
        logits,
        probabilities: weights.map((weight) => weight / total),
        recipe: (await recipeDecoder({ context })).data,
      };
    },

    /** The unit vector of a new recipe, from the ids of its foods and words. */
    async embed({ foods, title, steps }) {
      const row = (ids) => {
        const padded = BigInt64Array.from(ids.length ? ids : [-1], BigInt);
        return new ort.Tensor(padded, [1, padded.length]);
      };
      return (await recipeEncoder({ foods: row(foods), title: row(title), steps: row(steps) })).data;
    },

    /** The recipe in a row of the index, and its cosine with a unit vector. */
    compare(row, vector) {
      const [id, title] = decode(cards.subarray(Number(cardStarts[row]), Number(cardStarts[row + 1])));
      const product = recipeVectors.row(row).reduce((sum, value, at) => sum + value * vector[at], 0);
      return { id, title, cosine: product / (32 * Math.sqrt(vector.length)) };
    },
  };
}
