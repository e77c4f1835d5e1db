#include "batch.h"

#include "splinelay/host/hash.h"

#include <algorithm>
#include <utility>

namespace splinelay::host {
namespace {

// The slot of a seat that is a hole.
constexpr uint32_t no_slot = UINT32_MAX;
constexpr uint32_t custom_page_length = 512;

template <typename Value> uint64_t word_at(const Value *value, size_t bytes = sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, value, bytes);
    return word;
}

// All that an engine sees of an instance's transform. Its distance and its ordinal are left out.
using InstanceWords = std::array<uint64_t, 7>;

inline InstanceWords words_of(const SplinelayVec3 &origin, const SplinelayInstance &instance) {
    const SplinelayVec3 at{origin.x + instance.position[0], origin.y + instance.position[1],
                           origin.z + instance.position[2]};
    return {word_at(&at.x),
            word_at(&at.y),
            word_at(&at.z),
            word_at(&instance.rotation[0]),
            word_at(&instance.rotation[2]),
            word_at(&instance.scale[0]),
            word_at(&instance.scale[2], sizeof(float))};
}

// This runs for every instance, so it spends one multiplication on a word where Hash spends two.
inline uint64_t hash_instance(const RunState &run, uint32_t piece) {
    const auto mix = [](uint64_t state, uint64_t word) {
        const uint64_t product = (state ^ word) * 0xbf58476d1ce4e5b9;
        return product << 29 | product >> 35;
    };
    const InstanceWords words = words_of(run.origin, run.instances[piece]);
    // Two chains run side by side, since each step waits for the one before.
    const uint64_t place = mix(mix(mix(0x9e3779b97f4a7c15, words[0]), words[1]), words[2]);
    uint64_t rest = mix(mix(mix(mix(0x94d049bb133111eb, words[6]), words[5]), words[4]), words[3]);
    for (size_t i = 0; i < run.custom_data_count; ++i) {
        rest = mix(rest, word_at(&run.custom_data[size_t{piece} * run.custom_data_count + i], sizeof(float)));
    }
    const uint64_t both = mix(place, rest);
    return both ^ both >> 32;
}

// Gives the sums of the pieces from `first` to before `end`, whose indices count up from `index`.
InstanceSums sums_of(const RunState &run, uint32_t first, uint32_t end, uint32_t index) {
    InstanceSums sums;
    for (uint32_t piece = first; piece < end; ++piece) {
        sums.add(hash_instance(run, piece), index++);
    }
    return sums;
}

bool has_same_bits(const RunState &one, uint32_t its_piece, const RunState &other, uint32_t other_piece) {
    const size_t floats = one.custom_data_count;
    return words_of(one.origin, one.instances[its_piece]) == words_of(other.origin, other.instances[other_piece]) &&
           floats == other.custom_data_count &&
           (floats == 0 || std::memcmp(one.custom_data + its_piece * floats, other.custom_data + other_piece * floats,
                                       floats * sizeof(float)) == 0);
}

// The first test is inlined, and nearly always settles it for a piece that has moved.
inline bool is_same_instance(const RunState &one, uint32_t its_piece, const RunState &other, uint32_t other_piece) {
    const auto x_of = [](const RunState &run, uint32_t piece) {
        return run.origin.x + run.instances[piece].position[0];
    };
    return x_of(one, its_piece) == x_of(other, other_piece) && has_same_bits(one, its_piece, other, other_piece);
}

} // namespace

void Batch::add(BatchedRun &run) {
    if (free_slots_.empty()) {
        run.slot = static_cast<uint32_t>(runs_.size());
        runs_.resize(runs_.size() + 1);
    } else {
        run.slot = free_slots_.back();
        free_slots_.pop_back();
    }
    runs_[run.slot] = &run;
    run.sums = {};
    run.indices.resize(run.state.count);
    arrivals_.push_back({&run, 0, run.state.count});
}

