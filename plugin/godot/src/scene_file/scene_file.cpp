#include "scene_file/scene_file.h"

namespace splinelay::godot {
namespace {

gd::Variant dictionary_of(const SceneOutcome &outcome) {
    return gd::dictionary({{"error", outcome.error}, {"warnings", gd::packed_strings(outcome.warnings)}});
}

gd::Variant run_import(gd::Instance * /*none*/, const std::vector<gd::Variant> &given) {
    const SceneOutcome outcome = import_scene(given[0].to_string());
    gd::Variant answer = dictionary_of(outcome);
    answer.set("root", outcome.root);
    return answer;
}

gd::Variant run_export(gd::Instance * /*none*/, const std::vector<gd::Variant> &given) {
    return dictionary_of(export_scene(given[0], given[1].to_string()));
}

} // namespace

gd::Class describe_scene_file() {
    const std::string result =
        " Returns [code]error[/code], which is empty on success, and a list of [code]warnings[/code].";
    gd::Class description;
    description.name = "SplinelaySceneFile";
    description.base = "RefCounted";
    description.summary = "Imports and exports the TOML scenes that the command lays out.";
    description.help = "[b]Import Scene[/b] and [b]Export Scene[/b] in the editor's Splinelay menu call these methods.";
    description.is_abstract = true;
    description.methods = {
        {"import_scene",
         {{"path", gd::Type::string}},
         gd::Type::dictionary,
         "Makes nodes of a scene file's splines, junctions and ground." + result +
             " Its [code]root[/code] is a [Node3D] that owns those nodes, and is yours to add or free. After an error "
             "that is [code]null[/code].",
         run_import,
         true},
        {"export_scene",
         {{"root", gd::ValueType::node("Node")}, {"path", gd::Type::string}},
         gd::Type::dictionary,
         "Writes the splines and junctions under [param root], which must be in the tree, with their ground. Heights, "
         "meshes and textures that have no file for the command get one beside it." +
             result + " After an error no file has changed.",
         run_export,
         true}};
    return description;
}

} // namespace splinelay::godot
