// Lists what a scene lays out, and exports it: export_scene SCENE.toml OUT.glb

#include <exception>
#include <iostream>

#include "splinelay_scene.hpp"

int main(int argc, char **argv) {
    if (argc != 3) {
        std::cerr << "usage: export_scene SCENE.toml OUT.glb\n";
        return 2;
    }
    try {
        const auto scene = splinelay::tools::open_scene(argv[1], {});
        for (const auto &warning : scene->warnings()) {
            std::cerr << "warning: " << warning.message << '\n';
        }
        for (const auto &spline : scene->splines()) {
            std::cout << spline.name << ", " << spline.length / 100 << " m\n";
            for (const auto &group : spline.groups) {
                std::cout << "  " << group.piece_count << " x " << group.asset << '\n';
            }
        }
        const auto summary = scene->export_glb(argv[2], {});
        std::cout << summary.triangles << " triangles in " << summary.bytes << " bytes\n";
    } catch (const std::exception &error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
    return 0;
}
