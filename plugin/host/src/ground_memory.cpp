#include "ground_memory.h"

#include "lend.h"
#include "splinelay/host/hash.h"

#include <charconv>
#include <cmath>

namespace splinelay::host {
namespace {

// A new ray that misses is checked against the old ones in its own cell and the eight around it.
constexpr double cell_centimetres = 1600;
// Rays that are this close are the same, since a load may change the last bits of a transform.
constexpr double same_ray_centimetres = 1.0 / 4096;
constexpr int text_base = 16;
// The text of this many rays has about 4.7 MB.
constexpr size_t large_area_rays = 1 << 15;

// A record of the text: `on`, `mask`, the result, and the bits of the ray's and the hit's numbers.
using Record = std::array<uint64_t, 11>;
using RecordNumbers = std::array<double, 8>;
constexpr size_t first_number = 3;

bool is_hit(const SplinelayGroundHit &hit) {
    return hit.result == SPLINELAY_TRACE_RESULT_HIT && std::isfinite(hit.distance) &&
           std::isfinite(hit.normal.x + hit.normal.y + hit.normal.z);
}

template <typename Cell> std::vector<Cell> cells_around(const Cell &cell) {
    const auto &[on, mask, column, row] = cell;
    std::vector<Cell> cells;
    for (const double across : {-1.0, 0.0, 1.0}) {
        for (const double along : {-1.0, 0.0, 1.0}) {
            cells.emplace_back(on, mask, column + across, row + along);
        }
    }
    return cells;
}

std::vector<SplinelayGroundHit> trace_list(const Rays &like, const std::vector<SplinelayGroundRay> &rays,
                                           const Tracer &trace) {
    std::vector<SplinelayGroundHit> hits(rays.size());
    if (!rays.empty()) {
        trace({like.on, like.mask, rays.data(), hits.data(), count_of(rays)});
    }
    return hits;
}

// Moves `at` past the record.
std::optional<Record> read_record(const char *&at, const char *end) {
    Record record{};
    for (uint64_t &word : record) {
        const auto parsed = std::from_chars(at, end, word, text_base);
        if (parsed.ec != std::errc() || parsed.ptr == end) {
            return std::nullopt;
        }
        at = parsed.ptr + 1;
    }
    return record;
}

} // namespace

GroundMemory::GroundMemory(const WorldDef &def)
    : centimetres_per_unit_(def.centimetres_per_unit), up_axis_(def.up % 3) {}

GroundMemory::Address GroundMemory::address_of(SplinelayGroundOn on, uint32_t mask,
                                               const SplinelayGroundRay &ray) const {
    // Adding zero turns -0 into 0.
    const auto steps = [this](double length) {
        return std::round(length * centimetres_per_unit_ / same_ray_centimetres) + 0.0;
    };
    const std::array<double, 3> origin{steps(ray.origin.x), steps(ray.origin.y), steps(ray.origin.z)};
    const auto index = [&](uint32_t axis) {
        return std::floor(origin[(up_axis_ + axis) % 3] * same_ray_centimetres / cell_centimetres);
    };
    return {{on, mask, index(1), index(2)}, Hash().add(origin, steps(ray.length)).value()};
}

bool GroundMemory::answer(const Rays &rays, const Tracer &trace, Miss miss) {
    std::vector<uint32_t> asked;
    std::vector<SplinelayGroundRay> asked_rays;
    std::unique_lock<std::mutex> lock(mutex_);
    for (uint32_t i = 0; i < rays.count; ++i) {
        const auto known = answers_.find(address_of(rays.on, rays.mask, rays.rays[i]));
        if (known != answers_.end() && known->second.is_saved && is_save_trusted_) {
            known->second.is_in_use = true;
            rays.hits[i] = known->second.hit;
        } else {
            asked.push_back(i);
            asked_rays.push_back(rays.rays[i]);
        }
    }
    lock.unlock();
    std::vector<SplinelayGroundHit> hits = trace_list(rays, asked_rays, trace);

    lock.lock();
    std::set<Cell> newly_missed;
    for (size_t i = 0; i < asked.size(); ++i) {
        if (!is_hit(hits[i]) && miss == Miss::doubtful) {
            const Address address = address_of(rays.on, rays.mask, asked_rays[i]);
            if (answers_.count(address) == 0) {
                newly_missed.insert(address.first);
            }
        }
    }
    lock.unlock();
    const std::set<Cell> near_loss = find_cells_near_loss(rays, newly_missed, trace);

    lock.lock();
    bool is_whole = true;
    for (size_t i = 0; i < asked.size(); ++i) {
        const Address address = address_of(rays.on, rays.mask, asked_rays[i]);
        if (!is_hit(hits[i]) && miss == Miss::certain) {
            forget(address);
        } else {
            is_whole = reconcile(address, asked_rays[i], hits[i], near_loss.count(address.first) > 0) && is_whole;
        }
        rays.hits[asked[i]] = hits[i];
    }
    return is_whole;
}

const GroundMemory::Answer *GroundMemory::witness_in(const Cell &cell) const {
    const Answer *witness = nullptr;
    for (auto entry = answers_.lower_bound({cell, 0}); entry != answers_.end() && entry->first.first == cell; ++entry) {
        if (is_hit(entry->second.hit) && (witness == nullptr || entry->second.is_lost)) {
            witness = &entry->second;
        }
    }
    return witness;
}

// A miss may be a cliff or a spline out of reach. Tracing a ray that once hit beside it tells those from a loss.
std::set<GroundMemory::Cell> GroundMemory::find_cells_near_loss(const Rays &rays, const std::set<Cell> &missed,
                                                                const Tracer &trace) const {
    std::set<Cell> beside;
    for (const Cell &cell : missed) {
        const std::vector<Cell> around = cells_around(cell);
        beside.insert(around.begin(), around.end());
    }
    std::vector<Cell> witnessed;
    std::vector<SplinelayGroundRay> witnesses;
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        for (const Cell &cell : beside) {
            if (const Answer *witness = witness_in(cell)) {
                witnessed.push_back(cell);
                witnesses.push_back(witness->ray);
            }
        }
    }
    const std::vector<SplinelayGroundHit> hits = trace_list(rays, witnesses, trace);
    std::set<Cell> near_loss;
    for (size_t i = 0; i < hits.size(); ++i) {
        if (!is_hit(hits[i])) {
            const std::vector<Cell> around = cells_around(witnessed[i]);
            near_loss.insert(around.begin(), around.end());
        }
    }
    return near_loss;
}

