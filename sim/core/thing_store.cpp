#include "sim/core/thing_store.hpp"

#include <algorithm>

#include "sim/core/launches.hpp"

namespace seamless::sim {

const Thing* ThingStore::find(ThingId id) const {
  const Thing* thing = find(id.body);
  return thing != nullptr && thing->generation == id.generation ? thing : nullptr;
}

std::optional<BodyId> ThingStore::unused_id(Tick freed_before, std::size_t end) const {
  std::optional<BodyId> longest_free;
  for (BodyId id = lowest_free_; id < static_cast<BodyId>(end); ++id) {
    const bool is_kept = keeps_launched_ids_ && id >= first_launched && id < end_of_launched;
    if (is_kept || find(id) != nullptr) continue;
    if (id >= vacancies_.size() || vacancies_[id].since < freed_before) return id;
    if (!longest_free || vacancies_[id].since < vacancies_[*longest_free].since) longest_free = id;
  }
  return longest_free;
}

Thing& ThingStore::add(Thing thing) {
  const Vacancy vacancy = thing.id < vacancies_.size() ? vacancies_[thing.id] : Vacancy{};
  thing.generation = vacancy.generation;
  thing.warps = vacancy.warps;
  return add_copy(thing);
}

Thing& ThingStore::add_copy(const Thing& thing) {
  if (thing.id >= places_.size()) places_.resize(thing.id + 1, no_place);
  const auto place = std::ranges::lower_bound(things_, thing.id, {}, &Body::id) - things_.begin();
  things_.insert(things_.begin() + place, thing);
  index_from(place);
  while (find(lowest_free_) != nullptr) ++lowest_free_;
  return things_[place];
}

void ThingStore::remove(BodyId id, Tick now) {
  const std::uint16_t place = std::exchange(places_[id], no_place);
  if (id >= vacancies_.size()) vacancies_.resize(id + 1);
  // A client that knows no generations takes the next thing for this one, teleported.
  vacancies_[id] = {now, static_cast<std::uint16_t>(things_[place].generation + 1),
                    static_cast<std::uint8_t>(things_[place].warps + 1)};
  if (id >= max_players) lowest_free_ = std::min(lowest_free_, id);
  things_.erase(things_.begin() + place);
  index_from(place);
}

void ThingStore::index_from(std::size_t place) {
  for (; place < things_.size(); ++place) places_[things_[place].id] = place;
}

}  // namespace seamless::sim
