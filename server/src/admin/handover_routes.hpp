#pragma once

#include "service/service.hpp"

namespace seamless::server::admin {

http::Response hand_over(Service& service, const http::Request& request);
http::Response hear_peer(Service& service, const http::Request& request);

}  // namespace seamless::server::admin
