// Checks TOML files against a JSON Schema with Ajv, and that the schema finds mistakes: validate.js SCHEMA FILE...
const { readFileSync } = require("node:fs");
const Ajv = require("ajv");
const { parse } = require("smol-toml");

const [schemaPath, ...paths] = process.argv.slice(2);
const isValid = new Ajv({ strict: true }).compile(JSON.parse(readFileSync(schemaPath, "utf8")));

for (const path of paths) {
    if (!isValid(parse(readFileSync(path, "utf8")))) {
        console.log(`${path}: ${JSON.stringify(isValid.errors.slice(0, 4))}`);
        process.exitCode = 1;
    }
}

const layer = (line) => (schemaPath.endsWith("scene.json") ? "[[splines]]\n[[splines.layers]]\n" : "[[layers]]\n") + line;
const mistakes = ["spaceing = 1", 'fit = "strech"', 'step = "3ft"', "offset = [1, 2]", "every = 1.5", "first = { wieght = 1 }"];
for (const mistake of mistakes.filter((line) => isValid(parse(layer(line))))) {
    console.log(`${schemaPath} accepts ${mistake}`);
    process.exitCode = 1;
}
console.log(`${paths.length} files checked against ${schemaPath}`);
