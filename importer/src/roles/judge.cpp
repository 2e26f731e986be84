#include "roles/judge.hpp"

#include <algorithm>
#include <unordered_map>

#include "sim/level/validate.hpp"

namespace seamless::importer {
namespace {

/// Whether bodies bump into it.
bool blocks(Role role) {
  return is_terrain(role) || is_passing_terrain(role) || role == Role::moving_platform ||
         is_free_body(role);
}

/// Whether it says what kind of collider something is, and so goes with `collides = true`.
bool refines_solid(const Clue& clue) {
  if (!clue || clue->role == Role::solid || clue->nuance == Nuance::scenery) return false;
  return blocks(clue->role) || clue->role == Role::hazard || clue->role == Role::ladder;
}

bool is_marker(Role role) { return role == Role::spawn || (is_zone(role) && role > Role::hazard); }

/// On a goal, checkpoint or teleport, `collides = true` asks to hear of a touch. A door may be
/// shut.
bool goes_with_collides(const Clue& clue) {
  return refines_solid(clue) || (clue && is_zone(clue->role) && clue->nuance != Nuance::door);
}

bool is_doubted(const Clue& named, Doubt doubt) {
  if (doubt == Doubt::none || !says(named, Role::decoration) || !named->is_by_name) return false;
  return doubt == Doubt::backdrop ? named->nuance != Nuance::unplayed
                                  : named->nuance == Nuance::foreground;
}

Clue strongest(const Clues& clues) {
  if (clues.overridden) return clues.overridden;
  if (clues.stated) return clues.stated;
  if (clues.flagged) return clues.flagged;
  if (says(clues.collides, Role::solid) && goes_with_collides(clues.named)) return clues.named;
  if (says(clues.collides, Role::decoration) && clues.named && !blocks(clues.named->role)) {
    return clues.named;
  }
  return clues.collides ? clues.collides : clues.named;
}

class Judge {
 public:
  Judge(const Layer& layer, const Overrides& overrides, Doubt doubt)
      : layer_(layer), overrides_(overrides), layer_clues_(read_clues(layer, overrides)) {
    if (is_doubted(layer_clues_.named, doubt)) layer_clues_.named.reset();
    if (layer.kind == Layer::Kind::auto_tiles && !layer_clues_.overridden) {
      layer_clues_ = {.named = Verdict{Role::decoration, "being an auto-layer, which is art"}};
    }
    verdict_ = strongest(layer_clues_);
  }

  LayerRoles judge() {
    for (const Thing& thing : layer_.things) {
      const Clues clues = gather(thing);
      if (thing.tile && says(clues.collides, Role::solid)) marks_solid_tiles_ = true;
      if (says(strongest(clues), Role::spawn)) marks_spawns_ = true;
    }
    LayerRoles roles{verdict_, {}};
    roles.things.reserve(layer_.things.size());
    for (const Thing& thing : layer_.things) {
      const Clues clues = gather(thing);
      ThingRole& role = roles.things.emplace_back(ThingRole{decide(thing, clues)});
      if (says(clues.stated, Role::gate)) {
        Clues others = clues;
        others.stated.reset();
        role.if_no_gate = decide(thing, others);
      }
      if (!clues.overridden && !layer_clues_.overridden && !is_backdrop()) {
        judge_shapes(thing, role);
      }
    }
    find_one_ways(roles.things);
    return roles;
  }

 private:
  bool is_backdrop() const { return says(verdict_, Role::decoration); }

  const Clues& shared_clues(const SharedLabel& label) {
    const auto [entry, is_new] = shared_clues_.try_emplace(label.get());
    const Owner& owner = layer_.kind == Layer::Kind::int_grid ? owner::value : owner::tile;
    if (is_new) entry->second = read_clues(*label, owner, overrides_);
    return entry->second;
  }

  Clues gather(const Thing& thing) {
    Clues clues = read_clues(thing.label, owner::object, overrides_);
    if (thing.tile) {
      Clues tile = shared_clues(thing.tile);
      // A tile's marks hold in every layer, even where it is painted only as a backdrop.
      if (is_backdrop()) {
        tile.flagged.reset();
        tile.collides.reset();
        if (tile.named && tile.named->nuance == Nuance::door) tile.named.reset();
        if (tile.stated && blocks(tile.stated->role)) tile.stated.reset();
      }
      clues.inherit(tile);
    }
    if (clues.named && is_backdrop() && verdict_->nuance == Nuance::none) {
      clues.named->pickup_word = {};
    }
    if (clues.named && is_backdrop() && blocks(clues.named->role)) clues.named.reset();
    if (clues.named && clues.named->nuance == Nuance::scenery && expects_solids()) {
      clues.named.reset();
    }
    for (const OverrideRule& rule : overrides_.rules) {
      if (rule.matches(layer_, thing)) clues.overridden = overridden_by(rule);
    }
    return clues;
  }

  bool expects_solids() const {
    return verdict_ ? is_terrain(verdict_->role) : layer_.kind == Layer::Kind::int_grid;
  }

  Clue decide(const Thing& thing, const Clues& clues) const {
    if (thing.is_note)
      return Verdict{Role::decoration, "being text or a line that guides something"};
    if (clues.overridden) return clues.overridden;
    const bool is_point = thing.frame.kind == Outline::Kind::point;
    const auto fits = [is_point](const Clue& clue) {
      return !is_point || !clue || !blocks(clue->role) || is_free_body(clue->role);
    };
    if (layer_clues_.overridden && fits(layer_clues_.overridden)) return layer_clues_.overridden;

    Clue verdict = from_marks(clues, is_point);
    if (!verdict) verdict = from_names(thing, clues);
    if (!verdict) verdict = from_content(thing);
    if (!fits(verdict))
      return Verdict{Role::decoration, "being a point, with no shape", Nuance::unplayed};
    const bool is_vetoed =
        verdict && blocks(verdict->role) && says(clues.collides, Role::decoration);
    return is_vetoed ? clues.collides : verdict;
  }

