#include "sim/world/schedule.hpp"

#include <bit>

namespace seamless::sim {

void Schedule::add(BodyId id, const ScheduledChange& change) {
  const auto tick = static_cast<std::int64_t>(change.tick);
  if (change.frozen) fields_.set({id, *change.frozen ? slot::freeze_at : slot::thaw_at}, tick);
  if (change.push) {
    fields_.set({id, slot::push_at}, tick);
    fields_.set({id, slot::push}, std::bit_cast<std::int64_t>(*change.push));
  }
}

bool Schedule::take_slot(FieldKey key, Tick tick) {
  const auto at = static_cast<Tick>(fields_.number(key));
  if (at <= tick) fields_.set(key, 0);
  return at == tick;
}

std::span<const Schedule::Due> Schedule::take(Tick tick) {
  if (revision_ == fields_.revision() && waiting_.empty()) return {};
  fields_.visit_since(revision_, [this](std::uint64_t, FieldKey key, const FieldEntry& entry) {
    if (key.slot >= slot::freeze_at && key.slot <= slot::push_at && entry.number != 0) {
      waiting_.insert(key.thing);
    }
    return true;
  });
  due_.clear();
  std::erase_if(waiting_, [&](BodyId id) {
    ScheduledChange change;
    if (take_slot({id, slot::freeze_at}, tick)) change.frozen = true;
    if (take_slot({id, slot::thaw_at}, tick)) change.frozen = false;
    if (take_slot({id, slot::push_at}, tick)) {
      change.push = std::bit_cast<Vec2>(fields_.number({id, slot::push}));
    }
    if (change.frozen || change.push) due_.push_back({id, change});
    return fields_.number({id, slot::freeze_at}) == 0 && fields_.number({id, slot::thaw_at}) == 0 &&
           fields_.number({id, slot::push_at}) == 0;
  });
  revision_ = fields_.revision();
  return due_;
}

}  // namespace seamless::sim
