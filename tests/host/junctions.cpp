// Roads that meet, as their engines see them.
#include "town.h"

#include "splinelay/host/bake.h"
#include "splinelay/host/far.h"
#include "splinelay/host/inheritance.h"
#include "splinelay/host/pick.h"
#include "splinelay/host/preset.h"

#include <set>

namespace splinelay::host::test {
namespace {

// The pieces and the actors of every road stand on the ground.
struct GroundedTown : Town {
    GroundedTown() {
        for (Stage &road : stages) {
            road.input.layers[1].ground.emplace();
            road.input.actor_rows[0].ground.emplace();
        }
        build();
    }

    void unload_ground() {
        for (Stage &road : stages) {
            road.engine.terrain = [](double, double) { return -1e9; };
        }
    }
};

} // namespace

TEST_CASE_FIXTURE(Town, "a crossroads equals the C API's, whichever road was built first") {
    SUBCASE("in the order of joining") {
        high.rebuild();
        cross.rebuild();
    }
    SUBCASE("in the other order") {
        cross.rebuild();
        high.rebuild();
    }
    CHECK(settle() == 1);
    CHECK(shows_fresh_build());
    REQUIRE(junctions().size() == 1);
    const Style style = junctions()[0].style;
    CHECK(style.materials == std::vector{asphalt});
    CHECK((style.user_handle == surface_handle && style.collider == SPLINELAY_COLLIDER_TRIANGLES));
    for (const Kind kind : {Kind::chunk, Kind::instances, Kind::spline_mesh, Kind::actor}) {
        CHECK(!components(SPLINELAY_PART_CORNER, kind).empty());
    }

    high.input.land.road = cross.input.land.road = [] {
        Road road;
        road.material = 32;
        return road;
    }();
    build();
    CHECK(junctions().at(0).style.materials == std::vector<SplinelayHandle>{32});
}

TEST_CASE_FIXTURE(Town, "roads of spline meshes alone have a junction's chunk") {
    const float corners[] = {0, -350, 0, 500, -350, 0, 0, 350, 0, 500, -350, 0, 500, 350, 0, 0, 350, 0};
    const float flipped[] = {0, -350, 0, 0, 350, 0, 500, -350, 0, 500, -350, 0, 0, 350, 0, 500, 350, 0};
    MeshDef def;
    def.handle = 5;
    def.slots = {{"top", 33}};
    def.parts.resize(2);
    def.parts[0].vertex_count = def.parts[1].vertex_count = 6;
    def.parts[0].positions.data = corners;
    def.parts[1].positions.data = flipped;
    Status status;
    const Mesh tile = Mesh::create(world, def, status);
    for (Stage &road : stages) {
        road.input.lofts.clear();
        Layer &surface = road.add_layer(SPLINELAY_LAYER_MODE_CURVE, 500);
        surface.mesh = tile;
        surface.user_handle = 42;
    }
    build();
    CHECK(components(SPLINELAY_PART_OWN, Kind::chunk).empty());
    REQUIRE(junctions().size() == 1);
    CHECK(junctions()[0].style.materials == std::vector<SplinelayHandle>{33});
    CHECK(junctions()[0].style.user_handle == 42);
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(Town, "a corner's actors and pieces name the road's own row and layer") {
    // The library gives these layers the ids 2 and 1.
    high.input.layers[1].id = cross.input.layers[1].id = 1;
    build();
    for (const FakeComponent &lamp : components(SPLINELAY_PART_CORNER, Kind::actor)) {
        CHECK(lamp.label.value_or(Label()).key.owner == lamps_id);
    }
    for (const FakeComponent &kerb : components(SPLINELAY_PART_CORNER, Kind::spline_mesh)) {
        CHECK(kerb.label.value_or(Label()).key.owner == 2);
    }

    size_t picked_count = 0;
    for (Stage &road : stages) {
        const Layout &layout = road.actor->layout();
        const std::vector<SplinelayGroup> groups = layout.groups();
        const std::vector<FoundComponent> shown = road.engine.list();
        for (uint32_t g = 0; g < groups.size(); ++g) {
            if (groups[g].part != SPLINELAY_PART_CORNER || groups[g].kind != SPLINELAY_PIECE_KIND_ACTOR) {
                continue;
            }
            const SplinelayRun run = layout.runs(g).at(0);
            const Key key = key_of(layout, groups[g], run, 0);
            CHECK(std::count_if(shown.begin(), shown.end(), [&](const auto &it) { return it.label.key == key; }) == 1);

            const float *at = run.instances[0].position;
            const SplinelayVec3 above{run.origin.x + at[0], run.origin.y + at[1], 1000};
            const Pick lamp = pick(world, layout, above, {0, 0, -1}).value_or(Pick());
            CHECK((lamp.part == SPLINELAY_PART_CORNER && lamp.source_id == lamps_id));
            CHECK(lamp.distance == doctest::Approx(&road == &high ? above.x + 4000 : above.y + 5000));
            CHECK(find_piece(world, layout, lamp.key).value_or(FoundPiece()).distance == lamp.distance);
            ++picked_count;
        }
    }
    CHECK(picked_count > 0);
}

TEST_CASE_FIXTURE(Town, "a corner's far pieces have billboards") {
    high.input.layers[1].is_far = cross.input.layers[1].is_far = 1;
    build();
    AtlasDef drawn;
    FarCellsDef sorted;
    drawn.layouts = sorted.layouts = {high.actor->layout(), cross.actor->layout()};
    drawn.tile_size = 32;
    Status status;
    size_t quad_count = 0;
    for (const SplinelayFarCell &cell : FarCells::create(Atlas::create(world, drawn, status), sorted, status).cells()) {
        quad_count += cell.quad_count;
    }
    size_t post_count = 0;
    for (const SplinelayPart part : {SPLINELAY_PART_OWN, SPLINELAY_PART_CORNER}) {
        for (const FakeComponent &posts : components(part, Kind::instances)) {
            post_count += posts.pieces.size();
        }
    }
    CHECK(quad_count == post_count);
}

TEST_CASE_FIXTURE(Town, "roads follow the edits, the coming and the going of those that they meet") {
    build();
    const Picture crossed = high.engine.picture();
    Stage &side = add_road("side", {-1000, 4000, 0}, {-1500, 0, 0});
    const std::function<void()> edits[] = {
        [&] { side.input.land.road.emplace().kerb_radius = 300; },
        [&] { side.input.points[1].position.x = 2000; },
        [&] { side.input.settings.priority = 1; },
        [&] { side.input.name = "lane"; },
        [&] { side.input.lofts[0].material = 34; },
        [&] { std::swap(side.input.layers[0], side.input.layers[1]); },
        [&] { side.input.curves = Curves::chunks; },
        [&] { side.input.land.road.reset(); },
        [&] { side.input.land.road.emplace(); },
    };
    for (const auto &edit : edits) {
        CAPTURE(&edit - edits);
        edit();
        side.rebuild();
        settle();
        CHECK(shows_fresh_build());
        CHECK((high.engine.picture() != crossed) == side.input.land.road.has_value());
    }

    const std::function<void()> ways_to_go[] = {[&] { side.actor->clear(); }, [&] { side.actor->set_level({}); },
                                                [&] { side.actor.reset(); }};
    for (const auto &go : ways_to_go) {
        side.reload();
        side.rebuild();
        settle();
        CHECK(high.engine.picture() != crossed);
        go();
        settle();
        CHECK(high.engine.picture() == crossed);
    }
}

TEST_CASE_FIXTURE(Town, "a road's bakes have its junctions and corners, and leave the level as it was") {
    build();
    size_t junction_count = 0;
    for (Stage &road : stages) {
        high.engine.calls = cross.engine.calls = {};
        Input other = road.input;
        other.layers[1].mesh = road.strip(1, 250);
        Status status;
        for (const Chunk &chunk : bake_merged(world, road.actor->lay_out(other, status), status)) {
            junction_count += chunk.part == SPLINELAY_PART_JUNCTION ? 1 : 0;
        }
        road.rebuild();
        settle();
        CHECK(high.engine.calls.total() + cross.engine.calls.total() == 0);

        FakeEngine baked;
        const Layout layout = road.actor->lay_out(road.input, status);
        REQUIRE(bake_components(world, layout, Batching::per_run, Curves::spline_meshes, baked).ok());
        CHECK(baked.picture() == road.engine.picture());
        for (const FoundComponent &found : baked.list()) {
            CHECK((found.label.key.kind != Kind::actor || found.label.key.owner == lamps_id));
        }
    }
    CHECK(junction_count == 1);
}

TEST_CASE_FIXTURE(GroundedTown, "a road's long drag leaves few rays to save, and keeps those of its corners") {
    const size_t first_size = cross.actor->saved_ground().size();
    for (size_t frame = 0; frame < 12; ++frame) {
        cross.input.points[0].position.x += 7;
        cross.rebuild();
        REQUIRE(graph()->junctions.at(0).arms.size() == 4);
        settle();
        REQUIRE(cross.actor->saved_ground().size() < 2.2 * static_cast<double>(first_size));
        REQUIRE(shows_fresh_build());

        const Terrain whole = high.engine.terrain;
        unload_ground();
        high.engine.calls = cross.engine.calls = {};
        REQUIRE(level.ground_changed().ok());
        settle();
        REQUIRE((high.actor->status().ok() && cross.actor->status().ok()));
        REQUIRE(high.engine.calls.total() + cross.engine.calls.total() == 0);
        high.engine.terrain = cross.engine.terrain = whole;
        REQUIRE(level.ground_changed().ok());
        settle();
    }
}

TEST_CASE_FIXTURE(GroundedTown, "a road that waits for its ground is not tried again until that changes") {
    const Terrain whole = high.engine.terrain;
    unload_ground();
    cross.input.points[0].position.x += 300;
    REQUIRE(!cross.actor->rebuild(cross.input).ok());
    settle();
    CHECK(settle() == 0);
    high.input.points[0].position.y += 300;
    REQUIRE(!high.actor->rebuild(high.input).ok());
    settle();
    CHECK(settle() == 0);
    high.engine.terrain = cross.engine.terrain = whole;
    REQUIRE(level.ground_changed().ok());
    settle();
    CHECK(shows_fresh_build());
}

TEST_CASE_FIXTURE(Town, "the approach zones come last among a road's zones") {
    high.input.zones.emplace_back().name = "bridge";
    high.input.land.terrain.emplace();
    build();
    const std::vector<std::string> names = high.input.indexed_zone_names();
    std::multiset<std::string> found;
    for (const SplinelayZonePart &part : high.actor->layout().zone_parts()) {
        found.insert(names.at(part.zone_index));
        CHECK((names[part.zone_index] != "approach_in" || part.to < 7000));
    }
    CHECK(found == std::multiset<std::string>{"approach", "approach", "approach_in", "approach_out"});
}

TEST_CASE_FIXTURE(Town, "the input's hash has the road, the name and the attachments") {
    const std::function<void(Input &)> edits[] = {
        [](Input &edited) { edited.land.road.emplace().material = 1; },
        [](Input &edited) { edited.land.road.emplace().left_drives.emplace_back(); },
        [](Input &edited) { edited.land.road.emplace().lanes.emplace().backward = 0; },
        [](Input &edited) { edited.name = "low"; },
        [](Input &edited) { edited.start_on.emplace(); },
        [](Input &edited) { edited.end_on.emplace(); },
        [](Input &edited) { edited.end_on.emplace().spline = "cross"; },
        [](Input &edited) { edited.end_on.emplace().at.value = 1; },
    };
    std::set<uint64_t> hashes{high.input.hash()};
    for (const auto &edit : edits) {
        Input edited = high.input;
        edit(edited);
        CHECK(hashes.insert(edited.hash()).second);
    }
}

TEST_CASE("a preset's road survives reading, writing and inheritance") {
    const std::string text = R"(format = 2
[road]
left = "-3m"
material = "cobbles"
lanes = { forward = 2, backward = 0 }
right_drives = [{ channel = "lay_by", factor = 2 }]
)";
    Status status;
    const Preset first = Preset::read(text, "road.toml", status);
    REQUIRE_MESSAGE(status.ok(), status.message);
    const std::string written = first.write(status);
    REQUIRE_MESSAGE(status.ok(), status.message);
    const Preset preset = Preset::read(written, "road.toml", status);
    const Road road = inherit_land({}, preset.input.land).road.value_or(Road());
    CHECK((road.has_left == 1 && road.left == -300 && road.has_right == 0));
    CHECK(preset.materials.at(road.material) == "cobbles");
    CHECK(road.lanes.value_or(Lanes()).forward == 2);
    CHECK(road.right_drives.at(0).channel == "lay_by");

    Land upper;
    upper.road.emplace();
    CHECK(inherit_land(upper, preset.input.land).road.value_or(road).has_left == 0);
}

TEST_SUITE_BEGIN("shared level");

TEST_CASE_FIXTURE(BusyTown, "roads that are loaded and dragged in jobs end where a fresh build does") {
    Stage &side = add_road("side", {-1000, 4000, 0}, {-1000, 900, 0});
    for (Stage &road : stages) {
        road.input.layers[1].ground.emplace();
        road.input.land.follow_ground.emplace();
        request(road);
    }
    finish_work();
    CHECK(junctions().size() == 1);
    CHECK(shows_fresh_build());
    for (size_t frame = 0; frame < 20; ++frame) {
        side.input.points[1].position.y -= 45;
        cross.input.points[frame % 2].position.x += 30;
        request(side);
        request(cross);
        tick();
    }
    finish_work();
    CHECK(junctions().size() == 2);
    CHECK(graph()->junctions.size() == 2);
    CHECK(shows_fresh_build());
}

TEST_SUITE_END();

} // namespace splinelay::host::test
