#pragma once

#include <seamless/client/seamless.h>
#include <seamless/client/types.hpp>

namespace seamless::c_api {

/// Null gives the defaults.
client::Options options_of(const seamless_options* given);

}  // namespace seamless::c_api
