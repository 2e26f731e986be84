#include "prediction/event_ledger.hpp"

#include <algorithm>

#include <seamless/protocol/payload.hpp>

namespace seamless::client {
namespace {

bool is_alike(const sim::Event& a, const sim::Event& b) {
  return a.type == b.type && a.subject == b.subject && a.label == b.label;
}

}  // namespace

void EventLedger::expect(std::uint16_t own_events) {
  const std::uint64_t awaited = (own_events - heard_) % protocol::own_events_modulus;
  // Events may also have overtaken the snapshot.
  expected_ = heard_ + (awaited < protocol::own_events_modulus / 2 ? awaited : 0);
}

void EventLedger::follow(std::span<const sim::Event> predicted, sim::Tick confirmed,
                         std::vector<Word>& words) {
  for (Entry& entry : entries_) entry.is_foreseen = false;
  for (const sim::Event& event : predicted) {
    const auto told = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return !entry.is_foreseen && is_alike(entry.event, event) &&
             (!entry.is_heard || entry.event.tick > confirmed);
    });
    if (told == entries_.end()) {
      entries_.push_back({.event = event, .is_foreseen = true});
      words.push_back({event});
    } else {
      told->is_foreseen = true;
    }
  }
  for (Entry& entry : entries_) {
    entry.wrong_at =
        entry.is_foreseen ? std::nullopt : std::optional(entry.wrong_at.value_or(expected_));
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    if (entry.is_heard) return entry.event.tick <= confirmed;
    const bool is_wrong = entry.wrong_at && heard_ >= *entry.wrong_at;
    if (is_wrong) words.push_back({entry.event, true});
    return is_wrong;
  });
}

bool EventLedger::is_news(const sim::Event& event) {
  ++heard_;
  if (!is_foreseeable(event.type)) return true;
  const auto told = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return !entry.is_heard && is_alike(entry.event, event);
  });
  if (told != entries_.end()) {
    *told = {.event = event, .is_heard = true};
    return false;
  }
  // It may have overtaken the snapshot, and so be predicted yet.
  entries_.push_back({.event = event, .is_heard = true});
  return true;
}

void EventLedger::settle(std::vector<Word>& words) {
  for (const Entry& entry : entries_) {
    if (!entry.is_heard) words.push_back({entry.event, true});
  }
  entries_.clear();
}

}  // namespace seamless::client
