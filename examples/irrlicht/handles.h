// Draws a square on each point of each spline, and lets the mouse drag it over the ground.
#pragma once

#include "village.h"

#include <utility>

class Handles : public IEventReceiver {
public:
    Handles(scene::ISceneManager &scene, Village &village) : scene_(scene), village_(village) {}

    bool OnEvent(const SEvent &event) override {
        if (event.EventType != EET_MOUSE_INPUT_EVENT) {
            return false;
        }
        mouse_.set(event.MouseInput.X, event.MouseInput.Y);
        if (event.MouseInput.Event == EMIE_LMOUSE_PRESSED_DOWN) {
            for (const Handle &handle : handles()) {
                if (square(handle).isPointInside(mouse_)) {
                    held_ = handle;
                }
            }
        } else if (event.MouseInput.Event == EMIE_LMOUSE_LEFT_UP) {
            drag();
            held_.reset();
        } else if (event.MouseInput.Event == EMIE_MOUSE_MOVED) {
            has_moved_ = held_.has_value();
        }
        return false;
    }

    // Call it once in each frame, so that many moves of the mouse cost one edit.
    void drag() {
        if (!std::exchange(has_moved_, false) || !held_) {
            return;
        }
        const core::line3df ray = scene_.getSceneCollisionManager()->getRayFromScreenCoordinates(mouse_);
        core::vector3df place;
        if (core::plane3df(held_->place, {0, 1, 0}).getIntersectionWithLimitedLine(ray.start, ray.end, place)) {
            core::matrix4(held_->spline->root.getRelativeTransformation(), core::matrix4::EM4CONST_INVERSE)
                .transformVect(place);
            // The point keeps its height, since the roads find their own from the ground.
            place.Y = to_irrlicht(held_->spline->points[held_->index].position).Y;
            village_.move_point(*held_->spline, held_->index, place);
        }
    }

    void draw() const {
        for (const Handle &handle : handles()) {
            scene_.getVideoDriver()->draw2DRectangle(0xffffd400, square(handle));
        }
    }

private:
    struct Handle {
        Spline *spline;
        size_t index;
        core::vector3df place;
    };

    std::vector<Handle> handles() const {
        std::vector<Handle> all;
        for (Spline &spline : village_.splines) {
            for (size_t i = 0; i < spline.points.size(); ++i) {
                core::vector3df place = to_irrlicht(spline.points[i].position);
                spline.root.getRelativeTransformation().transformVect(place);
                place.Y = village_.ground->under(place).Y;
                all.push_back({&spline, i, place});
            }
        }
        return all;
    }

    core::recti square(const Handle &handle) const {
        const core::vector2di middle =
            scene_.getSceneCollisionManager()->getScreenCoordinatesFrom3DPosition(handle.place);
        return {middle - 5, middle + 5};
    }

    scene::ISceneManager &scene_;
    Village &village_;
    std::optional<Handle> held_;
    core::vector2di mouse_;
    bool has_moved_ = false;
};
