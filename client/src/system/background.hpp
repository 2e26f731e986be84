#pragma once

#include <future>
#include <thread>
#include <utility>

#include <seamless/protocol/basics.hpp>

#include "system/sockets.hpp"

namespace seamless::client {

/// For work that waits for the network. Its thread is detached, since a name's lookup cannot be
/// cancelled and closing a client must not wait for one.
auto in_background(auto work) {
  sockets::start();
  std::packaged_task task(std::move(work));
  auto result = task.get_future();
  std::thread(std::move(task)).detach();
  return result;
}

bool has_ended(const auto& future) {
  return future.wait_for(protocol::Duration::zero()) == std::future_status::ready;
}

}  // namespace seamless::client
