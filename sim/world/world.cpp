#include "sim/world/world.hpp"

#include <bit>
#include <new>
#include <stdexcept>
#include <string>

#include <sys/mman.h>

#include "sim/level/validate.hpp"
#include "sim/world/crates.hpp"
#include "sim/world/fixtures.hpp"
#include "sim/world/lifecycle.hpp"
#include "sim/world/memory.hpp"
#include "sim/world/placement.hpp"
#include "sim/world/step.hpp"

namespace seamless::sim {
namespace {

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

bool within(Vec2 vector, float limit) {
  return std::abs(vector.x) <= limit && std::abs(vector.y) <= limit;
}

void check_position(Vec2 position) {
  require(within(position, 2 * level_limit::coordinate_m),
          "a position must be a number within 32 km of the origin");
}

void check_velocity(Vec2 velocity) {
  require(within(velocity, 1e6F), "a velocity must be a number of at most 1,000,000 m/s");
}

void check(const Body& body) {
  check_position(body.position);
  check_velocity(body.velocity);
  require(body.id < max_bodies, "a body's id must be below 1024");
  require(std::abs(body.angle) <= 1000, "an angle must be a number of at most 1000 radians");
  // The leeway is for a snapshot's rounding.
  require(within(body.size, level_limit::largest_crate_m) &&
              std::min(body.size.x, body.size.y) >= 0.9F * level_limit::smallest_crate_m,
          "a body's sides must be between 0.05 and 100 m");
}

const Settings& checked(const Settings& settings) {
  try {
    validate(settings);
  } catch (const SettingError& error) {
    throw std::invalid_argument(error.what());
  }
  return settings;
}

void place_crate(Scene& scene, BodyId id, const Crate& crate) {
  BodyState state{{.id = id, .position = crate.position, .angle = crate.angle, .size = crate.size}};
  state.tag = crate.tag;
  check(state);
  const bool rests = rests_on_terrain(scene, state) || scene.is_lost(state);
  set_flag(state, body_flag::grounded, rests);
  const BodyState& placed = insert_crate(scene, state);
  if (!rests && depth_in_scenery(scene, placed) > graze_m) {
    find_room_for_crate(scene, scene.crate_index(placed));
  }
}

void teleport_crate(Scene& scene, BodyState& crate, Vec2 position) {
  const Box vacated = bounds_of(crate);
  const Vec2 move = position - crate.position;
  if (length(move) <= short_move_m && !crate.has(body_flag::passing_through)) {
    move_swept(scene, crate, move);
  } else {
    crate.position = position;
    ++crate.warps;
  }
  find_room_for_crate(scene, scene.crate_index(crate));
  wake_crates_near(scene, vacated);
}

/// Follows a change to a body's flags or size.
void refit(Scene& scene, BodyState& body) {
  if (body.is_player()) {
    rebuild_body(scene, body);
    find_room_for_player(scene, body);
    make_precise(body);
  } else {
    find_room_for_crate(scene, scene.crate_index(body));
  }
}

}  // namespace

struct World::State : Scene {
  using Scene::Scene;

