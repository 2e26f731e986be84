#include "roles/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include <fmt/format.h>

#include "sim/core/spelling.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

struct Sense {
  Role role;
  Nuance nuance;
  std::string_view words;
};

/// An earlier sense outweighs a later one: "enemy spawn" is no spawn, and "ice floor" is ice.
constexpr std::array senses = {
    Sense{Role::decoration, Nuance::none,
          "nocollision nocollide noncollidable noncolliding noncollision nonsolid notsolid "
          "passable fake camera shadow target destination"},
    Sense{Role::hazard, Nuance::none,
          "hazard spike lava death deadly lethal kill killer killzone danger dangerous damage "
          "hurt harmful trap acid poison saw thorn donttouch"},
    Sense{Role::moving_platform, Nuance::none,
          "movingplatform movingblock movableplatform elevator lift mover"},
    Sense{Role::crate, Nuance::none, "crate dynamic pushable movable"},
    Sense{Role::decoration, Nuance::unplayed,
          "enemy enemies mob monster npc boss coin gem pickup collectible collectable powerup "
          "treasure chest fruit"},
    Sense{Role::one_way, Nuance::none,
          "oneway jumpthrough jumpthru dropthrough passthrough semisolid"},
    Sense{Role::ladder, Nuance::none, "ladder climb climbable"},
    Sense{Role::bounce, Nuance::none,
          "bounce bouncy bouncer spring springboard trampoline jumppad"},
    Sense{Role::conveyor, Nuance::none, "conveyor conveyer treadmill"},
    Sense{Role::solid, Nuance::collision,
          "collision collider collide collidable colliding colision solid"},
    Sense{Role::decoration, Nuance::none,
          "decoration decorative decor deco background backdrop bg back behind parallax overlay "
          "detail scenery"},
    Sense{Role::ice, Nuance::none, "ice icy slippery"},
    Sense{Role::decoration, Nuance::none, "path patrol waypoint"},
    Sense{Role::solid, Nuance::platform, "platform"},
    Sense{Role::solid, Nuance::none,
          "wall ground terrain floor ceiling block blocking blocker obstacle barrier slope ramp "
          "brick pipe bridge"},
    Sense{Role::checkpoint, Nuance::none, "checkpoint savepoint respawn"},
    Sense{Role::goal, Nuance::none, "goal exit finish victory win celebration levelend endlevel"},
    Sense{Role::teleport, Nuance::none, "teleport teleporter portal warp"},
    Sense{Role::decoration, Nuance::unplayed, "item key"},
    Sense{Role::spawn, Nuance::none, "spawn player hero start starting entrance"},
    Sense{Role::goal, Nuance::door, "door flag end"},
    Sense{Role::decoration, Nuance::none, "water air empty"},
    Sense{Role::decoration, Nuance::foreground, "foreground fg front"},
    Sense{Role::crate, Nuance::scenery, "box boxes"},
    Sense{Role::decoration, Nuance::scenery,
          "sky cloud tree bush bushes plant flower foliage prop sign light lighting shading"},
};

/// Say nothing, but let a name that is run together be taken apart: "MAINPLAYER", "spawnpoints".
constexpr std::string_view fillers =
    "area entity is layer level line location main map marker object pad point pos position "
    "shape tile zone";
constexpr std::size_t no_sense = senses.size();
constexpr std::size_t longest_word = 16;

/// A word, and its position in `senses`.
using KnownWord = std::pair<const std::string_view, std::size_t>;

const KnownWord* look_up(std::string_view word) {
  static const auto dictionary = [] {
    std::unordered_map<std::string_view, std::size_t> entries;
    for (std::size_t sense = 0; sense <= no_sense; ++sense) {
      std::string_view words = sense < no_sense ? senses[sense].words : fillers;
      while (!words.empty()) {
        const std::string_view next = words.substr(0, words.find(' '));
        entries.emplace(next, sense);
        words = trimmed(words.substr(next.size()));
      }
    }
    return entries;
  }();
  auto found = dictionary.find(word);
  if (found == dictionary.end() && word.ends_with('s')) {
    found = dictionary.find(word.substr(0, word.size() - 1));
  }
  return found != dictionary.end() ? &*found : nullptr;
}

const KnownWord* weightier(const KnownWord* a, const KnownWord* b) {
  return b != nullptr && (a == nullptr || b->second < a->second) ? b : a;
}

/// The weightiest word of a text that consists wholly of known words, taking long ones first.
/// So "spawnpoint" is a spawn, but "playground" is no ground.
const KnownWord* weightiest_part(std::string_view text) {
  std::vector<const KnownWord*> from(text.size());
  for (std::size_t start = text.size(); start-- > 0;) {
    for (std::size_t size = std::min(longest_word, text.size() - start); size > 1; --size) {
      const bool is_last = start + size == text.size();
      if (!is_last && from[start + size] == nullptr) continue;
      const KnownWord* word = look_up(text.substr(start, size));
      if (word == nullptr) continue;
      from[start] = is_last ? word : weightier(word, from[start + size]);
      break;
    }
  }
  return from.front();
}

