// Steps as the C ABI takes them.
#pragma once

#include "lend.h"
#include "splinelay/host/step.h"

namespace splinelay::host {

// It points into the steps, which must outlive it.
class BoundSteps {
public:
    explicit BoundSteps(const std::vector<Step> &steps) : raw_(steps.size()), settings_(steps.size()) {
        for (size_t i = 0; i < steps.size(); ++i) {
            for (const StepSetting &setting : steps[i].settings) {
                settings_[i].push_back({setting.name.c_str(), setting.values.data(), setting.values.size()});
            }
            raw_[i].kind = steps[i].kind.c_str();
            raw_[i].enabled = steps[i].enabled ? 1 : 0;
            lend(settings_[i], raw_[i].settings, raw_[i].setting_count);
        }
    }
    BoundSteps(const BoundSteps &) = delete;
    BoundSteps &operator=(const BoundSteps &) = delete;

    const auto &list() const { return raw_; }

private:
    std::vector<Defaulted<SplinelayShapeStep, splinelay_shape_step_init>> raw_;
    std::vector<std::vector<SplinelayShapeStepSetting>> settings_;
};

} // namespace splinelay::host
