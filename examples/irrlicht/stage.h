// Opens Irrlicht's window, with a sun, a camera and a car. Only the log has to do with Splinelay.
#pragma once

#include "kit.h"

#include <memory>

inline const video::SColor sky(0xffbccadc);

// Sends the library's warnings and errors to Irrlicht's log.
inline void log_to(ILogger &logger) {
    host::Defaulted<SplinelayHooks, splinelay_hooks_init> hooks;
    hooks.user = &logger;
    hooks.log = [](void *user, SplinelayLogLevel level, SplinelayHandle /*spline*/, const char *text) {
        static_cast<ILogger *>(user)->log("Splinelay", text,
                                          level == SPLINELAY_LOG_LEVEL_ERROR ? ELL_ERROR : ELL_WARNING);
    };
    splinelay_set_hooks(&hooks, nullptr);
}

inline std::shared_ptr<IrrlichtDevice> open_window(const core::dimension2du &size, bool is_for_pictures) {
    SIrrlichtCreationParameters settings;
    settings.DriverType = video::EDT_OPENGL;
    settings.WindowSize = size;
    settings.ZBufferBits = 24;
    settings.AntiAlias = 4;
    // Irrlicht's screenshots read the front buffer, which Mesa gives as black if there is a back buffer too.
    settings.Doublebuffer = !is_for_pictures;
    settings.LoggingLevel = ELL_WARNING;
    IrrlichtDevice *device = createDeviceEx(settings);
    if (device == nullptr) {
        throw std::runtime_error("cannot open a window with OpenGL");
    }
    device->setWindowCaption(L"Splinelay: drag a yellow square");
    log_to(*device->getLogger());

    scene::ISceneManager &scene = *device->getSceneManager();
    scene.setAmbientLight({0.45F, 0.47F, 0.52F});
    scene::ILightSceneNode *sun = scene.addLightSceneNode(nullptr, {}, {0.72F, 0.69F, 0.6F});
    sun->setLightType(video::ELT_DIRECTIONAL);
    sun->setRotation({50, -50, 0});
    scene.addCameraSceneNode(nullptr, {222, 112, 52}, {88, 0, 108})->setFOV(0.72F);

    const auto close = [](IrrlichtDevice *closing) {
        // The hooks belong to the process, and must not outlive the logger.
        splinelay_set_hooks(nullptr, nullptr);
        closing->drop();
    };
    return {device, close};
}

// Gives a node at the west end of the high street, with a blue car that faces along its Z.
inline scene::ISceneNode &add_car(scene::ISceneManager &scene, Kit &kit) {
    scene::ISceneNode *node = scene.addEmptySceneNode();
    node->setPosition({92, 18, 1});
    scene::ISceneNode *body = scene.addMeshSceneNode(kit.read("meshes/country.glb", "car"), node, -1, {}, {0, -90, 0});
    body->getMaterial(0).DiffuseColor = body->getMaterial(0).AmbientColor = 0xff2f8fff;
    return *node;
}

inline void save_picture(video::IVideoDriver &driver, const char *path) {
    video::IImage *picture = driver.createScreenShot();
    const bool is_saved = picture != nullptr && driver.writeImageToFile(picture, path, 88);
    if (picture != nullptr) {
        picture->drop();
    }
    if (!is_saved) {
        throw std::runtime_error(std::string("cannot write ") + path);
    }
}