void Batch::remove(BatchedRun &run) {
    for (uint32_t piece = 0; piece < run.state.count; ++piece) {
        vacate(run.state, piece, run.indices[piece]);
    }
    sums_.remove(run.sums);
    free_slots_.push_back(run.slot);
    run.indices = {};
}

void Batch::replace(BatchedRun &run, const RunState &next) {
    const RunState old = std::exchange(run.state, next);
    InstanceSums sums;

    // In most edits nearly every piece keeps its place in the run.
    const uint32_t shorter = std::min(old.count, next.count);
    uint32_t aligned = 0;
    while (aligned < shorter && old.instances[aligned].ordinal == next.instances[aligned].ordinal) {
        const uint32_t first = aligned;
        const uint32_t index = run.indices[first];
        const bool is_same = is_same_instance(old, first, next, first);
        // It takes a whole stretch whose indices follow each other, and which has all changed or all stayed.
        do {
            ++aligned;
        } while (aligned < shorter && old.instances[aligned].ordinal == next.instances[aligned].ordinal &&
                 run.indices[aligned] == index + (aligned - first) &&
                 is_same_instance(old, aligned, next, aligned) == is_same);
        sums.add(sums_of(next, first, aligned, index));
        if (!is_same) {
            note_change(index, aligned - first);
        }
    }

    // The others are matched by their ordinals, which ascend.
    std::vector<uint32_t> old_indices(old.count - aligned);
    for (uint32_t piece = aligned; piece < old.count; ++piece) {
        old_indices[piece - aligned] = run.indices[piece];
    }
    run.indices.resize(next.count);
    uint32_t old_piece = aligned;
    for (uint32_t piece = aligned; piece < next.count; ++piece) {
        const uint32_t ordinal = next.instances[piece].ordinal;
        for (; old_piece < old.count && old.instances[old_piece].ordinal < ordinal; ++old_piece) {
            vacate(old, old_piece, old_indices[old_piece - aligned]);
        }
        if (old_piece < old.count && old.instances[old_piece].ordinal == ordinal) {
            const uint32_t index = run.indices[piece] = old_indices[old_piece - aligned];
            seats_[index].piece = piece;
            sums.add(hash_instance(next, piece), index);
            if (!is_same_instance(old, old_piece++, next, piece)) {
                note_change(index, 1);
            }
        } else if (!arrivals_.empty() && arrivals_.back().run == &run && arrivals_.back().end == piece) {
            ++arrivals_.back().end;
        } else {
            arrivals_.push_back({&run, piece, piece + 1});
        }
    }
    for (; old_piece < old.count; ++old_piece) {
        vacate(old, old_piece, old_indices[old_piece - aligned]);
    }
    sums_.remove(std::exchange(run.sums, sums));
    sums_.add(sums);
}

void Batch::vacate(const RunState &run, uint32_t piece, uint32_t index) {
    seats_[index].slot = no_slot;
    holes_.push_back({index, hash_instance(run, piece)});
}

void Batch::fill(const Hole &hole, BatchedRun &run, uint32_t piece) {
    const uint64_t hash = hash_instance(run.state, piece);
    seats_[hole.index] = {run.slot, piece};
    run.indices[piece] = hole.index;
    run.sums.add(hash, hole.index);
    sums_.add(hash, hole.index);
    if (hash != hole.hash) {
        note_change(hole.index, 1);
    }
}

void Batch::append(const Arrival &arrival) {
    BatchedRun &run = *arrival.run;
    const uint32_t slot = run.slot;
    uint32_t index = count();
    note_change(index, arrival.end - arrival.first);
    seats_.resize(seats_.size() + (arrival.end - arrival.first));
    const InstanceSums sums = sums_of(run.state, arrival.first, arrival.end, index);
    for (uint32_t piece = arrival.first; piece < arrival.end; ++piece, ++index) {
        seats_[index] = {slot, piece};
        run.indices[piece] = index;
    }
    run.sums.add(sums);
    sums_.add(sums);
}

