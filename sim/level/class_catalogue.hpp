#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <seamless/sim/level.hpp>
#include <seamless/sim/things.hpp>

namespace seamless::sim {

/// Throws std::invalid_argument, naming the class and the field, unless a mode may declare these.
void validate(std::span<const ThingClass> declared);

/// Every class of one room: crate and player, then those of what the level has drawn, then those
/// that the mode declares. Both ends build it from the same two, and so agree on the ids.
class ClassCatalogue {
 public:
  /// `level` must be valid. Throws as `validate` does.
  ClassCatalogue(const Level& level, std::span<const ThingClass> declared);

  std::span<const ThingClass> all() const { return classes_; }
  std::span<const ThingClass> declared() const { return all().subspan(first_declared_); }
  bool is_declared(ClassId id) const { return id >= first_declared_; }
  /// For an id within `all()`.
  const ThingClass& operator[](ClassId id) const { return classes_[id]; }
  /// A declared class comes before one of the level's.
  std::optional<ClassId> find(std::string_view name) const;
  /// The same. Throws std::invalid_argument, with a suggestion.
  ClassId named(std::string_view name) const;

  /// The class of one of the level's crates, devices, platforms or moving hazards, by its id.
  ClassId class_in_level(BodyId id) const;

  /// Gives a body the shape, outline and motion of its class. False if there is no such class.
  [[nodiscard]] bool describe(Body& body) const;

 private:
  std::vector<ThingClass> classes_;
  std::size_t first_declared_ = 0;
  std::vector<ClassId> of_crates_;
  std::vector<ClassId> of_devices_;
  std::vector<ClassId> of_platforms_;
  std::vector<ClassId> of_moving_hazards_;
};

using SharedClasses = std::shared_ptr<const ClassCatalogue>;

}  // namespace seamless::sim
