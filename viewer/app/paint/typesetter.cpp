#include "paint/typesetter.hpp"

namespace seamless::play {
namespace {

namespace fs = std::filesystem;

/// Each distribution files it in a folder of its own choosing.
fs::path find_system_font() {
  std::error_code error;
  for (const char* folder : {"/usr/share/fonts", "/usr/local/share/fonts"}) {
    for (fs::recursive_directory_iterator entry(folder, error); entry != end(entry);
         entry.increment(error)) {
      if (entry->path().filename() == "DejaVuSans-Bold.ttf") return entry->path();
    }
  }
  throw std::runtime_error(
      "Cannot find the font DejaVu Sans: install fonts-dejavu-core, or name another with --font");
}

}  // namespace

Typesetter::Typesetter(SDL_Renderer* renderer, const fs::path& font_file)
    : renderer_(renderer), file_(font_file.empty() ? find_system_font() : font_file) {
  require(TTF_Init() == 0, "Cannot draw text");
}

TTF_Font* Typesetter::font(int size_px) {
  auto& font = fonts_[size_px];
  if (!font) font.reset(TTF_OpenFont(file_.c_str(), size_px));
  require(font != nullptr, "Cannot read the font " + file_.string());
  return font.get();
}

const Typesetter::Line& Typesetter::set(const std::string& text, int size_px) {
  const auto [entry, is_new] = lines_.try_emplace({size_px, text});
  Line& line = entry->second;
  line.used = true;
  if (!is_new) return line;
  const Owned<SDL_Surface, SDL_FreeSurface> surface(
      TTF_RenderUTF8_Blended(font(size_px), text.c_str(), {255, 255, 255, 255}));
  if (surface) {
    line.texture.reset(SDL_CreateTextureFromSurface(renderer_, surface.get()));
    line.size_px = {surface->w, surface->h};
  }
  return line;
}

void Typesetter::sweep() {
  std::erase_if(lines_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : lines_) entry.second.used = false;
}

}  // namespace seamless::play
