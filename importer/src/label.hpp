// The words and values that a designer attached to something.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::importer {

struct Property {
  enum class Type {
    text,
    boolean,
    integer,
    number,
    colour,
    file,
    /// The name of an enum's value, or several with commas between them.
    choice,
    /// An LDtk tag, whose value is always true.
    tag,
    /// The id of an object in this level. Tiled writes 0 for none.
    reference,
    /// The id of an entity in another level of an LDtk project.
    outside_reference,
    /// A value of a Tiled class, or an LDtk tile, with `members`.
    record,
    /// An LDtk point, whose `members` are its cell's `cx` and `cy`.
    cell,
    /// Has `members` without names.
    list,
  };

  Property(std::string_view written_name, Type value_type, std::string_view written_value = {});

  std::string name;
  /// The name, squashed.
  std::string key;
  Type type;
  /// The class or enum that the project calls its type, if any.
  std::string type_name;
  /// Whole, but without spaces round it. Messages use `shown`.
  std::string value;
  std::vector<Property> members;
  /// The name of the record that it is a member of.
  std::string holder;
  /// It comes from a class, and nobody set it on this thing.
  bool is_default = false;

  /// Such as "speed" or "motion.speed".
  std::string path() const;
  std::string shown() const;
  std::size_t bytes() const;
};
using Properties = std::vector<Property>;

/// Adds what only `weaker` has, within records too.
void inherit(Properties& properties, const Properties& weaker);

struct Label {
  std::string name;
  /// Tiled's class or type; the identifier of an LDtk entity or IntGrid value.
  std::string type;
  Properties properties;

  /// The properties that may bear on play: its own, and then the members of its records, but not
  /// of those about looks or sound. Of two with one key, the first counts.
  std::vector<const Property*> in_play() const;
  /// Among `in_play`.
  const Property* find(std::string_view key) const;
};
using SharedLabel = std::shared_ptr<const Label>;

}  // namespace seamless::importer