void GroundMemory::forget(const Address &address) {
    if (const auto known = answers_.find(address); known != answers_.end()) {
        lost_count_ -= known->second.is_lost ? 1 : 0;
        answers_.erase(known);
    }
}

bool GroundMemory::reconcile(const Address &address, const SplinelayGroundRay &ray, SplinelayGroundHit &hit,
                             bool is_near_loss) {
    if (is_hit(hit)) {
        Answer &kept = answers_[address];
        lost_count_ -= kept.is_lost ? 1 : 0;
        kept = {ray, hit};
    } else if (const auto known = answers_.find(address); known != answers_.end()) {
        Answer &earlier = known->second;
        earlier.is_in_use = true;
        if (is_hit(earlier.hit)) {
            lost_count_ += earlier.is_lost ? 0 : 1;
            earlier.is_lost = true;
            hit = earlier.hit;
        }
    } else if (is_near_loss) {
        hit = {SPLINELAY_TRACE_RESULT_NOT_LOADED, 0, 0, {}};
        return false;
    } else if (hit.result != SPLINELAY_TRACE_RESULT_NOT_LOADED) {
        answers_[address] = {ray, {}};
    }
    return true;
}

void GroundMemory::recall(const Rays &rays) {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (uint32_t i = 0; i < rays.count; ++i) {
        if (const auto known = answers_.find(address_of(rays.on, rays.mask, rays.rays[i])); known != answers_.end()) {
            known->second.is_in_use = true;
            rays.hits[i] = known->second.hit;
        }
    }
}

void GroundMemory::start_census() {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (auto &entry : answers_) {
        entry.second.is_in_use = false;
    }
}

