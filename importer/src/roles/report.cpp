#include "roles/report.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace seamless::importer {
namespace {

/// The cells or objects that have one role for one reason.
struct Tally {
  Role role;
  std::string why;
  std::size_t count = 0;
};

std::string reason_for(const Thing& thing, const ThingRole& role) {
  if (role.verdict) return role.verdict->why;
  if (thing.type().empty()) return "nothing in it naming a role";
  return fmt::format("the class \"{}\", which names no role", thing.type());
}

std::vector<Tally> tally(const Layer& layer, const LayerRoles& roles) {
  std::map<std::pair<Role, std::string>, std::size_t> counts;
  for (std::size_t index = 0; index < layer.things.size(); ++index) {
    const Thing& thing = layer.things[index];
    const ThingRole& role = roles.things[index];
    if (thing.uses > 0) counts[{role.role(), reason_for(thing, role)}] += thing.uses;
  }
  std::vector<Tally> tallies;
  tallies.reserve(counts.size());
  for (const auto& [key, count] : counts) tallies.push_back({key.first, key.second, count});
  return tallies;
}

/// What the layer says if anything in it agrees, and else what most of it is.
Role main_role(const std::vector<Tally>& tallies, const Clue& verdict) {
  std::map<Role, std::size_t> counts;
  for (const Tally& entry : tallies) counts[entry.role] += entry.count;
  const auto weight = [&](const auto& entry) {
    return std::tuple(entry.first != Role::decoration, says(verdict, entry.first), entry.second);
  };
  return std::max_element(counts.begin(), counts.end(),
                          [&](const auto& a, const auto& b) { return weight(a) < weight(b); })
      ->first;
}

std::string list_reasons(const std::vector<Tally>& tallies) {
  constexpr std::size_t most_per_role = 8;
  if (tallies.size() == 1) return tallies.front().why;
  std::string text;
  const auto add = [&text](std::size_t count, Role role, std::string_view why) {
    text += fmt::format("{}{} {} from {}", text.empty() ? "" : "; ", count, name(role), why);
  };
  for (auto entry = tallies.begin(); entry != tallies.end();) {
    const Role role = entry->role;
    std::size_t unlisted = 0;
    for (std::size_t reasons = 0; entry != tallies.end() && entry->role == role; ++entry) {
      if (reasons++ < most_per_role) {
        add(entry->count, role, entry->why);
      } else {
        unlisted += entry->count;
      }
    }
    if (unlisted > 0) add(unlisted, role, "other reasons");
  }
  return text;
}

}  // namespace

LayerReport report_layer(const Layer& layer, const LayerRoles& roles) {
  const std::string& name = layer.label.name;
  if (layer.kind == Layer::Kind::image) return {name, 0, Role::decoration, "being an image"};
  std::vector<Tally> tallies = tally(layer, roles);
  if (tallies.empty()) {
    const Verdict verdict = roles.verdict.value_or(Verdict{Role::decoration, "being empty"});
    return {name, 0, verdict.role, verdict.why};
  }
  const Role main = main_role(tallies, roles.verdict);
  std::stable_sort(tallies.begin(), tallies.end(), [main](const Tally& a, const Tally& b) {
    return std::tuple(a.role != main, a.role, b.count) <
           std::tuple(b.role != main, b.role, a.count);
  });
  return {name, layer.cell_count(), main, list_reasons(tallies)};
}

}  // namespace seamless::importer
