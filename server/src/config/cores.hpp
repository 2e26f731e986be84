#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace seamless::server {

/// The tightest CPU quota, in cores, of this process's cgroup and those above it, in version 1
/// or 2. `root` holds proc/ and sys/.
std::optional<double> cgroup_quota(const std::filesystem::path& root = "/");

/// The cores that affinity allows, within the quota. That is rounded down, because a throttled
/// process stops all its rooms at once.
std::size_t usable_cores(std::optional<double> quota);

}  // namespace seamless::server