void GroundMemory::end_census() {
    const std::lock_guard<std::mutex> lock(mutex_);
    for (auto entry = answers_.begin(); entry != answers_.end();) {
        lost_count_ -= entry->second.is_lost && !entry->second.is_in_use ? 1 : 0;
        entry = entry->second.is_in_use ? std::next(entry) : answers_.erase(entry);
    }
    census_count_ = answers_.size();
}

bool GroundMemory::needs_census() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    // A lost ray that is no longer in use would keep its warning alive. But a census of a large area costs many drags.
    const size_t slack = lost_count_ == 0 ? census_count_ : is_large_area() ? census_count_ / 8 : 0;
    return answers_.size() > census_count_ + slack;
}

void GroundMemory::set_covers_area(bool covers_area) {
    const std::lock_guard<std::mutex> lock(mutex_);
    covers_area_ = covers_area;
}

bool GroundMemory::is_large_area() const {
    return covers_area_ && answers_.size() > large_area_rays;
}

std::vector<SplinelayBounds> GroundMemory::areas() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    const double margin = 1 / centimetres_per_unit_;
    std::vector<SplinelayBounds> boxes;
    const Cell *cell = nullptr;
    for (const auto &[address, known] : answers_) {
        const SplinelayVec3 &origin = known.ray.origin;
        if (cell == nullptr || *cell != address.first) {
            cell = &address.first;
            boxes.push_back({origin, origin});
        }
        for (const auto axis : {&SplinelayVec3::x, &SplinelayVec3::y, &SplinelayVec3::z}) {
            boxes.back().min.*axis = std::min(boxes.back().min.*axis, origin.*axis - margin);
            boxes.back().max.*axis = std::max(boxes.back().max.*axis, origin.*axis + margin);
        }
    }
    return boxes;
}

bool GroundMemory::is_empty() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    return answers_.empty();
}

bool GroundMemory::has_lost_ground() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    return lost_count_ > 0;
}

std::string GroundMemory::to_text() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    std::string text;
    const Cell *cell = nullptr;
    const Answer *witness = nullptr;
    for (const auto &[address, known] : answers_) {
        if (is_large_area() && (cell == nullptr || *cell != address.first)) {
            cell = &address.first;
            witness = witness_in(*cell);
        }
        if (is_large_area() && &known != witness) {
            continue;
        }
        const SplinelayVec3 &origin = known.ray.origin;
        const SplinelayVec3 &normal = known.hit.normal;
        const RecordNumbers numbers{origin.x,           origin.y, origin.z, known.ray.length,
                                    known.hit.distance, normal.x, normal.y, normal.z};
        Record record{std::get<0>(address.first), std::get<1>(address.first), known.hit.result};
        std::memcpy(&record[first_number], numbers.data(), sizeof numbers);
        for (const uint64_t word : record) {
            char digits[16];
            text.append(digits, std::to_chars(digits, digits + sizeof digits, word, text_base).ptr).push_back('-');
        }
        text.back() = ',';
    }
    return text;
}

void GroundMemory::restore(const std::string &text) {
    const std::lock_guard<std::mutex> lock(mutex_);
    answers_.clear();
    lost_count_ = 0;
    is_save_trusted_ = true;
    const char *end = text.data() + text.size();
    for (const char *at = text.data(); at != end;) {
        const std::optional<Record> record = read_record(at, end);
        RecordNumbers numbers{};
        if (record) {
            std::memcpy(numbers.data(), &(*record)[first_number], sizeof numbers);
        }
        if (!record || !std::all_of(numbers.begin(), numbers.end(), [](double one) { return std::isfinite(one); })) {
            answers_.clear();
            break;
        }
        const auto word = [&](size_t index) { return static_cast<uint32_t>((*record)[index]); };
        Answer saved;
        saved.ray = {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
        saved.hit = {word(2), 0, numbers[4], {numbers[5], numbers[6], numbers[7]}};
        saved.is_saved = is_hit(saved.hit);
        answers_[address_of(word(0), word(1), saved.ray)] = saved;
    }
    census_count_ = answers_.size();
}

void GroundMemory::doubt() {
    const std::lock_guard<std::mutex> lock(mutex_);
    is_save_trusted_ = false;
}

Status missing_ground() {
    return invalid("ground", "the pieces cannot move, because the ground that they stood on is gone or not loaded");
}

} // namespace splinelay::host
