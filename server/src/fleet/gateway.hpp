#pragma once

#include "admin/access.hpp"
#include "fleet/options.hpp"
#include "fleet/usher.hpp"
#include "lobby/front.hpp"

namespace seamless::server::fleet {

/// A fleet's lobby, as its two ports see it. All that it remembers can be lost.
class Gateway {
 public:
  /// Throws std::runtime_error for a file that it cannot use, as does `reload`.
  explicit Gateway(const Options& options);
  void reload() { front_.reload(); }

  /// The lobby's part of a server's web port.
  http::Response respond_to_player(const http::Request& request);
  /// Health, and allocations for the servers whose rooms have to move.
  http::Response respond_in_cluster(const http::Request& request);

 private:
  http::Response route_for_player(const http::Request& request);
  http::Response route_in_cluster(const http::Request& request);

  const web::AllowedOrigins origins_;
  const admin::Access access_;
  lobby::Front front_;
  const PodApi api_;
  const Cluster cluster_;
  Census census_{cluster_};
  Allocator allocator_{cluster_, census_};
  Overview overview_{census_, api_};
  Usher usher_{census_, allocator_, overview_, api_};
};

}  // namespace seamless::server::fleet
