#include "scene.h"

#include "splinelay/host/hash.h"

namespace splinelay::host {
namespace {

// Distances are left out: an engine does not show them. The mesh is in, as it decides how a segment is expressed.
uint64_t hash_segment(const SplinelaySegment &segment, const CustomData &custom_data, SplinelayHandle mesh) {
    Hash hash;
    for (const SplinelaySegmentEnd *end : {&segment.start, &segment.end}) {
        hash.add(end->position, end->tangent, end->roll, end->scale);
    }
    return hash.add(segment.up, custom_data, mesh).value();
}

} // namespace

template <typename Visit> void Scene::for_each_single(const RunState &run, Visit visit) {
    const GroupState &group = groups_[run.group_id];
    if (group.kind == SPLINELAY_PIECE_KIND_ACTOR) {
        for (size_t i = 0; i < run.count; ++i) {
            visit(Key{Kind::actor, group.source_id, run.section, run.instances[i].ordinal, run.role}, i);
        }
    } else if (curves_ == Curves::spline_meshes && run.segments != nullptr) {
        for (size_t i = 0; i < run.count; ++i) {
            if (run.segments[i].needs_baking == 0) {
                visit(Key{Kind::spline_mesh, group.source_id, run.section, run.segments[i].ordinal, run.role}, i);
            }
        }
    }
}

void Scene::apply(Delta delta) {
    has_result_ = true;
    Touched touched;
    if (delta.batching != batching_ || delta.curves != curves_) {
        start_over(delta);
    }
    take_runs(delta, touched);
    // Only now may the old layout go, since the batches compare with it.
    layout_ = std::move(delta.layout);
    take_chunks(delta, touched);
    if (doubt_ != Doubt::none) {
        touch_everything(touched);
    }
    show(touched);
    mend();
}

void Scene::mend() {
    if (has_result_ && doubt_ != Doubt::none) {
        Touched touched;
        touch_everything(touched);
        show(touched);
    }
}

// Makes every run arrive anew, unless the delta has something newer.
void Scene::start_over(Delta &delta) {
    batching_ = delta.batching;
    curves_ = delta.curves;
    doubt(Doubt::components);
    for (const auto &[id, run] : runs_) {
        delta.runs.try_emplace(id, run.state);
    }
    runs_.clear();
    batches_.clear();
}

void Scene::take_runs(Delta &delta, Touched &touched) {
    follow_changed_groups(delta, touched);
    drop_old_runs(delta, touched);
    for (auto &[id, next] : delta.groups) {
        if (next) {
            groups_[id] = std::move(*next);
        } else {
            groups_.erase(id);
        }
    }
    for (const auto &[id, next] : delta.runs) {
        if (!next) {
            continue;
        }
        // The ids ascend, so in a first build the hint is always right.
        BatchedRun &run = runs_.try_emplace(runs_.end(), id)->second;
        if (run.state.count > 0) {
            touch_batch(id, *next, touched).replace(run, *next);
            continue;
        }
        run.state = *next;
        if (groups_[next->group_id].is_instanced()) {
            touch_batch(id, *next, touched).add(run);
        } else {
            touched.runs.insert(id);
        }
    }
    settle_batches(touched);
}

// The runs of a restyled group are shown again, although the delta may not list them.
void Scene::follow_changed_groups(Delta &delta, Touched &touched) {
    const auto is_restyled = [this](const auto &change) { return change.second && groups_.count(change.first) != 0; };
    if (std::none_of(delta.groups.begin(), delta.groups.end(), is_restyled)) {
        return;
    }
    for (const auto &[id, run] : runs_) {
        const auto change = delta.groups.find(run.state.group_id);
        if (change == delta.groups.end() || !change->second || delta.runs.count(id) != 0) {
            continue;
        }
        if (change->second->is_instanced() && groups_[change->first].is_instanced()) {
            touch_batch(id, run.state, touched);
        } else {
            delta.runs.emplace(id, run.state);
        }
    }
}

// Of the runs that the delta lists, only those that stay in their batch are left. The groups are still as they were.
void Scene::drop_old_runs(const Delta &delta, Touched &touched) {
    for (auto change = delta.runs.begin(); change != delta.runs.end() && !runs_.empty(); ++change) {
        const auto &[id, next] = *change;
        const auto old = runs_.find(id);
        if (old == runs_.end()) {
            continue;
        }
        const RunState &run = old->second.state;
        if (groups_[run.group_id].is_instanced()) {
            // A group may turn from instances to chunks, and keep its runs.
            const auto group = delta.groups.find(run.group_id);
            const bool stays_instanced =
                group == delta.groups.end() || (group->second && group->second->is_instanced());
            if (next && next->group_id == run.group_id && stays_instanced) {
                continue;
            }
            touch_batch(id, run, touched).remove(old->second);
        } else {
            for_each_single(run, [this](const Key &key, size_t) { ledger_.release(key); });
        }
        runs_.erase(old);
    }
}

void Scene::settle_batches(Touched &touched) {
    for (auto id = touched.batches.begin(); id != touched.batches.end();) {
        StyledBatch &styled = batches_[*id];
        styled.batch.settle(styled.origin);
        if (styled.batch.count() > 0) {
            ++id;
            continue;
        }
        ledger_.release({Kind::instances, *id});
        batches_.erase(*id);
        id = touched.batches.erase(id);
    }
}

void Scene::take_chunks(Delta &delta, Touched &touched) {
    geometry_ = delta.geometry;
    chunk_indices_.clear();
    for (auto &change : delta.chunks) {
        const uint64_t id = change.first;
        std::optional<ChunkState> &next = change.second;
        if (!next) {
            ledger_.release({Kind::chunk, id});
            chunks_.erase(id);
            continue;
        }
        if (next->triangles) {
            chunks_[id] = std::move(*next);
        } else {
            chunks_[id].style = std::move(next->style);
        }
        touched.chunks.insert(id);
    }
}

Batch &Scene::touch_batch(uint64_t run_id, const RunState &run, Touched &touched) {
    const uint64_t id = batching_ == Batching::per_run ? run_id : run.group_id;
    touched.batches.insert(touched.batches.end(), id);
    StyledBatch &styled = batches_.try_emplace(batches_.end(), id)->second;
    styled.group_id = run.group_id;
    styled.origin = batching_ == Batching::per_run ? run.origin : SplinelayVec3{};
    return styled.batch;
}

void Scene::touch_everything(Touched &touched) {
    ledger_.take_stock(doubt_ != Doubt::labels);
    const auto touch = [](const auto &states, std::set<uint64_t> &ids) {
        for (const auto &state : states) {
            ids.insert(ids.end(), state.first);
        }
    };
    for (const auto &[id, run] : runs_) {
        if (!groups_[run.state.group_id].is_instanced()) {
            touched.runs.insert(id);
        }
    }
    touch(batches_, touched.batches);
    touch(chunks_, touched.chunks);
}

void Scene::show(const Touched &touched) {
    for (const uint64_t id : touched.runs) {
        for_each_single(runs_[id].state, [this](const Key &key, size_t) { ledger_.keep(key); });
    }
    for (const uint64_t id : touched.batches) {
        ledger_.keep({Kind::instances, id});
    }
    for (const uint64_t id : touched.chunks) {
        ledger_.keep({Kind::chunk, id});
    }

    for (const uint64_t id : touched.runs) {
        show_run(runs_[id].state);
    }
    // Nothing is swept, since the chunks that will come may be among the components already.
    if (needs_chunks()) {
        doubt(Doubt::components);
        return;
    }
    for (const uint64_t id : touched.batches) {
        show_batch(id);
    }
    for (const uint64_t id : touched.chunks) {
        show_chunk(id);
    }
    doubt_ = ledger_.sweep() ? Doubt::none : Doubt::components;
}

void Scene::show_run(const RunState &run) {
    const Style &style = groups_[run.group_id].style;
    for_each_single(run, [&](const Key &key, size_t index) {
        if (key.kind == Kind::actor) {
            const SplinelayTransform transform = transform_of(run.origin, run.instances[index]);
            Style seeded = style;
            seeded.seed = run.seeds != nullptr ? run.seeds[index] : 0;
            ledger_.show(key, seeded, Hash().add(transform).value(),
                         [&](Component component, uint64_t) { engine_.set_actor(component, seeded, transform); });
        } else if (!needs_chunks()) {
            const SplinelaySegment &segment = run.segments[index];
            const CustomData custom_data = run.custom_data_of(index);
            ledger_.show(
                key, style, hash_segment(segment, custom_data, style.asset),
                [&](Component component, uint64_t) { engine_.set_segment(component, style, segment, custom_data); });
        }
    });
}

void Scene::show_batch(uint64_t id) {
    const StyledBatch &styled = batches_[id];
    const Batch &batch = styled.batch;
    const Style &style = groups_[styled.group_id].style;
    ledger_.show({Kind::instances, id}, style, batch.content(), [&](Component component, uint64_t &order) {
        engine_.set_instances(component, style, Batch::View(batch, order, style.custom_data_count > 0));
        order = batch.order();
    });
}

void Scene::show_chunk(uint64_t id) {
    ChunkState &state = chunks_[id];
    ledger_.show({Kind::chunk, id}, state.style, state.content, [&](Component component, uint64_t) {
        if (state.triangles) {
            engine_.take_chunk(component, state.style, std::move(*state.triangles));
            return;
        }
        for (auto i = static_cast<uint32_t>(chunk_indices_.size()); i < geometry_.chunk_count(); ++i) {
            chunk_indices_[geometry_.describe(i).id] = i;
        }
        Chunk chunk = geometry_.describe(chunk_indices_[id]);
        if (geometry_.write({{chunk_indices_[id], &chunk}}, nullptr).ok()) {
            engine_.take_chunk(component, state.style, std::move(chunk));
        }
    });
    state.triangles.reset();
}

} // namespace splinelay::host
