#include "prediction/event_ledger.hpp"

#include <algorithm>

namespace seamless::client {
namespace {

/// The server sends no event to a client that it takes to be away, so one may never come.
constexpr sim::Tick patience_s = 5;

bool is_alike(const sim::Event& a, const sim::Event& b) {
  return a.type == b.type && a.subject == b.subject;
}

}  // namespace

void EventLedger::check(const sim::StateView& confirmed, sim::Tick tick, bool is_complete) {
  can_take_back_ = is_complete;
  for (Entry& entry : entries_) {
    if (entry.standing != Standing::guessed) continue;
    const sim::Event& event = entry.event;
    const sim::DeviceState state = confirmed.device(event.subject, tick, event.body);
    // A correction may have moved the moment a little.
    const bool is_recent = state.changed_at && *state.changed_at + tick_rate_ / 2 >= event.tick;
    const bool is_as_guessed = state.active == (event.type == sim::EventType::switched);
    if (state.by == event.body && is_recent && (is_as_guessed || event.tick <= *state.changed_at)) {
      entry.standing = Standing::borne_out;
    }
  }
}

void EventLedger::follow(std::span<const sim::Event> predicted, sim::Tick confirmed,
                         std::vector<Word>& words) {
  for (Entry& entry : entries_) entry.is_foreseen = false;
  for (const sim::Event& event : predicted) {
    const auto told = std::ranges::find_if(entries_, [&](const Entry& entry) {
      return !entry.is_foreseen && is_alike(entry.event, event) &&
             (entry.standing == Standing::guessed || entry.event.tick > confirmed);
    });
    if (told == entries_.end()) {
      entries_.push_back({event, Standing::guessed, true});
      words.push_back({event});
    } else {
      told->is_foreseen = true;
    }
  }
  std::erase_if(entries_, [&](const Entry& entry) {
    if (entry.is_foreseen) return false;
    if (entry.standing == Standing::heard) return entry.event.tick <= confirmed;
    const bool is_wrong = entry.standing == Standing::guessed && can_take_back_;
    if (is_wrong) words.push_back({entry.event, true});
    return is_wrong || entry.event.tick + patience_s * tick_rate_ < confirmed;
  });
}

bool EventLedger::is_news(const sim::Event& event) {
  const auto told = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.standing != Standing::heard && is_alike(entry.event, event);
  });
  if (told != entries_.end()) {
    *told = {event, Standing::heard};
    return false;
  }
  // It may have overtaken the snapshot, and so be predicted yet.
  entries_.push_back({event, Standing::heard});
  return true;
}

}  // namespace seamless::client
