#include "sim/core/field_table.hpp"

#include <utility>
#include <vector>

#include <seamless/sim/random.hpp>

namespace seamless::sim {
namespace {

std::uint64_t hash_of(FieldKey key, const FieldEntry& entry) {
  if (entry.number == 0 && entry.text.empty()) return 0;
  std::uint64_t hash = Random(std::uint64_t{key.thing} << 16U | key.slot).next();
  hash = Random(hash ^ static_cast<std::uint64_t>(entry.number)).next();
  for (const unsigned char byte : entry.text) hash = Random(hash ^ byte).next();
  return hash;
}

}  // namespace

const FieldEntry* FieldTable::find(FieldKey key) const {
  const auto found = entries_.find(key);
  return found != entries_.end() ? &found->second.entry : nullptr;
}

std::int64_t FieldTable::number(FieldKey key) const {
  const FieldEntry* entry = find(key);
  return entry != nullptr ? entry->number : 0;
}

void FieldTable::set(FieldKey key, FieldEntry entry) {
  const FieldEntry* old = find(key);
  if (old != nullptr ? old->number == entry.number && old->text == entry.text
                     : entry.number == 0 && entry.text.empty()) {
    return;
  }
  Stored& stored = entries_[key];
  hash_ ^= hash_of(key, stored.entry) ^ hash_of(key, entry);
  changes_.erase(stored.revision);
  stored = {std::move(entry), ++revision_};
  changes_.emplace_hint(changes_.end(), revision_, key);
}

void FieldTable::clear(BodyId thing) {
  for (auto each = entries_.lower_bound({thing, 0});
       each != entries_.end() && each->first.thing == thing; ++each) {
    // Whoever never saw the value must not learn that there was one.
    const FieldEntry& old = each->second.entry;
    set(each->first, {.seen_by = old.seen_by, .owner = old.owner});
  }
}

void FieldTable::disown(PlayerId player) {
  for (auto& [key, stored] : entries_) {
    if (stored.entry.owner == player) stored.entry.owner = no_body;
  }
}

void FieldTable::follow(const FieldTable& source) {
  std::vector<FieldKey> changed;
  const auto note = [&changed](std::uint64_t, FieldKey key, const FieldEntry&) {
    changed.push_back(key);
    return true;
  };
  visit_since(followed_at_, note);
  source.visit_since(source_revision_, note);
  for (const FieldKey key : changed) {
    const FieldEntry* entry = source.find(key);
    set(key, entry != nullptr ? *entry : FieldEntry{});
  }
  followed_at_ = revision_;
  source_revision_ = source.revision_;
}

}  // namespace seamless::sim
