// Drives a car along the lanes of a level's road graph, and takes a random way through each junction.
#pragma once

#include "adapter.h"

#include <splinelay/host/roads.h>

#include <algorithm>
#include <random>

class Car {
public:
    // The car enters the lane that starts nearest to the node.
    explicit Car(scene::ISceneNode &node) : node_(node) {}

    // An edit makes a new graph, so the car keeps its lane by id and not by index.
    void drive(const host::RoadGraph &graph, float metres) {
        const host::Lane *lane = graph.find_lane(lane_id_);
        if (lane == nullptr) {
            lane = starting_near(graph, node_.getPosition());
            distance_ = 0;
        }
        distance_ += metres;
        while (lane != nullptr && !stand_on(*lane)) {
            // At a dead end the nearest start is that of the oncoming lane.
            lane = lane->next.empty() ? starting_near(graph, to_irrlicht(lane->points.back()))
                                      : &graph.lanes[lane->next[random_() % lane->next.size()]];
        }
        lane_id_ = lane != nullptr ? lane->id : 0;
    }

private:
    static const host::Lane *starting_near(const host::RoadGraph &graph, const core::vector3df &place) {
        const auto gap = [&](const host::Lane &lane) { return place.getDistanceFrom(to_irrlicht(lane.points[0])); };
        const auto is_nearer = [&](const host::Lane &a, const host::Lane &b) { return gap(a) < gap(b); };
        return graph.lanes.empty() ? nullptr : &*std::min_element(graph.lanes.begin(), graph.lanes.end(), is_nearer);
    }

    // Puts the node at its distance along the lane. If the lane is too short, this takes its length off the distance.
    bool stand_on(const host::Lane &lane) {
        float left = distance_;
        for (size_t i = 1; i < lane.points.size(); ++i) {
            const core::vector3df start = to_irrlicht(lane.points[i - 1]);
            const core::vector3df step = to_irrlicht(lane.points[i]) - start;
            if (left < step.getLength()) {
                node_.setPosition(start + step * (left / step.getLength()));
                node_.setRotation(step.getHorizontalAngle());
                return true;
            }
            left -= step.getLength();
        }
        distance_ = left;
        return false;
    }

    scene::ISceneNode &node_;
    uint64_t lane_id_ = 0;
    float distance_ = 0;
    std::minstd_rand random_;
};