  /// Explicit roles and common properties.
  Clue from_marks(const Clues& clues, bool is_point) const {
    if (clues.stated && (clues.stated->role != Role::solid || !clues.flagged)) return clues.stated;
    const bool moves =
        says(clues.named, Role::moving_platform) || says(verdict_, Role::moving_platform);
    // On a moving platform, `one_way` is only a detail.
    if (clues.flagged && !(moves && clues.flagged->role == Role::one_way)) return clues.flagged;
    if (is_point && clues.named) return std::nullopt;

    Clue verdict = layer_clues_.stated ? layer_clues_.stated : layer_clues_.flagged;
    if (moves && says(verdict, Role::one_way) && !layer_clues_.stated) return std::nullopt;
    if (is_backdrop() && says(clues.collides, Role::solid)) verdict.reset();
    if (!verdict && says(clues.collides, Role::solid) && !says(clues.named, Role::spawn)) {
      verdict = goes_with_collides(clues.named) ? clues.named
                : goes_with_collides(verdict_)  ? verdict_
                                                : clues.collides;
    }
    if (says(verdict, Role::solid) && clues.named && clues.named->nuance == Nuance::platform) {
      verdict->nuance = Nuance::platform;
    }
    return verdict;
  }

  Clue from_names(const Thing& thing, const Clues& clues) const {
    const bool layer_says_more = says(clues.named, Role::solid) && refines_solid(verdict_);
    if (clues.named && !layer_says_more) return clues.named;
    if (!verdict_) return std::nullopt;

    if (verdict_->role == Role::solid && thing.tile && marks_solid_tiles_ &&
        !layer_clues_.collides && verdict_->nuance != Nuance::collision) {
      return says(clues.collides, Role::decoration) ? clues.collides : left_unmarked();
    }
    // Designers keep all kinds of things in a layer that they once named "Player" or "Spawns".
    const bool is_other =
        !thing.label.type.empty() || (verdict_->role == Role::spawn && marks_spawns_);
    if (is_marker(verdict_->role) && is_other) return std::nullopt;
    Verdict verdict = *verdict_;
    if (verdict.nuance == Nuance::platform) verdict.nuance = Nuance::none;
    if (is_other) verdict.pickup_word = {};
    return verdict;
  }

  Clue from_content(const Thing& thing) const {
    if (layer_.kind == Layer::Kind::int_grid) return Verdict{Role::solid, "being an IntGrid value"};
    if (thing.shapes.empty()) return std::nullopt;
    if (marks_solid_tiles_) return left_unmarked();
    // The shape of an object with a class is likelier a creature's hit box.
    if (!layer_.is_grid() && !(thing.label.type.empty() && thing.tile->type.empty())) {
      return std::nullopt;
    }
    return Verdict{Role::solid, "the tile's collision shapes"};
  }

  static Verdict left_unmarked() {
    return {Role::decoration, "lacking the property that marks the layer's other tiles solid"};
  }

  void judge_shapes(const Thing& thing, ThingRole& role) {
    role.shape_roles.resize(thing.shapes.size());
    for (std::size_t index = 0; index < thing.shapes.size(); ++index) {
      const Clue own = strongest(shared_clues(thing.shapes[index].label));
      if (!own || own->nuance == Nuance::scenery) continue;
      // A shape named "collision" adds nothing to what its tile is.
      const bool counts = is_terrain(role.role())
                              ? own->role != Role::solid || own->is_stated
                              : own->is_stated && !says(role.verdict, Role::decoration);
      if (counts &&
          (is_terrain(own->role) || is_zone(own->role) || own->role == Role::decoration)) {
        role.shape_roles[index] = own->role;
      }
    }
  }

  static void find_one_ways(std::vector<ThingRole>& things) {
    const auto is_solid = [](const ThingRole& thing, bool as_platform) {
      return says(thing.verdict, Role::solid) &&
             (thing.verdict->nuance == Nuance::platform) == as_platform;
    };
    if (std::none_of(things.begin(), things.end(),
                     [&](const ThingRole& thing) { return is_solid(thing, false); })) {
      return;
    }
    for (ThingRole& thing : things) {
      if (is_solid(thing, true))
        thing.verdict = {Role::one_way, "being a platform among other solids"};
    }
  }

  const Layer& layer_;
  const Overrides& overrides_;
  Clues layer_clues_;
  Clue verdict_;
  bool marks_solid_tiles_ = false;
  bool marks_spawns_ = false;
  std::unordered_map<const Label*, Clues> shared_clues_;
};

}  // namespace

std::size_t count_bare_shapes(const Layer& layer, const LayerRoles& roles) {
  std::size_t count = 0;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    const Thing& thing = layer.things[index];
    if (!roles.things[index].verdict && !thing.tile && thing.label.name.empty() &&
        thing.label.type.empty() && thing.frame.kind == Outline::Kind::area) {
      ++count;
    }
  }
  return count;
}

LayerRoles judge_layer(const Layer& layer, const Overrides& overrides, Doubt doubt) {
  return Judge(layer, overrides, doubt).judge();
}

}  // namespace seamless::importer
