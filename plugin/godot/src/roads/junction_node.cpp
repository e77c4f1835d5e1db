#include "roads/junction_node.h"

#include "convert.h"
#include "gd/method.h"
#include "gd/notifications.h"
#include "node_chores.h"
#include "settings/format.h"
#include "settings/settings.h"

#include <utility>

namespace splinelay::godot {

void JunctionNode::notification(int32_t what) {
    if (what == gd::notification::enter_tree) {
        // Splines are first built once their whole scene has entered, so they find these settings in place.
        level_ = Level::of_world(self().call("get_world_3d"));
        roads_.watch(self(), {level_});
        self().call("set_notify_transform", true);
        update();
    } else if (what == gd::notification::exit_tree) {
        leave_level();
    } else if (what == gd::notification::transform_changed && level() &&
               self().call("get_global_position") != placed_at_) {
        queue_update();
    }
}

void JunctionNode::leave_level() {
    roads_.watch(self(), {});
    actor_.clear();
    if (level()) {
        level()->queue_settle();
    }
    level_ = {};
    is_set_ = false;
    is_unused_ = false;
}

void JunctionNode::property_changed(const gd::Property & /*property*/) {
    queue_update();
}

void JunctionNode::resource_changed(uint64_t resource_id) {
    assets_.resource_changed(resource_id);
    queue_update();
}

void JunctionNode::queue_update() {
    if (!update_queued_ && level()) {
        update_queued_ = true;
        self().call("call_deferred", "_run_queued_update");
    }
}

void JunctionNode::update() {
    update_queued_ = false;
    if (!level()) {
        return;
    }
    placed_at_ = self().call("get_global_position");
    reading_warnings_.clear();
    assets_.start_reading();
    JunctionSettings settings = Schema<JunctionSettings>::read(*this, assets_);
    if (settings.source_mesh.source().object()) {
        assets_.consulted.push_back(settings.source_mesh.source());
        std::string problem;
        if (const auto mesh = MeshAsset::load(settings.source_mesh, problem)) {
            settings.mesh = assets_.keep_mesh(mesh);
        } else {
            reading_warnings_.push_back("This node " + problem + ", so the surface is generated.");
            settings.sockets.clear();
        }
    }
    resources_.watch(self(), assets_.finish_reading());

    if (const auto refusal = refuse_format("This node", settings.format)) {
        reading_warnings_ = {*refusal};
    } else if (const host::Status status = level()->set_junction(actor_, widen(placed_at_.to_vector3()),
                                                                 static_cast<const host::Junction &>(settings));
               status.ok()) {
        is_set_ = true;
        assets_.drop_unused();
    } else {
        reading_warnings_.push_back(std::string(status.message) + (is_set_ ? "\nThe last good settings stay." : ""));
    }
    report();
}

void JunctionNode::roads_changed() {
    is_unused_ = is_set_ && actor_.is_unused();
    report();
}

void JunctionNode::report() {
    std::vector<std::string> warnings = reading_warnings_;
    if (is_unused_) {
        warnings.emplace_back("It changes no junction. Put it within 8 m of where roads meet, with no other "
                              "SplinelayJunction3D nearer to that place.");
    }
    publish_warnings(self(), std::move(warnings), warnings_);
}

gd::Class JunctionNode::describe() {
    using gd::Type;
    gd::Class description = describe_junction_settings();
    description.base = "Node3D";
    description.create = [] { return std::make_unique<JunctionNode>(); };
    const auto warnings_of = [](JunctionNode &node) { return gd::packed_strings(node.warnings_); };
    description.methods = {
        gd::method<JunctionNode>("get_warnings", {}, Type::packed_strings,
                                 "The warnings that the editor shows on this node. That it is near no junction is "
                                 "known from [signal SplinelayLevel.roads_changed] on.",
                                 warnings_of),
        gd::handler<JunctionNode>("_resource_changed",
                                  [](JunctionNode &node, const gd::Variant &id) {
                                      node.resource_changed(static_cast<uint64_t>(id.to_int()));
                                  }),
        gd::handler<JunctionNode>("_roads_changed", &JunctionNode::roads_changed),
        gd::method<JunctionNode>("_run_queued_update", {}, {}, "",
                                 [](JunctionNode &node) {
                                     if (node.update_queued_) {
                                         node.update();
                                     }
                                 }),
    };
    description.overrides = {
        gd::method<JunctionNode>("_get_configuration_warnings", {}, Type::packed_strings, "", warnings_of)};
    return description;
}

} // namespace splinelay::godot
