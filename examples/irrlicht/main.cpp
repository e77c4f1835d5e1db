// Shows examples/village.toml in Irrlicht, with points to drag and a car on its lanes. See docs/irrlicht.md.
//
//     village                  runs until its window is closed
//     village FRAMES PICTURE   drags a point by itself for that many frames, and saves the last one
#include "car.h"
#include "handles.h"
#include "stage.h"

#include <cstdio>
#include <cstdlib>

constexpr float metres_per_second = 10;
// Without a user, the frames share this much time, so that the picture does not depend on the machine.
constexpr float scripted_seconds = 8;

// Zero frames leaves it to the user.
static void run(long frames, const char *picture) {
    const std::shared_ptr<IrrlichtDevice> device = open_window({1280, 720}, frames > 0);
    scene::ISceneManager &scene = *device->getSceneManager();
    video::IVideoDriver &driver = *device->getVideoDriver();

    Village village(scene, EXAMPLES_FOLDER, "village.toml");
    Car car(add_car(scene, village.kit));
    Handles handles(scene, village);
    device->setEventReceiver(&handles);

    u32 last_time = device->getTimer()->getTime();
    for (long frame = 1; (frames == 0 || frame <= frames) && device->run(); ++frame) {
        const u32 time = device->getTimer()->getTime();
        float seconds = static_cast<float>(time - last_time) / 1000;
        last_time = time;

        handles.drag();
        if (frames > 0) {
            seconds = scripted_seconds / static_cast<float>(frames);
            // The middle of mill lane moves 12 m to the east.
            const float share = static_cast<float>(frame) / static_cast<float>(frames);
            village.move_point(village.splines.at(2), 1, {118, 0, 30 + 12 * share});
        }
        // The level keeps its graph until a road changes. A large town would wait for the end of a drag.
        host::Status status;
        car.drive(*village.level.road_graph(status), metres_per_second * seconds);
        check(status);

        driver.beginScene(true, true, sky);
        scene.drawAll();
        handles.draw();
        driver.endScene();
        device->sleep(5);
    }
    device->setEventReceiver(nullptr);
    if (frames > 0) {
        save_picture(driver, picture);
    }
}

int main(int count, char **arguments) {
    const long frames = count == 3 ? std::strtol(arguments[1], nullptr, 10) : 0;
    if (count != 1 && frames < 1) {
        std::fputs("usage: village [FRAMES PICTURE]\n", stderr);
        return 2;
    }
    try {
        run(frames, frames > 0 ? arguments[2] : nullptr);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
