// An engine that implements only the pure virtual methods gets its road drawn, or is told why not.
#include "stage.h"

#include "splinelay/host/bake.h"

namespace splinelay::host::test {
namespace {

struct MinimalEngine : Engine {
    FakeEngine &fake;

    explicit MinimalEngine(FakeEngine &behind) : fake(behind) {}

    Component create(const Key &key, const Style &style) override { return fake.create(key, style); }
    void destroy(Component component) override { fake.destroy(component); }
    void set_style(Component component, Kind kind, const Style &style) override {
        fake.set_style(component, kind, style);
    }
    void set_instances(Component component, const Style &style, const Instances &instances) override {
        fake.set_instances(component, style, instances);
    }
    void set_chunk(Component component, const Style &style, const Chunk &chunk) override {
        fake.set_chunk(component, style, chunk);
    }
    void set_actor(Component component, const Style &style, const SplinelayTransform &transform) override {
        fake.set_actor(component, style, transform);
    }
    void finish(Component component, const Label &label) override { fake.finish(component, label); }
    bool exists(Component component) override { return fake.exists(component); }
    std::vector<FoundComponent> list() override { return fake.list(); }
};

struct MinimalStreet : Stage {
    std::unique_ptr<MinimalEngine> minimal;

    MinimalStreet() {
        add_street(6);
        start_session();
    }
    ~MinimalStreet() { actor.reset(); }

    void start_session() {
        actor.reset();
        minimal = std::make_unique<MinimalEngine>(engine);
        actor = std::make_unique<SplineActor>(world, *minimal);
        actor->set_level(level);
    }

    Picture fresh_chunks() const {
        Input baked = input_with_ids();
        baked.curves = Curves::chunks;
        return fresh_pictures(world, {baked}, engine.terrain)[0];
    }
};

Mesh bounds_of_a_strip(const World &world, double length) {
    MeshDef def;
    def.handle = 77;
    def.bounds = SplinelayBounds{{0, -10, 0}, {length, 10, 1}};
    Status status;
    return Mesh::create(world, def, status);
}

std::vector<std::string> messages_with(const std::vector<Warning> &warnings, const std::string &code) {
    std::vector<std::string> messages;
    for (const Warning &warning : warnings) {
        if (warning.code == code) {
            messages.push_back(warning.message);
        }
    }
    return messages;
}

} // namespace

TEST_CASE_FIXTURE(MinimalStreet, "an engine without set_segment gets chunks, and no empty component") {
    SUBCASE("at once") {
        rebuild();
    }
    SUBCASE("in the background") {
        actor->request(input);
        while (actor->is_busy()) {
            actor->poll();
        }
    }
    CHECK(engine.calls.destroyed == 1);
    CHECK((engine.count(Kind::spline_mesh) == 0 && engine.count(Kind::chunk) > 0));
    CHECK((engine.picture() == fresh_chunks()));
    CHECK(actor->warnings().empty());

    input.points[2].position.z += 100;
    CHECK(rebuild().destroyed == 0);
    CHECK((engine.picture() == fresh_chunks()));

    // After a load the saved chunks are taken over.
    start_session();
    CHECK(rebuild().moved() == 0);
    CHECK((engine.picture() == fresh_chunks()));

    actor->clear();
    CHECK(engine.components.empty());
    CHECK(rebuild().destroyed == 0);
    CHECK((engine.picture() == fresh_chunks()));
}

TEST_CASE_FIXTURE(MinimalStreet, "a bake into an engine without set_segment gives chunks too") {
    rebuild();
    FakeEngine other;
    MinimalEngine front(other);
    REQUIRE(bake_components(world, actor->layout(), Batching::per_group, Curves::spline_meshes, front).ok());
    CHECK((other.picture() == fresh_chunks()));
}

TEST_CASE_FIXTURE(MinimalStreet, "an engine without trace is told why its rays miss") {
    input.layers[0].ground.emplace();
    rebuild();
    const std::vector<std::string> messages = messages_with(actor->warnings(), "ground_missed");
    REQUIRE(messages.size() == 1);
    CHECK(messages[0].find("does not override Engine::trace") != std::string::npos);
}

TEST_CASE("a mesh without parts gives a warning just where its triangles are needed") {
    Stage stage;
    stage.add_street(4);
    stage.input.layers[0].mesh = bounds_of_a_strip(stage.world, 200);
    stage.input.layers[1].mesh = bounds_of_a_strip(stage.world, 500);
    stage.rebuild();
    CHECK(stage.actor->warnings().empty());
    CHECK(stage.actor->layout().undrawn(SPLINELAY_CONTENTS_MERGED).size() == 2);

    std::string field = "layers[1]: ";
    SUBCASE("all segments become chunks") {
        stage.input.curves = Curves::chunks;
    }
    SUBCASE("no spline mesh can express them") {
        stage.input.layers[1].ground.emplace().drape = 1;
    }
    SUBCASE("piers keep their tops") {
        stage.input.layers[0].ground.emplace().stretch = 1;
        stage.input.layers[0].ground->keep_top = 0.5;
        field = "layers[0]: ";
    }
    stage.rebuild();
    const std::vector<std::string> messages = messages_with(stage.actor->warnings(), "no_triangles");
    REQUIRE(messages.size() == 1);
    CHECK(messages[0].rfind(field, 0) == 0);
}

} // namespace splinelay::host::test
