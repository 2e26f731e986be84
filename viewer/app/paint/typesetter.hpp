#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include <SDL_ttf.h>

#include "paint/sdl.hpp"

namespace seamless::play {

/// Turns lines of text into white textures, and keeps those that are still in use.
class Typesetter {
 public:
  struct Line {
    /// Null if there is nothing to see.
    Owned<SDL_Texture, SDL_DestroyTexture> texture;
    SDL_Point size_px{};
    bool used = false;
  };

  Typesetter(SDL_Renderer* renderer, const std::filesystem::path& font_file);

  const Line& set(const std::string& text, int size_px);
  /// Forgets the lines that were not set since the last call.
  void sweep();

 private:
  TTF_Font* font(int size_px);

  SDL_Renderer* renderer_;
  std::filesystem::path file_;
  std::map<int, Owned<TTF_Font, TTF_CloseFont>> fonts_;
  std::map<std::pair<int, std::string>, Line> lines_;
};

}  // namespace seamless::play
