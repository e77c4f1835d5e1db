// Uses the cxx bridge as an asset tool would: bridge_test FENCE.toml SCRATCH_FOLDER

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "splinelay_scene.hpp"

namespace {

namespace tools = splinelay::tools;

int failures = 0;

void check(bool holds, const char *claim, int line) {
    if (!holds) {
        std::cerr << "line " << line << ": " << claim << '\n';
        ++failures;
    }
}

#define CHECK(claim) check((claim), #claim, __LINE__)

bool near(double a, double b) {
    return std::abs(a - b) < 0.01;
}

template <typename Call> bool throws(const char *part_of_message, Call call) {
    try {
        call();
    } catch (const rust::Error &error) {
        return std::string(error.what()).find(part_of_message) != std::string::npos;
    }
    return false;
}

void reads_the_layout(const tools::Scene &scene) {
    const auto splines = scene.splines();
    const auto &spline = splines.at(0);
    CHECK(spline.name == "plot č. 7" && near(spline.length, 900) && near(spline.transform.position[2], 50));
    CHECK(spline.groups.size() == 3);

    const auto &panels = spline.groups.at(0);
    CHECK(panels.kind == tools::PieceKind::Instance && panels.layer_name == "panels" && panels.asset == "panel");
    CHECK(panels.materials.at(0) == "cap" && panels.materials.at(1) == "red" && panels.collision_profile == "Fence");
    const auto instances = scene.instances(0, 0);
    CHECK(instances.size() == 5 && panels.piece_count == 5 && scene.segments(0, 0).empty());
    for (const auto &instance : instances) {
        CHECK(near(instance.transform.position[0], 100 + 200.0 * instance.index));
        CHECK(near(instance.transform.position[1], 30));
        CHECK(instance.key.section == 0 && instance.key.role == "ordinary" && instance.key.ordinal == instance.index);
        CHECK(instance.custom_data.size() == 1 && near(instance.custom_data.at(0), 4));
    }

    CHECK(spline.groups.at(1).kind == tools::PieceKind::Segment && spline.groups.at(1).response == "ignore_all");
    const auto last = scene.segments(0, 1).at(4);
    CHECK(last.key.ordinal == 4 && last.custom_data.empty());
    CHECK(last.index == 4 && near(last.start.distance, 800) && near(last.end.position[0], 900));

    CHECK(spline.groups.at(2).kind == tools::PieceKind::Actor && spline.groups.at(2).asset == "Lamp");
    CHECK(near(scene.instances(0, 2).at(2).distance, 900));
    CHECK(scene.instances(0, 2).at(0).seed != scene.instances(0, 2).at(1).seed);
}

void reads_the_warnings(const tools::Scene &scene) {
    const auto warning = scene.warnings().at(0);
    CHECK(warning.code == "step_too_small" && warning.spline == 0 && warning.layer == 2 && warning.row == -1);
    CHECK(std::string(warning.message).find("fence.toml:15: splines[0].layers[2]") != std::string::npos);
    CHECK(std::string(scene.report()).find("\"step_too_small\"") != std::string::npos);
}

void exports(const tools::Scene &scene, const std::string &path) {
    const auto instanced = scene.export_glb(path, {});
    CHECK(instanced.pieces == 10 && instanced.actors == 3 && instanced.triangles == 120);
    CHECK(instanced.bytes == std::filesystem::file_size(path));
    const auto merged = scene.export_glb(path, {true});
    CHECK(merged.triangles == 120 && merged.bytes != instanced.bytes);
}

void failures_are_exceptions(const tools::Scene &scene, const std::string &fence, const std::string &scratch) {
    const std::string misspelt = scratch + "/misspelt.toml";
    std::ofstream(misspelt) << "[[splines]]\nclosd = true\n";
    CHECK(throws("misspelt.toml:2: splines[0].closd", [&] { tools::open_scene(misspelt, {}); }));
    CHECK(throws("cannot be read", [&] { tools::open_scene(scratch + "/absent.toml", {}); }));
    CHECK(throws("budget", [&] { tools::open_scene(fence, {16, 1}); }));
    CHECK(throws("spline: expected less than 1", [&] { scene.instances(1, 0); }));
    CHECK(throws("group: expected less than 3", [&] { scene.segments(0, 3); }));
    CHECK(throws("cannot be written", [&] { scene.export_glb(scratch, {}); }));
}

void a_root_lets_a_mesh_reach_further(const std::string &scratch) {
    std::filesystem::create_directories(scratch + "/inner");
    std::ofstream(scratch + "/outer.mtl") << "newmtl red\nKd 1 0 0\n";
    std::ofstream(scratch + "/inner/a.obj") << "mtllib ../outer.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const std::string scene = scratch + "/inner/a.toml";
    std::ofstream(scene) << "meshes.a.file = 'a.obj'\n";
    const rust::String root = scratch;
    CHECK(tools::open_scene(scene, {})->warnings().size() == 1);
    CHECK(tools::open_scene_with_roots(scene, {}, {&root, 1})->warnings().empty());
}

} // namespace

int main(int argc, char **argv) try {
    if (argc != 3) {
        return 2;
    }
    const auto scene = tools::open_scene(argv[1], {});
    reads_the_layout(*scene);
    reads_the_warnings(*scene);
    exports(*scene, std::string(argv[2]) + "/fence.glb");
    failures_are_exceptions(*scene, argv[1], argv[2]);
    a_root_lets_a_mesh_reach_further(argv[2]);
    return failures == 0 ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
