#pragma once

#include <vector>

#include "assembly/feature.hpp"
#include "links.hpp"

namespace seamless::importer {

/// Collects hinges and tethers, and ties them once the bodies under them are known.
class JointMaker {
 public:
  JointMaker(const Frame& frame, const Links& links, FeatureWarnings& warnings)
      : frame_(frame), links_(links), warnings_(warnings) {}

  // Both throw LevelError.
  void add(const Feature& feature, std::uint32_t object);
  std::vector<LevelJoint> tie(const std::vector<Crate>& bodies);

 private:
  struct Drawn {
    Feature feature;
    /// With no bodies yet.
    LevelJoint joint;
  };

  bool find_ends(const Feature& feature, LevelJoint& tether);
  std::vector<LevelJoint> tie_hinge(const Drawn& hinge, const std::vector<Crate>& bodies);
  std::vector<LevelJoint> tie_tether(const Drawn& tether, const std::vector<Crate>& bodies);

  Frame frame_;
  const Links& links_;
  FeatureWarnings& warnings_;
  std::vector<Drawn> drawn_;
};

}  // namespace seamless::importer
