#include "batch.h"

#include "splinelay/host/hash.h"

#include <algorithm>

namespace splinelay::host {

SplinelayTransform transform_of(const SplinelayVec3 &origin, const SplinelayInstance &instance) {
    const auto &[x, y, z] = instance.position;
    return {{origin.x + x, origin.y + y, origin.z + z},
            {instance.rotation[0], instance.rotation[1], instance.rotation[2], instance.rotation[3]},
            {instance.scale[0], instance.scale[1], instance.scale[2]}};
}

void Batch::set_run(uint64_t run_id, const RunState *run) {
    const std::vector<Member> before = std::move(runs_[run_id]);
    auto old = before.begin();
    if (run == nullptr) {
        runs_.erase(run_id);
    } else {
        std::vector<Member> &members = runs_[run_id] = std::vector<Member>(run->instances.size());
        for (size_t i = 0; i < members.size(); ++i) {
            Member &member = members[i];
            member.ordinal = run->instances[i].ordinal;
            for (; old != before.end() && old->ordinal < member.ordinal; ++old) {
                vacate(old->index);
            }
            const Placed placed{transform_of(run->origin, run->instances[i]), run->custom_data_of(i)};
            if (old == before.end() || old->ordinal != member.ordinal) {
                arrivals_.push_back({placed, &member, 0});
                continue;
            }
            member.index = (old++)->index;
            cells_[member.index].piece = placed;
            cells_[member.index].member = &member;
            written_.push_back(member.index);
        }
    }
    for (; old != before.end(); ++old) {
        vacate(old->index);
    }
}

void Batch::vacate(uint32_t index) {
    cells_[index].member = nullptr;
    holes_.push_back(index);
}

void Batch::set_hash(uint32_t index, uint64_t hash) {
    const auto placed = [index](uint64_t value) { return value != 0 ? Hash().add(index, value).value() : 0; };
    content_sum_ += hash - cells_[index].hash;
    order_sum_ += placed(hash) - placed(cells_[index].hash);
    cells_[index].hash = hash;
}

uint64_t Batch::content() const {
    return Hash().add(content_sum_).value();
}

void Batch::settle() {
    const auto put = [this](uint32_t index, const Cell &cell) {
        cells_[index].piece = cell.piece;
        cells_[index].member = cell.member;
        cell.member->index = index;
        written_.push_back(index);
    };
    std::sort(holes_.begin(), holes_.end());
    auto hole = holes_.begin();
    for (const Cell &arrival : arrivals_) {
        if (hole != holes_.end()) {
            put(*hole++, arrival);
        } else {
            cells_.emplace_back();
            put(count() - 1, arrival);
        }
    }
    for (auto left = holes_.end() - hole; left > 0; --left) {
        if (cells_.back().member != nullptr) {
            put(*hole++, cells_.back());
        }
        set_hash(count() - 1, 0);
        cells_.pop_back();
    }

    changed.clear();
    std::sort(written_.begin(), written_.end());
    for (const uint32_t index : written_) {
        if (index >= count()) {
            break;
        }
        const Cell &cell = cells_[index];
        const uint64_t hash = Hash().add(cell.piece, origin).value();
        if (hash == cell.hash) {
            continue;
        }
        set_hash(index, hash);
        if (changed.empty() || changed.back().first + changed.back().count != index) {
            changed.push_back({index, 0});
        }
        ++changed.back().count;
    }
    previous_order_ = order_;
    order_ = Hash().add(order_sum_).value();
    arrivals_ = {};
    holes_.clear();
    written_.clear();
}

} // namespace splinelay::host