/// Splits at anything but letters, and also before a capital in camelCase if asked to.
std::vector<std::string> split_words(std::string_view name, bool at_capitals) {
  std::vector<std::string> words(1);
  for (std::size_t at = 0; at < name.size(); ++at) {
    const char letter = name[at];
    if (letter == '\'') continue;
    const bool is_letter =
        is_lower(letter) || is_upper(letter) || static_cast<unsigned char>(letter) >= 0x80;
    const bool starts_word =
        at_capitals && at > 0 && is_upper(letter) &&
        (is_lower(name[at - 1]) || (at + 1 < name.size() && is_lower(name[at + 1])));
    if ((!is_letter || starts_word) && !words.back().empty()) words.emplace_back();
    if (is_letter) words.back() += lower_case({&letter, 1});
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_negation(std::string_view word) { return word == "no" || word == "not" || word == "non"; }

std::optional<Meaning> meaning_of(const KnownWord* entry) {
  if (entry == nullptr || entry->second == no_sense) return std::nullopt;
  const Sense& sense = senses[entry->second];
  return Meaning{sense.role, sense.nuance, std::string(entry->first)};
}

std::vector<std::string> role_names() {
  std::vector<std::string> names;
  for (const Role role : all_roles()) names.emplace_back(name(role));
  return names;
}

}  // namespace

std::optional<Meaning> meaning_of_name(std::string_view name) {
  for (const bool at_capitals : {true, false}) {
    const std::vector<std::string> words = split_words(name, at_capitals);
    const KnownWord* best = nullptr;
    for (std::size_t index = 0; index < words.size(); ++index) {
      const KnownWord* pair =
          index + 1 < words.size() ? look_up(words[index] + words[index + 1]) : nullptr;
      // "No damage" is no hazard.
      if (pair == nullptr && is_negation(words[index])) {
        ++index;
        continue;
      }
      best = weightier(best, pair != nullptr ? pair : weightiest_part(words[index]));
      // "Fore ground" is one word, and no ground.
      if (pair != nullptr) ++index;
    }
    if (std::optional<Meaning> meaning = meaning_of(best)) return meaning;
  }
  return std::nullopt;
}

std::optional<Meaning> meaning_of_flag(std::string_view key) {
  return meaning_of(look_up(key.starts_with("is") ? key.substr(2) : key));
}

std::string_view pickup_in_name(std::string_view name) {
  constexpr auto pickups = std::to_array<std::string_view>(
      {"coin", "gem", "key", "pickup", "collectible", "collectable"});
  // These take or count a pickup, and have no sense of their own.
  constexpr auto others = std::to_array<std::string_view>(
      {"counter", "gate", "hole", "hud", "icon", "lock", "slot", "spawner", "switch"});
  const auto* best = pickups.end();
  for (const std::string& word : split_words(name, true)) {
    if (std::ranges::find(others, word) != others.end()) return {};
    const KnownWord* known = weightiest_part(word);
    if (known == nullptr || known->second == no_sense || known->first == "item") continue;
    const auto* found = std::ranges::find(pickups, known->first);
    if (found == pickups.end()) return {};
    best = std::min(best, found);
  }
  return best != pickups.end() ? *best : std::string_view();
}

std::vector<Role> all_roles() {
  std::vector<Role> roles;
  for (auto role = Role::solid; role_named(name(role));
       role = static_cast<Role>(static_cast<int>(role) + 1)) {
    roles.push_back(role);
  }
  return roles;
}

std::vector<std::string_view> properties_of(Role role) {
  switch (role) {
    case Role::bounce:
    case Role::conveyor:
      return {"speed"};
    case Role::hazard:
      return {"dx", "dy", "period", "path", "speed", "spin", "off", "scripted"};
    case Role::checkpoint:
      return {"order"};
    case Role::teleport:
    case Role::tether:
      return {"target"};
    case Role::moving_platform:
      return {"dx", "dy", "period", "path", "speed", "spin", "one_way"};
    case Role::pickup:
      return {"kind", "respawn", "each"};
    case Role::switch_zone:
      return {"target", "hold", "time", "needs", "scripted"};
    case Role::gate:
      return {"open", "scripted", "surface", "speed"};
    case Role::crumble:
      return {"delay", "respawn", "surface", "speed"};
    case Role::breakable:
      return {"respawn", "surface", "speed"};
    case Role::wind:
      return {"ax", "ay", "off"};
    case Role::ball:
    case Role::free_body:
      return {"density", "friction", "bounciness"};
    case Role::hinge:
      return {"min_angle", "max_angle", "spin"};
    default:
      return {};
  }
}

std::optional<Role> exact_role(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::string key = squashed(text);
  if (key == "oneway") return Role::one_way;
  if (key == "movingplatform") return Role::moving_platform;
  if (key == "freebody") return Role::free_body;
  return role_named(key);
}

std::string not_a_role(std::string_view text) {
  const std::vector<std::string> names = role_names();
  const std::string word = lower_case(text);
  std::string likely(nearest_word(word, names));
  // The nearest name may be far off, and "ice" is bad advice for "npc".
  const bool is_slip =
      word.starts_with(likely.front()) && std::abs(std::ssize(word) - std::ssize(likely)) <= 2;
  if (const std::optional<Meaning> meaning = meaning_of_name(text)) {
    likely = name(pickup_in_name(text).empty() ? meaning->role : Role::pickup);
  } else if (!is_slip) {
    return fmt::format(R"("{}" is not a role; the roles are {})", text, fmt::join(names, ", "));
  }
  return fmt::format(R"("{}" is not a role; did you mean "{}"?)", text, likely);
}

}  // namespace seamless::importer
