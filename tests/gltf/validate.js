// Runs the Khronos validator on each GLB given, and fails if it finds an error.
const { readFileSync } = require("node:fs");
const { basename, join } = require("node:path");
const { validateBytes } = require("gltf-validator");

const WARNING = 1;

async function main(paths) {
    for (const path of paths) {
        // A bake's far cells name one shared atlas.
        const externalResourceFunction = async (uri) => new Uint8Array(readFileSync(join(path, "..", uri)));
        const options = { maxIssues: 0, externalResourceFunction };
        const { issues, info } = await validateBytes(new Uint8Array(readFileSync(path)), options);
        const counts = `${issues.numErrors} errors, ${issues.numWarnings} warnings`;
        console.log(`${basename(path)}: ${counts}, ${info?.totalTriangleCount} triangles stored`);
        for (const issue of issues.messages.filter((issue) => issue.severity <= WARNING).slice(0, 10)) {
            console.log(`  ${issue.code} at ${issue.pointer}: ${issue.message}`);
        }
        if (issues.numErrors > 0) process.exitCode = 1;
    }
}

main(process.argv.slice(2)).catch((error) => {
    console.error(error);
    process.exitCode = 1;
});
