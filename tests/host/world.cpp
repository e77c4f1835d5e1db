// Slabs that follow edits, rays, and far cells.
#include "stage.h"

#include "splinelay/host/collision.h"
#include "splinelay/host/far.h"

namespace splinelay::host::test {

TEST_CASE_FIXTURE(Stage, "chunks get new slabs only when their shape or collider changes") {
    input.points = wavy_points(4, 2000);
    input.curves = Curves::chunks;
    Layer &layer = add_layer(SPLINELAY_LAYER_MODE_CURVE, 500);
    CHECK(rebuild().slabs == 0);
    input.slabs.for_collision = true;
    const size_t count = rebuild().slabs;
    CHECK(count >= 12);
    layer.materials = {5};
    layer.collision = SPLINELAY_COLLISION_QUERY_ONLY;
    CHECK(rebuild().chunks == 0);

    layer.collision = SPLINELAY_COLLISION_NONE;
    const Calls without = rebuild();
    CHECK((without.chunks == 1 && without.slabs == 0));
    layer.collision = SPLINELAY_COLLISION_QUERY_ONLY;
    CHECK(rebuild().slabs == count);
    engine.components.clear();
    actor->recover();
    CHECK(rebuild().slabs == count);
    layer.collider = SPLINELAY_COLLIDER_TRIANGLES;
    CHECK(rebuild().chunks == 1);
}

TEST_CASE_FIXTURE(Stage, "a ray hits a mesh's sight or collision hull, and names the layout") {
    const float tall[] = {0, -10, 0, 100, -10, 0, 0, 10, 0, 100, 10, 0, 0, 0, 90, 100, 0, 90};
    const float low[] = {0, -10, 0, 100, -10, 0, 0, 10, 0, 100, 10, 0, 0, 0, 40, 100, 0, 40};
    MeshDef def;
    def.bounds = {{0, -10, 0}, {100, 10, 90}};
    def.hulls.resize(2);
    def.hulls[0].positions.data = tall;
    def.hulls[1].positions.data = low;
    def.hulls[0].vertex_count = def.hulls[1].vertex_count = 6;
    def.hulls[1].is_sight = 1;
    def.hulls[1].name = "fence";
    Status status;
    const Mesh mesh = Mesh::create(world, def, status);
    CHECK(mesh.warnings().at(0).code == "sight_name");
    CHECK(mesh.hulls(SPLINELAY_COLLIDER_HULLS, {}, status).list().at(0).vertex_count == 6);
    input.points = {point_at(0), point_at(1000)};
    add_layer(SPLINELAY_LAYER_MODE_LINE, 100).mesh = mesh;
    rebuild();

    const RayTarget target = RayTarget::create(world, {Layout(), actor->layout()}, {}, status);
    const SplinelayRay ray{{430, -100, 60}, {430, 100, 60}};
    const SplinelayRayHit hit = target.cast({ray}, SPLINELAY_AGAINST_COLLISION, status)[0];
    CHECK((hit.is_hit == 1 && hit.layout_index == 1));
    CHECK(hit.position.y == doctest::Approx(-10.0 / 3).epsilon(0.01));
    CHECK(target.cast({ray}, SPLINELAY_AGAINST_SIGHT, status)[0].is_hit == 0);
}

TEST_CASE_FIXTURE(Stage, "far cells have a quad for each far instance") {
    input.points = {point_at(50, 50), point_at(10050, 50)};
    Layer &trees = add_layer(SPLINELAY_LAYER_MODE_LINE, 100);
    trees.step = 1000;
    trees.is_far = 1;
    rebuild();
    AtlasDef drawn;
    FarCellsDef sorted;
    drawn.layouts = sorted.layouts = {Layout(), actor->layout()};
    drawn.tile_size = 32;
    Status status;
    const Atlas atlas = Atlas::create(world, drawn, status);
    CHECK(atlas.picture().width >= 32);
    const FarCells cells = FarCells::create(atlas, sorted, status);
    REQUIRE(cells.cells().size() == 2);
    CHECK(cells.primitive(0).indices.size() == 6 * 7);
    CHECK(cells.primitive(1).positions[0] + cells.cells()[1].origin.x == doctest::Approx(7050).epsilon(0.01));

    CHECK(atlas.covers({Layout(), actor->layout()}));
    trees.mesh = strip(2, 300);
    rebuild();
    CHECK(!atlas.covers({actor->layout()}));
}

} // namespace splinelay::host::test
