#include "core/shard/interest.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace seamless::server {
namespace {

using protocol::Entity;

constexpr float player_urgency = 4;
constexpr float newcomer_urgency = 2;
/// Something this far away is half as urgent as something next to the player.
constexpr float half_urgency_distance_m = 10;

sim::Vec2 position_of(const Entity& entity) {
  return sim::Vec2{static_cast<float>(entity.x), static_cast<float>(entity.y)} *
         (1.0F / protocol::position_units_per_metre);
}

}  // namespace

void Interest::refocus(const sim::World& world) {
  const sim::Body* centre = world.find(own_);
  if (centre == nullptr) centre = world.find(watched_);
  if (centre == nullptr && !world.bodies().empty() && world.bodies().front().is_player()) {
    centre = &world.bodies().front();
  }
  focus_ = centre != nullptr ? centre->position : world.level().level.spawns.front();
}

SharedView Interest::visible(SnapshotSource& source) {
  const protocol::Frame& whole = source.whole()->frame;
  const bool fits = whole.entities.size() <= max_in_view;
  const float reach = source.world().settings().view_distance;
  if (reach == 0 && fits) return source.whole();

  refocus(source.world());
  const auto is_near = [&](const Entity& entity) {
    const sim::Vec2 offset = position_of(entity) - focus_;
    return entity.id == own_ || dot(offset, offset) <= reach * reach;
  };
  if (fits && std::ranges::all_of(whole.entities, is_near)) return source.whole();

  const auto is_near_id = [&](sim::BodyId id) {
    const Entity* entity = whole.find(id);
    return entity != nullptr && is_near(*entity);
  };
  const auto is_seen = [&](const Entity& entity) {
    return reach == 0 || is_near(entity) ||
           std::ranges::any_of(source.world().level().devices.group_of(entity.id), is_near_id);
  };
  std::shared_ptr<View> view = source.blank_view();
  view->frame.entities.reserve(std::min(whole.entities.size(), max_in_view));
  std::ranges::copy_if(whole.entities, std::back_inserter(view->frame.entities), is_seen);
  if (view->frame.entities.size() > max_in_view) keep_nearest(view->frame.entities);
  return view;
}

void Interest::keep_nearest(std::vector<Entity>& entities) const {
  std::ranges::nth_element(entities, entities.begin() + max_in_view, {}, [&](const Entity& entity) {
    const sim::Vec2 offset = position_of(entity) - focus_;
    return std::pair(entity.id < sim::max_players ? 0 : dot(offset, offset), entity.id);
  });
  entities.resize(max_in_view);
  std::ranges::sort(entities, {}, &Entity::id);
}

float Interest::urgency(const Entity& entity, bool is_new) const {
  if (entity.id == own_) return std::numeric_limits<float>::infinity();
  return (entity.id < sim::max_players ? player_urgency : 1) * (is_new ? newcomer_urgency : 1) /
         (1 + length(position_of(entity) - focus_) / half_urgency_distance_m);
}

Interest::Choice Interest::ration(SnapshotSource& source, const View& baseline, const View& visible,
                                  std::size_t budget_bytes, const protocol::FrameCodec& codec) {
  refocus(source.world());
  if (!visible.frame.entities.empty()) {
    priorities_.resize(
        std::max<std::size_t>(priorities_.size(), visible.frame.entities.back().id + 1));
  }
  candidates_.clear();
  const sim::Tick age = visible.frame.tick - baseline.frame.tick;
  for (const Entity& entity : visible.frame.entities) {
    const Entity* known = baseline.frame.find(entity.id);
    const std::size_t paid = known != nullptr ? protocol::skipped_entity_bits : 0;
    const std::size_t bits = codec.bits(known, entity, age, source.world().settings().tick_rate);
    candidates_.push_back({&entity, known, std::max(bits, paid) - paid});
    priorities_[entity.id] += urgency(entity, known == nullptr);
  }
  std::ranges::sort(candidates_, std::greater{},
                    [&](const Candidate& candidate) { return priorities_[candidate.entity->id]; });

  // Every entity of the baseline costs a little whatever becomes of it, and so does the end mark.
  std::size_t free_bits =
      budget_bytes * 8 - baseline.frame.entities.size() * protocol::skipped_entity_bits - 1;
  const std::shared_ptr<View> view = source.blank_view();
  std::vector<Entity>& chosen = view->frame.entities;
  for (const auto& [entity, known, extra_bits] : candidates_) {
    if (extra_bits <= free_bits) {
      free_bits -= extra_bits;
      priorities_[entity->id] = 0;
      chosen.push_back(*entity);
    } else if (known != nullptr) {
      chosen.emplace_back(*known).stale = true;
    }
  }
  std::ranges::sort(chosen, {}, &Entity::id);
  return {view, chosen.size() == candidates_.size()};
}

}  // namespace seamless::server
