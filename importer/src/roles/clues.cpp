#include "roles/clues.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>

#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

bool is_any(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// Decoration whatever else the level holds.
bool is_plain_decoration(const Clue& clue) {
  return says(clue, Role::decoration) &&
         (clue->nuance == Nuance::none || clue->nuance == Nuance::unplayed);
}

class ClueReader {
 public:
  explicit ClueReader(const Owner& owner) : owner_(owner) {}

  Clues read(const Label& label) {
    if (const std::optional<Role> role = exact_role(label.type)) {
      clues_.stated = {
          *role, fmt::format("{} {} \"{}\"", owner_.possessive, owner_.type, label.type), {}, true};
    }
    read_name(owner_.type, label.type);
    read_name(owner_.name, label.name);
    const std::vector<const Property*> properties = label.in_play();
    read_worded_tags(properties);
    std::set<std::string_view> seen;
    for (const Property* property : properties) {
      if (seen.insert(property->key).second && !property->value.empty()) read_property(*property);
    }
    // A hero with a dynamic body is no crate, and a floating coin is no platform.
    const bool is_actor = says(clues_.named, Role::spawn) || is_plain_decoration(clues_.named);
    if (is_actor && !says(clues_.flagged, Role::hazard)) clues_.flagged.reset();
    return std::move(clues_);
  }

 private:
  void read_name(std::string_view kind, std::string_view text) {
    if (clues_.named || text.empty()) return;
    const std::optional<Meaning> meaning = meaning_of_name(text);
    if (!meaning) return;
    std::string why = fmt::format("{} {} \"{}\"", owner_.possessive, kind, text);
    if (!squashed(text).starts_with(meaning->word)) why += fmt::format(" ({})", meaning->word);
    clues_.named = {meaning->role, std::move(why), meaning->nuance, false, true};
    if (meaning->nuance == Nuance::unplayed) clues_.named->pickup_word = pickup_in_name(text);
  }

  /// A tag such as "SpikeUp" counts as a name, and so gives way to the thing's own: a hero that is
  /// tagged "TakesDamage" is no hazard.
  void read_worded_tags(const std::vector<const Property*>& properties) {
    std::string words;
    const auto add = [&words](std::string_view tag) {
      if (!tag.empty()) words.append(words.empty() ? "" : ", ").append(tag);
    };
    for (const Property* property : properties) {
      if (is_any(property->key, {"tag", "tags", "flags"})) {
        add(property->value);
        for (const Property& item : property->members) add(item.value);
      } else if (property->type == Property::Type::tag) {
        const std::optional<Meaning> flag = meaning_of_flag(property->key);
        if (!flag || flag->role == Role::decoration) add(property->name);
      }
    }
    if (clues_.named) return;
    read_name("tag", printable_name(words));
    if (clues_.named && clues_.named->nuance == Nuance::collision) clues_.collides = clues_.named;
  }

  void read_property(const Property& property) {
    const auto note = [&](Clue& clue, Role role, Nuance nuance = Nuance::none) {
      clue = {role,
              property.type == Property::Type::tag
                  ? fmt::format("{} tag \"{}\"", owner_.possessive, property.name)
                  : fmt::format("{} property {} = {}", owner_.possessive, property.path(),
                                property.shown()),
              nuance};
    };
    const std::string& key = property.key;
    const std::string value = squashed(property.value);
    const std::optional<bool> truth = to_boolean(property.value);
    const std::optional<Meaning> flag = meaning_of_flag(key);

    if (key == "role") {
      if (const std::optional<Role> role = exact_role(value)) {
        clues_.stated = {
            *role, fmt::format("{} property role = {}", owner_.possessive, value), {}, true};
      }
    } else if (key == "bodytype") {
      if (is_any(value, {"static", "staticbody", "kinematic"})) note(clues_.collides, Role::solid);
      if (is_any(value, {"dynamic", "dynamicbody"})) note(clues_.flagged, Role::crate);
      if (value == "none") note(clues_.collides, Role::decoration);
    } else if (is_any(key, {"type", "class", "kind"})) {
      read_name("property " + property.path(), property.shown());
    } else if (is_any(key, {"to", "nextlevel", "nextmap"}) && !truth &&
               !to_number(property.value)) {
      if (!clues_.named) note(clues_.named, Role::goal, Nuance::door);
    } else if (is_any(key, {"sensor", "issensor", "passable", "ispassable"})) {
      if (truth == true) note(clues_.collides, Role::decoration);
    } else if (is_any(key, {"blocked", "cancollide", "hascollision"}) ||
               (flag && flag->nuance == Nuance::collision)) {
      read_collision(property, truth, note);
    } else if (truth == true && value != "1") {
      // A 1 may be an amount of something, such as damage.
      if (key == "floating") note(clues_.flagged, Role::one_way);
      if (flag && flag->role == Role::solid && !clues_.named) {
        note(clues_.named, Role::solid, flag->nuance);
      } else if (flag && flag->role != Role::solid && flag->role != Role::decoration) {
        note(clues_.flagged, flag->role, flag->nuance);
      }
    }
  }

  /// Beside true and false, some games write a kind of collision: `collision = oneway`.
  template <typename Note>
  void read_collision(const Property& property, std::optional<bool> truth, const Note& note) {
    if (truth || same_letters(property.value, "none")) {
      if (!says(clues_.collides, Role::decoration)) {
        note(clues_.collides, truth == true ? Role::solid : Role::decoration);
      }
    } else {
      read_name("property " + property.path(), property.shown());
    }
  }

  Owner owner_;
  Clues clues_;
};

}  // namespace

void Clues::inherit(const Clues& weaker) {
  if (!overridden) overridden = weaker.overridden;
  if (stated) return;
  stated = weaker.stated;
  if (!flagged) flagged = weaker.flagged;
  if (!collides) collides = weaker.collides;
  if (!named) named = weaker.named;
}

Clues read_clues(const Label& label, const Owner& owner, const Overrides& overrides) {
  Clues clues = ClueReader(owner).read(label);
  for (const OverrideRule& rule : overrides.rules) {
    if (!clues.overridden && rule.matches(label)) clues.overridden = overridden_by(rule);
  }
  return clues;
}

Clues read_clues(const Layer& layer, const Overrides& overrides) {
  Clues clues = read_clues(layer.label, owner::layer, overrides);
  // A rule for the layer itself beats one for a group around it.
  for (const OverrideRule& rule : overrides.rules) {
    const bool is_own = lower_case("/" + rule.key).ends_with(lower_case("/" + layer.label.name));
    if ((is_own || !clues.overridden) && rule.matches(layer))
      clues.overridden = overridden_by(rule);
  }
  for (const SharedLabel& group : layer.groups) {
    Clues outer = read_clues(*group, owner::group, overrides);
    // "Walls" in the group "Background" are a picture of walls.
    if (is_plain_decoration(outer.named) && says(clues.named, Role::solid) &&
        clues.named->nuance != Nuance::collision) {
      clues.named.reset();
    }
    clues.inherit(outer);
  }
  if (layer.has_parallax) clues.named = {Role::decoration, "the layer's parallax"};
  return clues;
}

Verdict overridden_by(const OverrideRule& rule) {
  return {rule.role, "the override " + rule.describe(), {}, true};
}

}  // namespace seamless::importer
