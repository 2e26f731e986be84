#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <box2d/b2_world_callbacks.h>

#include <seamless/sim/level.hpp>

namespace seamless::sim {

/// Decides, for every contact of every dynamic body, whether Box2D acts on it in this step.
/// Box2D also asks about trial poses, so no decision leaves a trace but the count.
class ContactFilter final : public b2ContactListener {
 public:
  ContactFilter(const std::vector<Piece>& terrain, bool filter_ghosts)
      : terrain_(terrain), filter_ghosts_(filter_ghosts) {}

  void PreSolve(b2Contact* contact, const b2Manifold* previous) override;

  /// Two players collide only if each has the other's bit among its partners.
  void set_partners(PlayerId player, std::uint64_t partners) { partners_[player] = partners; }
  std::uint64_t ghost_count() const { return ghost_count_; }

 private:
  bool are_partners(std::uintptr_t a, std::uintptr_t b) const {
    return ((partners_[a] >> b) & (partners_[b] >> a) & 1U) != 0;
  }

  const std::vector<Piece>& terrain_;
  bool filter_ghosts_;
  std::uint64_t ghost_count_ = 0;
  std::array<std::uint64_t, max_players> partners_{};
};

}  // namespace seamless::sim
