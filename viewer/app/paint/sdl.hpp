#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <SDL.h>

namespace seamless::play {

template <auto Destroy>
struct Destroyer {
  void operator()(auto* object) const { Destroy(object); }
};
template <typename Object, auto Destroy>
using Owned = std::unique_ptr<Object, Destroyer<Destroy>>;

inline void require(bool succeeded, const std::string& failure) {
  if (!succeeded) throw std::runtime_error(failure + ": " + SDL_GetError());
}

}  // namespace seamless::play
