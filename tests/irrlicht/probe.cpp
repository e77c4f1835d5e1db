// Runs the example's classes, and writes what Irrlicht then holds and draws into the current folder, for check.py.
#include "car.h"
#include "handles.h"
#include "stage.h"

#include <iomanip>

namespace {

// check.py works in Splinelay's axes, in metres.
std::ostream &operator<<(std::ostream &out, const core::vector3df &v) {
    return out << '[' << v.Z << ',' << v.X << ',' << v.Y << ']';
}

std::ofstream open(const std::string &name) {
    std::ofstream out(name);
    out << std::setprecision(9);
    return out;
}

core::vector3df moved(const core::matrix4 &matrix, core::vector3df point) {
    matrix.transformVect(point);
    return point;
}

// Writes the corners of those triangles that have a road's material.
void write_triangles(std::ostream &out, scene::IMeshSceneNode &node) {
    const char *comma = "";
    for (u32 slot = 0; slot < node.getMaterialCount(); ++slot) {
        const video::SMaterial &material = node.getMaterial(slot);
        const bool is_road = material.getTexture(0) != nullptr || material.DiffuseColor == 0xff494b50;
        const scene::IMeshBuffer &buffer = *node.getMesh()->getMeshBuffer(slot);
        const auto *indices = reinterpret_cast<const u32 *>(buffer.getIndices());
        if (is_road) {
            for (u32 i = 0; i < buffer.getIndexCount(); ++i) {
                out << std::exchange(comma, ",")
                    << moved(node.getAbsoluteTransformation(), buffer.getPosition(indices[i]));
            }
        }
    }
}

void write_vertices(std::ostream &out, scene::IMeshSceneNode &node) {
    const char *comma = "";
    for (u32 slot = 0; slot < node.getMaterialCount(); ++slot) {
        const scene::IMeshBuffer &buffer = *node.getMesh()->getMeshBuffer(slot);
        for (u32 i = 0; i < buffer.getVertexCount(); ++i) {
            out << std::exchange(comma, ",") << moved(node.getAbsoluteTransformation(), buffer.getPosition(i));
        }
    }
}

// Writes a line of JSON for each node of each spline. Nodes and meshes are kept, so that no address is used twice.
void write_nodes(scene::ISceneManager &scene, Village &village, const std::string &name) {
    scene.getRootSceneNode()->OnAnimate(0);
    std::ofstream out = open(name);
    for (Spline &spline : village.splines) {
        for (const host::Warning &warning : spline.actor.warnings()) {
            throw std::runtime_error(warning.message);
        }
        for (scene::ISceneNode *parent : spline.root.getChildren()) {
            auto &node = static_cast<scene::IMeshSceneNode &>(**parent->getChildren().begin());
            node.grab();
            node.getMesh()->grab();
            const core::matrix4 &matrix = node.getAbsoluteTransformation();
            const std::string mesh = scene.getMeshCache()->getMeshName(node.getMesh()).getPath().c_str();
            out << "{\"spline\":\"" << spline.root.getName() << "\",\"address\":\"" << &node << node.getMesh()
                << "\",\"mesh\":\"" << mesh.substr(mesh.find('#') + 1) << "\",\"frame\":[" << moved(matrix, {}) << ','
                << moved(matrix, {0, 0, 1}) << ',' << moved(matrix, {1, 0, 0}) << ',' << moved(matrix, {0, 1, 0})
                << ']';
            if (mesh.empty()) {
                write_triangles(out << ",\"road\":[", node);
                write_vertices(out << "],\"vertices\":[", node);
                out << ']';
            }
            out << "}\n";
        }
    }
}

void draw(IrrlichtDevice &device, const char *name) {
    device.getVideoDriver()->beginScene(true, true, sky);
    device.getSceneManager()->drawAll();
    device.getVideoDriver()->endScene();
    save_picture(*device.getVideoDriver(), name);
}

void send_mouse(IrrlichtDevice &device, EMOUSE_INPUT_EVENT kind, const core::vector3df &place) {
    const core::vector2di pixel =
        device.getSceneManager()->getSceneCollisionManager()->getScreenCoordinatesFrom3DPosition(place);
    SEvent event{};
    event.EventType = EET_MOUSE_INPUT_EVENT;
    event.MouseInput.Event = kind;
    event.MouseInput.X = pixel.X;
    event.MouseInput.Y = pixel.Y;
    device.postEventFromUser(event);
}

// Takes Irrlicht's log in place of the terminal.
struct LogFile : IEventReceiver {
    std::ofstream out = open("refused.log");

    bool OnEvent(const SEvent &event) override {
        return event.EventType == EET_LOG_TEXT_EVENT && out << event.LogEvent.Text << '\n';
    }
};

void run() {
    const std::shared_ptr<IrrlichtDevice> device = open_window({810, 480}, true);
    scene::ISceneManager &scene = *device->getSceneManager();
    Village village(scene, EXAMPLES_FOLDER, "village.toml");
    write_nodes(scene, village, "before.nodes");

    draw(*device, "culled.bmp");
    video::SOverrideMaterial &all = device->getVideoDriver()->getOverrideMaterial();
    all.Material.BackfaceCulling = false;
    all.EnableFlags = video::EMF_BACK_FACE_CULLING;
    all.EnablePasses = scene::ESNRP_SOLID;
    draw(*device, "two_sided.bmp");
    all.EnablePasses = 0;

    // The mouse takes the middle point of mill lane 12 m to the east.
    Handles handles(scene, village);
    device->setEventReceiver(&handles);
    Spline &lane = village.splines.at(2);
    const core::vector3df start = village.ground->under(to_irrlicht(lane.points[1].position));
    send_mouse(*device, EMIE_LMOUSE_PRESSED_DOWN, start);
    for (const float east : {4.0F, 8.0F, 12.0F}) {
        send_mouse(*device, EMIE_MOUSE_MOVED, start + core::vector3df(0, 0, east));
        handles.drag();
    }
    send_mouse(*device, EMIE_LMOUSE_LEFT_UP, start + core::vector3df(0, 0, 12));
    send_mouse(*device, EMIE_MOUSE_MOVED, start);
    handles.drag();
    device->setEventReceiver(nullptr);
    std::ofstream dragged = open("dragged.json");
    dragged << to_irrlicht(lane.points[1].position);
    write_nodes(scene, village, "after.nodes");

    // The picture shows exactly the heightmap, from straight above, with three pixels to a metre.
    scene::ICameraSceneNode *above = scene.addCameraSceneNode(nullptr, {80, 200, 135}, {80, 0, 135});
    above->setUpVector({-1, 0, 0});
    above->setProjectionMatrix(core::matrix4().buildProjectionMatrixOrthoLH(270, 160, 100, 220), true);
    draw(*device, "above.bmp");

    scene::ISceneNode &body = add_car(scene, village.kit);
    Car car(body);
    std::ofstream track = open("car.lines");
    for (int metre = 0; metre < 1500; ++metre) {
        host::Status status;
        car.drive(*village.level.road_graph(status), 1);
        const core::matrix4 matrix = body.getRelativeTransformation();
        track << '[' << moved(matrix, {}) << ',' << moved(matrix, {0, 0, 1}) << "]\n";
    }

    LogFile log;
    device->setEventReceiver(&log);
    village.move_point(lane, 1, {NAN, 0, 0});
    device->setEventReceiver(nullptr);
    write_nodes(scene, village, "refused.nodes");
}

} // namespace

int main() {
    try {
        run();
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
