// node reproduce.js BUNDLE: computes the outputs in a bundle's reference.json, and compares.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { openBundle } from "./bundle.js";
import { openSuggester } from "./suggest.js";

async function reproduce(folder) {
  if (!folder) throw new Error("Give a bundle's folder: node reproduce.js BUNDLE");
  const bundle = await openBundle((name) => readFile(join(folder, name)));
  const reference = JSON.parse(new TextDecoder().decode(await bundle.file("reference.json")));
  const differences = [];

  function expect(what, found, expected) {
    const difference = Math.max(...expected.map((value, at) => Math.abs(value - found[at])));
    if (found.length !== expected.length || !(difference <= reference.tolerance)) {
      throw new Error(`${what} differs from the reference by ${difference}.`);
    }
    differences.push(difference);
  }

  for (const bowl of reference.bowls) {
    const found = await bundle.predict(bowl.foods, bowl.tags);
    const top = (values) => bowl.top_ids.map((id) => values[id]);
    expect("context", found.context, bowl.context);
    expect("top_logits", top(found.logits), bowl.top_logits);
    expect("top_probabilities", top(found.probabilities), bowl.top_probabilities);
    expect("recipe", found.recipe, bowl.recipe);
    bowl.first_recipe_ids.forEach((id, row) => {
      const recipe = bundle.compare(row, found.recipe);
      if (recipe.id !== id) throw new Error(`Row ${row} is ${recipe.id}, not ${id}.`);
      expect("first_recipe_cosines", [recipe.cosine], [bowl.first_recipe_cosines[row]]);
    });
  }
  for (const recipe of reference.recipes) {
    expect("The recipe encoder's vector", await bundle.embed(recipe), recipe.recipe);
  }
  const suggestions = reference.suggestions ?? []; // a bundle from 0.1.0 has none
  const suggest = suggestions.length && (await openSuggester(bundle));
  for (const { request, names, scores, unknown } of suggestions) {
    const found = await suggest(request);
    const given = JSON.stringify([found.ingredients.map(({ name }) => name), found.unknown]);
    if (given !== JSON.stringify([names, unknown])) {
      throw new Error(`${JSON.stringify(request)} gives ${given}, not ${names}.`);
    }
    if (scores.length) expect("scores", found.ingredients.map(({ score }) => score), scores);
  }
  console.log(
    `Reproduced ${reference.bowls.length} bowls, ${reference.recipes.length} recipes and ` +
      `${suggestions.length} lists of suggestions. ` +
      `The largest difference is ${Math.max(...differences).toExponential(1)}.`,
  );
}

await reproduce(process.argv[2]).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