  // Most of it is Box2D's 100 KiB of scratch space, which few rooms touch. On pages of its own that
  // stays untouched, whereas a heap that rooms come and go in ends up with all of it resident.
  static void* operator new(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    return pages;
  }
  static void operator delete(void* pages) { munmap(pages, sizeof(State)); }
};

World::World(SharedLevel level, const Settings& settings, Tick tick) {
  require(level != nullptr, "a world needs a level");
  state_ = std::make_unique<State>(std::move(level), checked(settings), tick);
  BodyId id = max_players;
  for (const Crate& crate : state_->level().crates) place_crate(*state_, id++, crate);
}

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::add_player(PlayerId id, std::optional<Vec2> position) {
  if (position) check_position(*position);
  require(id < max_players, "a player's id must be below 64");
  remove(id);
  const PlayerSettings& player = state_->settings.player;
  BodyState& added = insert_player(*state_, {{.id = id, .size = {player.width, player.height}}});
  if (position) {
    warp(*state_, added, *position);
  } else {
    put_on_spawn(*state_, added);
  }
  make_precise(added);
}

std::optional<BodyId> World::add_crate(const Crate& crate) {
  BodyId id = max_players;
  for (const Body& body : bodies().subspan(state_->players.size())) id += body.id == id ? 1 : 0;
  if (id == max_bodies) return std::nullopt;
  place_crate(*state_, id, crate);
  return id;
}

void World::remove(BodyId id) {
  BodyState* body = state_->find(id);
  if (body == nullptr) return;
  if (body->is_player()) {
    erase_player(*state_, *body);
  } else {
    erase_crate(*state_, state_->crate_index(*body));
  }
}

void World::set_buttons(PlayerId id, Buttons buttons) {
  const BodyState* player = state_->find(id);
  if (player != nullptr && player->is_player()) state_->actor_of(*player).buttons = buttons;
}

void World::step() { sim::step(*state_); }

void World::teleport(BodyId id, Vec2 position) {
  check_position(position);
  BodyState* body = state_->find(id);
  if (body == nullptr) return;
  if (!body->is_player()) return teleport_crate(*state_, *body, position);
  const Vec2 move = position - body->position;
  if (length(move) > short_move_m) {
    warp(*state_, *body, position);
  } else if (body->has(body_flag::passing_through)) {
    body->position = position;
  } else {
    move_swept(*state_, *body, move);
  }
  make_precise(*body);
}

void World::push(BodyId id, Vec2 velocity_change) {
  check_velocity(velocity_change);
  BodyState* body = state_->find(id);
  if (body == nullptr || body->has(body_flag::frozen)) return;
  if (body->is_player()) {
    push_player(*body, velocity_change);
    make_precise(*body);
  } else {
    body->velocity = limited(body->velocity + velocity_change);
    set_flag(*body, body_flag::grounded, false);
    wake_crate(*state_, state_->crate_index(*body)).SetLinearVelocity(to_box2d(body->velocity));
  }
}

void World::set_frozen(BodyId id, bool frozen) {
  BodyState* body = state_->find(id);
  if (body == nullptr || body->has(body_flag::frozen) == frozen) return;
  set_flag(*body, body_flag::frozen, frozen);
  body->flags &= ~(body_flag::dashing | body_flag::wall_sliding);
  body->velocity = {};
  Memory memory = Memory::of(*body);
  memory.dash_ticks = 0;
  memory.set_base_velocity({});
  memory.store(*body);
  refit(*state_, *body);
}

void World::set_pass_through(BodyId id, bool pass_through) {
  BodyState* body = state_->find(id);
  if (body == nullptr) return;
  set_mark(*body, Memory::ghost, pass_through);
  const bool passing = pass_through || (body->has(body_flag::passing_through) &&
                                        depth_in_scenery(*state_, *body) > graze_m);
  if (passing == body->has(body_flag::passing_through)) return;
  set_flag(*body, body_flag::passing_through, passing);
  refit(*state_, *body);
}

void World::set_player_settings(PlayerId id, const PlayerSettings& settings) {
  checked({.player = settings});
  BodyState* player = state_->find(id);
  if (player == nullptr || !player->is_player()) return;
  apply_settings(state_->actor_of(*player), settings);
  const Vec2 size{settings.width, settings.height};
  if (size == player->size) return;
  player->position.y += (size.y - player->size.y) / 2;
  player->size = size;
  refit(*state_, *player);
}

void World::respawn(PlayerId id) {
  BodyState* player = state_->find(id);
  if (player == nullptr || !player->is_player()) return;
  sim::respawn(*state_, *player);
  make_precise(*player);
}

void World::restore(const BodyState& state) {
  check(state);
  BodyState restored = state;
  BodyState* body = state_->find(state.id);
  if (!state.is_player()) {
    restored.velocity = limited(state.velocity);
    if (body == nullptr) {
      insert_crate(*state_, restored);
    } else if (*body != restored) {
      *body = restored;
      reload_crate(*state_, state_->crate_index(*body));
    }
    return;
  }
  if (body == nullptr) body = &insert_player(*state_, restored);
  // A snapshot rounds the size too, and the settings know it exactly.
  const PlayerSettings& settings = state_->actor_of(*body).settings;
  const Vec2 size{settings.width, settings.height};
  if (within(state.size - size, 0.02F)) restored.size = size;
  restored.angle = 0;
  if (!within(state.velocity, max_speed_m_s + 1)) restored.velocity = limited(state.velocity);
  recover_precision(restored);
  const bool same_body = restored.size == body->size &&
                         restored.has(body_flag::frozen) == body->has(body_flag::frozen);
  *body = restored;
  if (!same_body) rebuild_body(*state_, *body);
}

void World::set_tick(Tick tick) { state_->tick = tick; }
Tick World::tick() const { return state_->tick; }
std::span<const BodyState> World::bodies() const { return state_->states; }
const BodyState* World::find(BodyId id) const { return state_->find(id); }
std::span<const Event> World::events() const { return state_->events; }
std::uint64_t World::ghost_contacts() const { return state_->stage.filter().ghost_count(); }
void World::add_to(Footprint& footprint) const { state_->add_to(footprint); }
const CompiledLevel& World::level() const { return *state_->compiled; }
const Settings& World::settings() const { return state_->settings; }

std::uint64_t World::hash() const {
  std::uint64_t hash = state_->tick;
  const auto mix = [&hash](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  };
  for (const BodyState& body : bodies()) {
    for (const Vec2 vector : {body.position, body.velocity, body.size, Vec2{body.angle, 0}}) {
      mix(std::bit_cast<std::uint64_t>(vector));
    }
    mix(std::bit_cast<std::uint64_t>(
        std::array<std::uint16_t, 4>{body.id, body.flags, body.warps, body.tag}));
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 3>>(body.motor)) {
      mix(word);
    }
  }
  return hash;
}

}  // namespace seamless::sim
