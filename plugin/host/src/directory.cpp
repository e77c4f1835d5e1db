#include "directory.h"

namespace splinelay::host {

Status Directory::enter(SplinelayHandle member, const Spline &spline, const Input &input, const World &world) {
    Entry entry{input.name, spline.get(), {}};
    for (const std::optional<Attachment> *end : {&input.start_on, &input.end_on}) {
        if (*end) {
            entry.sought.insert((*end)->spline);
        }
    }
    const std::lock_guard<std::mutex> lock(mutex_);
    const auto known = entries_.find(member);
    if (known == entries_.end() || known->second.name != entry.name || known->second.sought != entry.sought) {
        unlist(member);
        list(member, std::move(entry));
    }
    stale_.erase(member);
    return attach(spline, input, world);
}

void Directory::withdraw(SplinelayHandle member) {
    const std::lock_guard<std::mutex> lock(mutex_);
    unlist(member);
    stale_.erase(member);
}

bool Directory::is_stale(SplinelayHandle member) const {
    const std::lock_guard<std::mutex> lock(mutex_);
    return stale_.count(member) != 0;
}

std::vector<SplinelayHandle> Directory::stale() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    return {stale_.begin(), stale_.end()};
}

uint64_t Directory::revision() const {
    const std::lock_guard<std::mutex> lock(mutex_);
    return revision_;
}

void Directory::list(SplinelayHandle member, Entry entry) {
    if (!entry.name.empty()) {
        bearers_.emplace(entry.name, member);
    }
    for (const std::string &name : entry.sought) {
        seekers_.emplace(name, member);
    }
    wake_seekers((entries_[member] = std::move(entry)).name);
}

void Directory::unlist(SplinelayHandle member) {
    const auto node = entries_.extract(member);
    if (!node) {
        return;
    }
    const Entry &entry = node.mapped();
    bearers_.erase({entry.name, member});
    for (const std::string &name : entry.sought) {
        seekers_.erase({name, member});
    }
    wake_seekers(entry.name);
}

// It wakes those that hang from the seekers too: any of them may have failed for a cycle that is now broken.
void Directory::wake_seekers(const std::string &name) {
    std::set<SplinelayHandle> woken;
    std::vector<std::string> waiting{name};
    while (!waiting.empty()) {
        const std::string next = std::move(waiting.back());
        waiting.pop_back();
        auto seeker = next.empty() ? seekers_.end() : seekers_.lower_bound({next, 0});
        for (; seeker != seekers_.end() && seeker->first == next; ++seeker) {
            if (woken.insert(seeker->second).second) {
                waiting.push_back(entries_.at(seeker->second).name);
            }
        }
    }
    revision_ += woken.size();
    stale_.merge(woken);
}

// Of several bearers, the one that joined the level first counts.
const SplinelaySpline *Directory::find(const std::string &name) const {
    const auto bearer = bearers_.lower_bound({name, 0});
    return bearer != bearers_.end() && bearer->first == name ? entries_.at(bearer->second).spline : absent_.get();
}

// The mutex is held, so no spline that it finds can be freed meanwhile.
Status Directory::attach(const Spline &spline, const Input &input, const World &world) {
    Status status;
    if (!absent_ && (input.start_on || input.end_on)) {
        absent_ = Spline::create(world, status);
    }
    using RawAttachment = Defaulted<SplinelayAttachment, splinelay_attachment_init>;
    const auto resolve = [this](const std::optional<Attachment> &end, RawAttachment &raw) -> const RawAttachment * {
        if (!end) {
            return nullptr;
        }
        raw.at = end->at;
        raw.offset = end->offset;
        raw.spline = find(end->spline);
        return &raw;
    };
    if (status.ok()) {
        RawAttachment start;
        RawAttachment end;
        status.status = splinelay_spline_set_attachments(spline.get(), resolve(input.start_on, start),
                                                         resolve(input.end_on, end), &status);
    }
    return status;
}

} // namespace splinelay::host
