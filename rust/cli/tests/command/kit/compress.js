// Compresses kit.glb with Google's Draco encoder and with gltfpack. make.py says how to run it.
const { execFileSync } = require("node:child_process");
const { join } = require("node:path");
const { NodeIO } = require("@gltf-transform/core");
const { ALL_EXTENSIONS, KHRDracoMeshCompression } = require("@gltf-transform/extensions");
const { createEncoderModule } = require("draco3dgltf");

async function main() {
    const kit = join(__dirname, "kit.glb");
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
    io.registerDependencies({ "draco3d.encoder": await createEncoderModule() });
    const document = await io.read(kit);
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    await io.write(join(__dirname, "draco.glb"), document);

    // The second has the newer extension, and floats in place of quantized positions.
    for (const [name, flags] of [["meshopt.glb", ["-cc"]], ["meshopt_khr.glb", ["-cz", "-ce", "khr", "-vpf"]]]) {
        execFileSync("gltfpack", ["-i", kit, "-o", join(__dirname, name), "-kn", "-km", "-kv", ...flags]);
    }
}

main();
