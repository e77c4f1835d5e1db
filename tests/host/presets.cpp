// A preset's style, given to an input with the engine's own assets.
#include "stage.h"

#include "splinelay/host/preset.h"

#include <fstream>
#include <sstream>

namespace splinelay::host::test {
namespace {

constexpr const char *fence_preset = R"(format = 2
priority = 3
[[layers]]
mesh = "panel"
mode = "line"
materials = ["oak"]
[[layers]]
mesh = "gate"
enabled = false
[[actors]]
class = "lamp"
step = 500
)";

struct PresetStage : Stage {
    Status status;
    Preset preset = Preset::read(fence_preset, "fence.toml", status, {}, Disabled::listed);

    PresetStage() {
        REQUIRE_MESSAGE(status.ok(), status.message);
        input.points = {point_at(0), point_at(1000)};
    }
};

} // namespace

TEST_CASE_FIXTURE(PresetStage, "set_preset asks for the assets that are in use, and they reach the engine") {
    std::vector<std::string> asked;
    PresetAssets assets;
    assets.mesh = [&](const PresetMesh &named) { return asked.push_back(named.name), strip(40, 200); };
    assets.material = [&](const std::string &name) { return asked.push_back(name), SplinelayHandle{41}; };
    assets.actor_class = [&](const std::string &name) { return asked.push_back(name), SplinelayHandle{42}; };
    REQUIRE(set_preset(input, preset, assets).ok());
    CHECK(asked == std::vector<std::string>{"panel", "oak", "lamp"});
    CHECK(input.settings.priority == 3);
    rebuild();
    CHECK(actor->warnings().empty());
    CHECK((engine.count(Kind::instances) == 1 && engine.count(Kind::actor) == 3));
    for (const auto &[id, component] : engine.components) {
        CHECK(component.style.asset == (component.kind == Kind::actor ? 42 : 40));
        CHECK((component.kind == Kind::actor || component.style.materials.at(0) == 41));
    }
}

TEST_CASE_FIXTURE(PresetStage, "a stand-in that is replaced is used, and the preset can still be written") {
    const std::string text = preset.write(status);
    for (PresetMesh &named : preset.meshes) {
        named.mesh = strip(40, 200);
    }
    REQUIRE(set_preset(input, preset).ok());
    CHECK(input.layers.at(0).mesh.handle() == 40);
    CHECK(rebuild().instances_written >= 5);
    CHECK(preset.write(status) == text);
}

TEST_CASE_FIXTURE(PresetStage, "a stand-in that is left gives an error, or a warning without set_preset") {
    const Status refused = set_preset(input, preset);
    CHECK(std::string(refused.message).find("for \"panel\", found none") != std::string::npos);
    CHECK((input.layers.empty() && input.actor_rows.empty()));

    input.layers = {preset.input.layers[0]};
    rebuild();
    REQUIRE(!actor->warnings().empty());
    CHECK(actor->warnings().back().code == "stand_in_mesh");
}

// The library writes the name of every asset that a setting holds, and refuses one that has none.
TEST_CASE_FIXTURE(PresetStage, "set_preset replaces every asset of a preset that has every key") {
    std::stringstream text;
    text << std::ifstream(EVERY_KEY).rdbuf();
    const Preset read = Preset::read(text.str(), "everything.preset.toml", status);
    REQUIRE_MESSAGE(status.ok(), status.message);

    Preset own = read;
    own.meshes.clear();
    own.materials.clear();
    own.classes.clear();
    const auto name_anew = [](std::map<SplinelayHandle, std::string> &names) {
        return [&names](const std::string &name) { return names.emplace(1000 + names.size(), name).first->first; };
    };
    const auto make_mesh = [&](const PresetMesh &named) {
        own.meshes.push_back(named);
        own.meshes.back().stand_in = {};
        return own.meshes.back().mesh = strip(own.meshes.size(), 100);
    };
    REQUIRE(set_preset(own.input, read, {make_mesh, name_anew(own.materials), name_anew(own.classes)}).ok());
    CHECK((own.materials.size() == read.materials.size() && own.materials.size() > 1));
    CHECK(own.write(status) == read.write(status));
    CHECK(status.ok());
}

} // namespace splinelay::host::test
