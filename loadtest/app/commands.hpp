#pragma once

#include <memory>

#include <seamless/cli/internal/command.hpp>

namespace seamless::loadtest {}  // namespace seamless::loadtest
