// Convex hulls in a Bullet world, for the raycast job and tests/bullet. It needs Bullet's headers.
#pragma once

#include <btBulletCollisionCommon.h>
#include <splinelay.h>

#include <deque>
#include <vector>

class BulletScene {
public:
    BulletScene() = default;
    BulletScene(const BulletScene &) = delete;
    BulletScene &operator=(const BulletScene &) = delete;

    static btVector3 vector(double x, double y, double z) {
        return {static_cast<btScalar>(x), static_cast<btScalar>(y), static_cast<btScalar>(z)};
    }

    static btVector3 vector(const SplinelayVec3 &v) { return vector(v.x, v.y, v.z); }

    // Without its scale, which Bullet keeps in the shape.
    static btTransform place_of(const SplinelayRun &run, const SplinelayInstance &piece) {
        const float *at = piece.position;
        const float *turn = piece.rotation;
        return btTransform(btQuaternion(turn[0], turn[1], turn[2], turn[3]).normalized(),
                           vector(run.origin.x + at[0], run.origin.y + at[1], run.origin.z + at[2]));
    }

    // `points` has three floats for each.
    btConvexHullShape &add_shape(const float *points, size_t count, const btVector3 &scale = {1, 1, 1}) {
        btConvexHullShape &shape = shapes_.emplace_back();
        shape.setMargin(0);
        for (size_t i = 0; i < count; ++i) {
            shape.addPoint(vector(points[3 * i], points[3 * i + 1], points[3 * i + 2]) * scale, false);
        }
        shape.recalcLocalAabb();
        return shape;
    }

    void add(btConvexHullShape &shape, const btTransform &place) {
        btCollisionObject &object = objects_.emplace_back();
        object.setCollisionShape(&shape);
        object.setWorldTransform(place);
        world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter);
    }

    // Rebuilds the tree from the top, which makes it faster than one that grew object by object.
    void optimize() { broadphase_.optimize(); }

    size_t size() const { return objects_.size(); }

    // The distance to the first hit, or -1.
    double cast(const SplinelayRay &ray) const {
        const btVector3 from = vector(ray.from);
        const btVector3 to = vector(ray.to);
        btCollisionWorld::ClosestRayResultCallback result(from, to);
        world_.rayTest(from, to, result);
        return result.hasHit() ? result.m_closestHitFraction * from.distance(to) : -1;
    }

private:
    std::deque<btConvexHullShape> shapes_;
    std::deque<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};
