#include "seams/step_cost.hpp"

#include <functional>

#include "seams/cpu_clock.hpp"
#include "seams/wandering_room.hpp"
#include "sim/world/world.hpp"

namespace seamless::loadtest {
namespace {

constexpr std::size_t slices = 20;

/// Times the next slice at each call.
using SliceTimer = std::function<double()>;

template <typename Open>
SliceTimer prepare(Open open, std::size_t room_count, std::size_t slice_ticks) {
  using Room = WanderingRoom<decltype(open())>;
  const auto rooms = std::make_shared<std::vector<Room>>();
  std::vector<std::vector<sim::Buttons>> buttons;
  for (std::size_t seed = 0; seed < room_count; ++seed) {
    buttons.push_back(Room(open(), seed).record(slices * slice_ticks));
    rooms->emplace_back(open(), seed);
  }
  return [rooms, buttons, slice_ticks, tick = std::size_t{0}]() mutable {
    return cpu_time_us([&] {
             for (const std::size_t end = tick + slice_ticks; tick < end; ++tick) {
               for (std::size_t room = 0; room < rooms->size(); ++room) {
                 (*rooms)[room].replay(buttons[room], tick);
               }
             }
           }) /
           (slice_ticks * rooms->size());
  };
}

}  // namespace

std::vector<double> step_costs_us(const std::vector<StepWorkload>& workloads, std::size_t steps) {
  std::vector<SliceTimer> timers;
  for (const StepWorkload& work : workloads) {
    const std::size_t slice_ticks = std::max<std::size_t>(steps / (slices * work.rooms), 1);
    const auto open_seamless = [&] { return sim::World(work.level, work.settings); };
    const auto open_plain = [&] {
      return PlainWorld(work.level->level, work.settings, work.method);
    };
    timers.push_back(work.method == Method::seamless
                         ? prepare(open_seamless, work.rooms, slice_ticks)
                         : prepare(open_plain, work.rooms, slice_ticks));
  }
  std::vector<double> costs(workloads.size());
  for (std::size_t slice = 0; slice < slices; ++slice) {
    for (std::size_t index = 0; index < timers.size(); ++index)
      costs[index] += timers[index]() / slices;
  }
  return costs;
}

}  // namespace seamless::loadtest