void Batch::note_change(uint32_t first, uint32_t length) {
    if (!written_.empty() && written_.back().first + written_.back().count == first) {
        written_.back().count += length;
    } else {
        written_.push_back({first, length});
    }
}

void Batch::settle(const SplinelayVec3 &origin) {
    std::sort(holes_.begin(), holes_.end(), [](const Hole &a, const Hole &b) { return a.index < b.index; });
    auto hole = holes_.begin();
    for (Arrival arrival : arrivals_) {
        for (; arrival.first < arrival.end && hole != holes_.end(); ++arrival.first) {
            fill(*hole++, *arrival.run, arrival.first);
        }
        if (arrival.first < arrival.end) {
            append(arrival);
        }
    }
    const uint32_t new_count = count() - static_cast<uint32_t>(holes_.end() - hole);
    for (uint32_t index = count(); index-- > new_count;) {
        if (const Seat last = seats_[index]; last.slot != no_slot) {
            BatchedRun &run = *runs_[last.slot];
            const uint64_t hash = hash_instance(run.state, last.piece);
            run.sums.remove(hash, index);
            sums_.remove(hash, index);
            fill(*hole++, run, last.piece);
        }
    }
    seats_.resize(new_count);
    // Assigning empty braces would keep their memory.
    arrivals_ = std::vector<Arrival>();
    holes_ = std::vector<Hole>();

    if (Hash().add(origin).value() != Hash().add(std::exchange(origin_, origin)).value()) {
        written_ = {{0, new_count}};
    }
    tidy_changes();
    previous_order_ = std::exchange(order_, Hash().add(sums_, origin_).value());
}

// Sorts and joins the ranges that were written, and cuts off what lies past the end.
void Batch::tidy_changes() {
    changed_ = std::exchange(written_, {});
    std::sort(changed_.begin(), changed_.end(), [](IndexRange a, IndexRange b) { return a.first < b.first; });
    size_t kept = 0;
    for (IndexRange range : changed_) {
        if (range.first >= count()) {
            break;
        }
        range.count = std::min(range.count, count() - range.first);
        if (kept > 0 && changed_[kept - 1].first + changed_[kept - 1].count == range.first) {
            changed_[kept - 1].count += range.count;
        } else {
            changed_[kept++] = range;
        }
    }
    changed_.resize(kept);
}

uint64_t Batch::content() const {
    return Hash().add(sums_.content, origin_).value();
}

Batch::View::View(const Batch &batch, uint64_t shown_order, bool has_custom_data)
    : batch_(batch), custom_pages_(has_custom_data ? batch.count() / custom_page_length + 1 : 0) {
    origin = batch.origin_;
    if (shown_order != 0 && shown_order == batch.previous_order_) {
        changed = batch.changed_;
    } else {
        changed = {{0, batch.count()}};
    }
}

SplinelayTransform Batch::View::transform(uint32_t index) const {
    const Seat seat = batch_.seats_[index];
    const RunState &run = batch_.runs_[seat.slot]->state;
    return transform_of(run.origin, run.instances[seat.piece]);
}

const CustomData &Batch::View::custom_data(uint32_t index) const {
    static constexpr CustomData none{};
    if (custom_pages_.empty()) {
        return none;
    }
    CustomPage &page = custom_pages_[index / custom_page_length];
    std::call_once(page.is_filled, [&] {
        const uint32_t first = index - index % custom_page_length;
        page.values.resize(std::min(custom_page_length, count() - first));
        for (size_t i = 0; i < page.values.size(); ++i) {
            const Seat seat = batch_.seats_[first + i];
            page.values[i] = batch_.runs_[seat.slot]->state.custom_data_of(seat.piece);
        }
    });
    return page.values[index % custom_page_length];
}

} // namespace splinelay::host
