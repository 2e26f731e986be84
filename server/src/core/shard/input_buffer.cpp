#include "core/shard/input_buffer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <seamless/protocol/input_extras.hpp>

#include "sim/core/input.hpp"

namespace seamless::server {
namespace {

/// Ticks are compared by distance: those of a first packet may lie before tick zero.
std::int64_t distance(sim::Tick from, sim::Tick to) { return static_cast<std::int64_t>(to - from); }

}  // namespace

InputBuffer::InputBuffer(sim::Tick tick, int tick_rate)
    : tick_(tick),
      lifetime_(protocol::input_lifetime(tick_rate)),
      last_tick_(tick),
      judged_tick_(tick) {}

void InputBuffer::receive(const protocol::Input& input, protocol::Time now) {
  if (input.buttons.empty()) return;
  const sim::Tick newest = protocol::widen(input.newest_tick, tick_);
  if (!newest_tick_ || distance(*newest_tick_, newest) > 0) {
    newest_tick_ = newest;
    newest_arrival_ = now;
  }
  sim::Tick tick = newest - input.buttons.size();
  if (!input.extras.empty()) whole_.resize(capacity);
  protocol::ExtrasReader extras(input.extras);
  for (const sim::Buttons buttons : input.buttons) {
    put(++tick, whole_.empty() ? sim::PlayerInput{buttons} : extras.next(buttons));
  }
}

void InputBuffer::put(sim::Tick tick, const sim::PlayerInput& input) {
  const std::int64_t ahead = distance(tick_, tick);
  if (ahead <= 0 && distance(last_tick_, tick) > 0) {
    judge(input == last_input_ ? tick : tick - 1, next_.timely);
    if (input != last_input_) judge(tick_, next_.missed);
    last_input_ = input;
    last_tick_ = tick;
  } else if (ahead > 0 && ahead <= std::int64_t{capacity} && !present_[tick % capacity]) {
    present_[tick % capacity] = true;
    buttons_[tick % capacity] = sim::low_buttons(input);
    if (!whole_.empty()) whole_[tick % capacity] = input;
  }
}

void InputBuffer::judge(sim::Tick last, std::uint32_t& count) {
  const std::int64_t ticks = distance(judged_tick_, last);
  if (ticks <= 0) return;
  if (started_) count += ticks;
  judged_tick_ = last;
}

sim::PlayerInput InputBuffer::at(std::size_t place) const {
  sim::PlayerInput input = whole_.empty() ? sim::PlayerInput{} : whole_[place];
  input.buttons |= buttons_[place];
  return input;
}

InputState InputBuffer::state() const {
  InputState state{{{last_tick_, last_input_}}, missed_, started_};
  for (sim::Tick tick = tick_ + 1; tick <= tick_ + capacity; ++tick) {
    if (present_[tick % capacity]) state.inputs[tick] = at(tick % capacity);
  }
  return state;
}

void InputBuffer::go_on_from(const InputState& state) {
  if (!state.inputs.empty()) last_tick_ = std::min(state.inputs.begin()->first, tick_) - 1;
  for (const auto& [tick, input] : state.inputs) {
    if (input != sim::PlayerInput{sim::low_buttons(input)}) whole_.resize(capacity);
    put(tick, input);
  }
  missed_ = state.missed;
  started_ = state.has_started;
}

InputBuffer::Taken InputBuffer::take() {
  const std::size_t place = ++tick_ % capacity;
  if (present_[place]) {
    present_[place] = false;
    last_tick_ = tick_;
    last_input_ = at(place);
    judge(tick_, next_.timely);
    started_ = true;
  }
  const bool stands = tick_ - last_tick_ <= lifetime_;
  if (!stands) judge(tick_, next_.missed);
  missed_ += next_.missed;
  next_.input = stands ? last_input_ : sim::PlayerInput{.aim = last_input_.aim};
  return std::exchange(next_, {});
}

protocol::ComingButtons InputBuffer::coming(sim::Buttons held) const {
  protocol::ComingButtons coming;
  for (std::size_t ahead = 0; ahead < coming.size(); ++ahead) {
    const std::size_t place = (tick_ + 1 + ahead) % capacity;
    if (present_[place]) held = buttons_[place];
    coming[ahead] = held;
  }
  return coming;
}

std::optional<protocol::InputReceipt> InputBuffer::receipt(protocol::Time deadline) const {
  if (!newest_tick_) return std::nullopt;
  using Range = std::numeric_limits<std::int16_t>;
  const auto ahead =
      std::clamp<std::int64_t>(distance(tick_, *newest_tick_), Range::min(), Range::max());
  return protocol::InputReceipt{static_cast<std::int16_t>(ahead),
                                protocol::to_hold_ms(deadline - newest_arrival_),
                                static_cast<std::uint8_t>(missed_)};
}

}  // namespace seamless::server
