#pragma once

#include <map>
#include <vector>

#include "assembly/feature.hpp"
#include "links.hpp"

namespace seamless::importer {

/// Collects devices, and links the switches once all that they may refer to is known.
class DeviceMaker {
 public:
  DeviceMaker(const Links& links, FeatureWarnings& warnings) : links_(links), warnings_(warnings) {}

  // Both throw LevelError.
  void add(const Feature& feature, std::uint32_t object);
  std::vector<LevelDevice> link();

 private:
  void read_pickup(const Feature& feature, LevelDevice& pickup);
  void read_switch(const Feature& feature, LevelDevice& device);
  void read_wind(const Feature& feature, LevelDevice& wind);
  const std::vector<std::uint32_t>& switchable_among(std::span<const Referent> things);
  void find_targets(const Feature& feature, LevelDevice& device);
  void find_needed_kind(const Feature& feature, LevelDevice& device);
  std::optional<std::string> kind_named(const Property& needs);

  const Links& links_;
  FeatureWarnings& warnings_;
  std::vector<LevelDevice> devices_;
  /// A tile has one for each place where it is painted.
  std::map<const Thing*, std::vector<std::uint32_t>> devices_of_;
  std::map<const Referent*, std::vector<std::uint32_t>> switchable_;
  /// The first spelling of each kind of pickup, by its squashed name.
  std::map<std::string, std::string> kinds_;
  std::vector<std::pair<Feature, std::uint32_t>> switches_;
  std::size_t shapes_ = 0;
  std::size_t own_pickups_ = 0;
  std::size_t targets_ = 0;
};

}  // namespace seamless::importer
