// Suggests ingredients as Python's `recommend` does. What a name means, what a restriction bans and
// how foods are scored all come from the bundle; docs/bundle.md describes the tables.
import * as ort from "onnxruntime-web";

const entries = (given) =>
  [given].flat().flatMap((text) => text.split(/[,;\n]|\s(?=#)/)).map((text) => text.trim()).filter(Boolean);

/** Resolves to `suggest({ foods, tags, avoid, diet, novelty, k })` for an opened bundle. */
export async function openSuggester(bundle) {
  const packed = new Blob([await bundle.file("suggesting.bin")]).stream();
  const tables = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).json();
  const costsGraph = await bundle.graph("suggestion_costs");
  const find = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

  function keyOf(text) {
    const plain = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
    const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
    return words.map((word) => find(tables.folds, word) ?? word).join(" ");
  }

  /** The ids that some fields mean, and the texts that mean nothing. */
  function read(fields) {
    const found = { foods: new Set(), tags: new Set(), restrictions: new Set(), unknown: [] };
    for (const [field, given] of Object.entries(fields)) {
      for (const text of entries(given)) {
        const key = keyOf(text);
        const meaning = find(tables[field === "foods" && text[0] === "#" ? "tags" : field], key);
        if (meaning) {
          for (const [kind, ids] of Object.entries(meaning)) ids.forEach((id) => found[kind].add(id));
        } else if (field === "avoid") {
          throw new Error(`Cannot avoid "${text}": it is not a known allergen, diet or food.`);
        } else if (tables.refusals.some((words) => ` ${key} `.includes(` ${words} `))) {
          throw new Error(`"${text}" sounds like something to avoid. Name it there.`);
        } else {
          found.unknown.push(text);
        }
      }
    }
    return found;
  }

  async function costsOf(foods, tags, novelty) {
    const names = foods.map((food) => bundle.foods[food]);
    const scores = async (tagIds) =>
      new ort.Tensor((await bundle.predict(names, tagIds.map((tag) => bundle.tags[tag]))).scores);
    const costs = await costsGraph({
      tagged: await scores(tags),
      untagged: await scores([]),
      bowl: new ort.Tensor(Float32Array.from(bundle.foods, (_, food) => foods.includes(food))),
      novelty: new ort.Tensor(Float32Array.of(novelty)),
    });
    return costs.data;
  }

  /** The cheapest foods. Each rules out its variants, and sends its rivals to the back. */
  function choose(costs, banned, repeats, k) {
    const order = [...costs.keys()].filter((food) => costs[food] < Infinity);
    order.sort((a, b) => costs[a] - costs[b]);
    const chosen = [];
    for (const passedOver of [repeats, new Set()]) {
      for (const food of order) {
        if (chosen.length === k || banned.has(food) || passedOver.has(food)) continue;
        chosen.push(food);
        tables.variants[food].forEach((other) => banned.add(other));
        tables.rivals[food].forEach((other) => repeats.add(other));
      }
    }
    let worst = -Infinity;
    return chosen.map((food) => {
      worst = Math.max(worst, costs[food]);
      return { name: bundle.foods[food], score: 2 ** (costs[chosen[0]] - worst) };
    });
  }

  return async function suggest(request) {
    const usual = tables.usual_novelty;
    const { foods = [], tags = [], avoid = [], diet = [], novelty = usual, k = 10, ...rest } = request;
    for (const name of Object.keys(rest)) throw new Error(`"${name}" is not a field.`);
    if (!(novelty >= 0 && novelty <= 1)) throw new Error("Give a novelty from 0 to 1.");
    if (!(Number.isInteger(k) && k > 0)) throw new Error("Give a whole number k from 1.");
    const found = read({ foods, tags, avoid: [avoid, diet].flat() });
    const bowl = [...found.foods].sort((a, b) => a - b);
    const rules = [...found.restrictions].map((id) => tables.restrictions[id]);
    const each = (table) => bowl.flatMap((food) => table[food]);
    const apart = rules.flatMap((rule) => rule.beside).filter(([side]) => side.some((f) => found.foods.has(f)));
    const banned = new Set([
      ...each(tables.variants),
      ...rules.flatMap((rule) => rule.bans),
      ...apart.flatMap(([, other]) => other),
    ]);
    const repeats = new Set([...each(tables.rivals), ...(novelty > usual ? each(tables.products) : [])]);
    const understood = bowl.length || found.tags.size;
    return {
      ingredients: understood ? choose(await costsOf(bowl, [...found.tags], novelty), banned, repeats, k) : [],
      foods: bowl.map((food) => bundle.foods[food]),
      tags: [...found.tags].map((tag) => bundle.tags[tag]),
      unknown: found.unknown,
      read_as: rules.flatMap((rule) => rule.read_as),
    };
  };
}
