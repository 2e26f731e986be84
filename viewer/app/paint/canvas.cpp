#include "paint/canvas.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <numbers>
#include <thread>
#include <vector>

#include "paint/image.hpp"
#include "paint/sdl.hpp"
#include "paint/typesetter.hpp"

namespace seamless::play {
namespace {

constexpr float height_units = 720;
constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

SDL_Color to_sdl(Colour colour) {
  return {static_cast<Uint8>(colour.rgb >> 16U), static_cast<Uint8>(colour.rgb >> 8U),
          static_cast<Uint8>(colour.rgb), static_cast<Uint8>(colour.opacity * 255)};
}

Vec2 unit_normal(Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  return Vec2{along.y, -along.x} * (1 / std::max(length(along), 1e-6F));
}

/// Lives as long as anything of SDL's.
struct Library {
  Library() {
    require(SDL_Init(SDL_INIT_VIDEO) == 0, "Cannot open a window");
    // With no display, SDL would fall back on drawing where nobody can see.
    if (SDL_getenv("SDL_VIDEODRIVER") == nullptr &&
        SDL_GetCurrentVideoDriver() == std::string_view("offscreen")) {
      throw std::runtime_error("Cannot open a window: there is no display. Is DISPLAY set?");
    }
    // The keyboard is enough where this fails.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
  }
  ~Library() { SDL_Quit(); }
};

SDL_Renderer* open_renderer(SDL_Window* window) {
  require(window != nullptr, "Cannot open a window");
  SDL_SetWindowMinimumSize(window, 480, 270);
  SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
  require(renderer != nullptr, "Cannot draw in the window");
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  return renderer;
}

}  // namespace

struct Canvas::State {
  struct Texture {
    std::filesystem::path file;
    Owned<SDL_Texture, SDL_DestroyTexture> texture;
    Vec2 size_px;
  };

  State(int width_px, int height_px, const std::filesystem::path& font)
      : window(SDL_CreateWindow("Seamless", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                width_px, height_px,
                                SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)),
        renderer(open_renderer(window.get())),
        typesetter(renderer.get(), font) {
    measure();
  }

  void measure() {
    SDL_Point size_px{};
    SDL_GetRendererOutputSize(renderer.get(), &size_px.x, &size_px.y);
    px_per_unit = static_cast<float>(std::max(size_px.y, 1)) / height_units;
    size = {static_cast<float>(size_px.x) / px_per_unit, height_units};
  }

  int add_vertex(Vec2 point, Colour colour) {
    vertices.push_back({{point.x * px_per_unit, point.y * px_per_unit}, to_sdl(colour), {}});
    return static_cast<int>(vertices.size()) - 1;
  }

  /// Null is for plain colours.
  void draw_with(SDL_Texture* wanted) {
    if (wanted != batch_texture) flush();
    batch_texture = wanted;
  }

  /// Shapes go to the renderer in one batch, up to the next text or change of image.
  void flush() {
    SDL_RenderGeometry(renderer.get(), batch_texture, vertices.data(),
                       static_cast<int>(vertices.size()), indices.data(),
                       static_cast<int>(indices.size()));
    vertices.clear();
    indices.clear();
  }

  const Typesetter::Line& set(const std::string& text, float size_units) {
    return typesetter.set(text,
                          std::max(1, static_cast<int>(std::lround(size_units * px_per_unit))));
  }

  Library library;
  Owned<SDL_Window, SDL_DestroyWindow> window;
  Owned<SDL_Renderer, SDL_DestroyRenderer> renderer;
  Typesetter typesetter;
  std::vector<Texture> textures;
  SDL_Texture* batch_texture = nullptr;
  float px_per_unit = 1;
  Vec2 size;
  std::vector<SDL_Vertex> vertices;
  std::vector<int> indices;
  std::chrono::steady_clock::time_point presented;
};

Canvas::Canvas(int width_px, int height_px, const std::filesystem::path& font)
    : state_(std::make_unique<State>(width_px, height_px, font)) {}
Canvas::~Canvas() = default;

Vec2 Canvas::size() const { return state_->size; }

void Canvas::toggle_fullscreen() {
  const Uint32 flags = SDL_GetWindowFlags(state_->window.get());
  SDL_SetWindowFullscreen(state_->window.get(),
                          (flags & SDL_WINDOW_FULLSCREEN) != 0 ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Canvas::present() {
  state_->flush();
  SDL_RenderPresent(state_->renderer.get());
  state_->typesetter.sweep();
  state_->measure();

  // For where vertical sync does not hold the loop back. A little short, so as never to miss it.
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(state_->window.get()), &mode);
  const std::chrono::microseconds least_frame(900'000 / std::max(mode.refresh_rate, 60));
  std::this_thread::sleep_until(state_->presented + least_frame);
  state_->presented = std::chrono::steady_clock::now();
}

void Canvas::tile(std::span<const Vec2> points, Colour colour) {
  state_->draw_with(nullptr);
  const auto first = static_cast<int>(state_->vertices.size());
  for (const Vec2 point : points) {
    const int index = state_->add_vertex(point, colour);
    if (index >= first + 2)
      state_->indices.insert(state_->indices.end(), {first, index - 1, index});
  }
}

/// Each corner becomes two, half a pixel inside and outside, and the colour fades between them.
void Canvas::fill(std::span<const Vec2> points, Colour colour) {
  state_->draw_with(nullptr);
  const auto count = static_cast<int>(points.size());
  const auto at = [&](int corner) { return points[(corner + count) % count]; };
  float area = 0;
  for (int i = 1; i < count; ++i) area += cross(at(i) - at(0), at(i + 1) - at(0));
  const float half_pixel = std::copysign(0.5F / state_->px_per_unit, area);

  const auto first = static_cast<int>(state_->vertices.size());
  for (int i = 0; i < count; ++i) {
    const Vec2 mean = (unit_normal(at(i - 1), at(i)) + unit_normal(at(i), at(i + 1))) * 0.5F;
    const Vec2 outward = mean * (half_pixel / std::max(dot(mean, mean), 0.25F));
    const int inner = state_->add_vertex(at(i) - outward, colour);
    const int outer = state_->add_vertex(at(i) + outward, colour.faded(0));
    const int next = first + 2 * ((i + 1) % count);
    state_->indices.insert(state_->indices.end(), {inner, outer, next, outer, next + 1, next});
    if (i >= 2) state_->indices.insert(state_->indices.end(), {first, inner - 2, inner});
  }
}

void Canvas::rectangle(const Box& box, Colour colour, float corner_radius) {
  const float radius = std::min({corner_radius, box.size().x * 0.49F, box.size().y * 0.49F});
  if (radius <= 0) return fill(sim::Polygon::of(box).vertices(), colour);
  constexpr int per_corner = 6;
  const sim::Polygon centres = sim::Polygon::of(box.grown(-radius));
  std::array<Vec2, std::size_t{4} * per_corner> points;
  for (int corner = 0; corner < 4; ++corner) {
    for (int step = 0; step < per_corner; ++step) {
      const float angle = (corner + 2 + static_cast<float>(step) / (per_corner - 1)) * quarter_turn;
      points.at(corner * per_corner + step) =
          centres.points.at(corner) + Vec2{std::cos(angle), std::sin(angle)} * radius;
    }
  }
  fill(points, colour);
}

void Canvas::ellipse(Vec2 centre, Vec2 radii, Colour colour) {
  std::array<Vec2, 32> points;
  const std::size_t count = radii.x + radii.y < 10 ? 10 : points.size();
  for (std::size_t i = 0; i < count; ++i) {
    const float angle = 4 * quarter_turn * static_cast<float>(i) / static_cast<float>(count);
    points.at(i) = centre + Vec2{std::cos(angle) * radii.x, std::sin(angle) * radii.y};
  }
  fill(std::span(points).first(count), colour);
}

void Canvas::ring(Vec2 centre, float radius, float width, Colour colour) {
  constexpr int sides = 24;
  const auto at = [&](int corner, float distance) {
    const float angle = 4 * quarter_turn * static_cast<float>(corner) / sides;
    return centre + Vec2{std::cos(angle), std::sin(angle)} * distance;
  };
  const float inner = radius - width / 2;
  const float outer = radius + width / 2;
  for (int side = 0; side < sides; ++side) {
    tile(std::array{at(side, inner), at(side, outer), at(side + 1, outer), at(side + 1, inner)},
         colour);
  }
}

void Canvas::line(Vec2 from, Vec2 to, float width, Colour colour) {
  const Vec2 side = unit_normal(from, to) * (width / 2);
  fill(std::array{from + side, to + side, to - side, from - side}, colour);
}

void Canvas::gradient(const Box& box, Colour top, Colour bottom) {
  tile(sim::Polygon::of(box).vertices(), top);
  const auto last = state_->vertices.rbegin();
  last[0].color = last[1].color = to_sdl(bottom);
}

Canvas::ImageId Canvas::load_image(const std::filesystem::path& file) {
  std::vector<State::Texture>& textures = state_->textures;
  const auto known = std::ranges::find(textures, file, &State::Texture::file);
  if (known != textures.end()) return known - textures.begin();
  const Image image = read_png(file);
  Owned<SDL_Texture, SDL_DestroyTexture> texture(
      SDL_CreateTexture(state_->renderer.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                        image.width, image.height));
  require(texture &&
              SDL_UpdateTexture(texture.get(), nullptr, image.bytes.data(), 4 * image.width) == 0,
          "the display cannot hold it");
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
  textures.push_back({file,
                      std::move(texture),
                      {static_cast<float>(image.width), static_cast<float>(image.height)}});
  return textures.size() - 1;
}

void Canvas::forget_images() {
  state_->draw_with(nullptr);
  state_->textures.clear();
}

void Canvas::image(ImageId id, std::span<const ImageCorner, 4> corners, float opacity) {
  const State::Texture& image = state_->textures.at(id);
  // SDL drops a whole batch for one corner that is off its image.
  const auto is_on_image = [&](const ImageCorner& corner) {
    return Box{{}, image.size_px}.contains({corner.source, corner.source});
  };
  if (!std::ranges::all_of(corners, is_on_image)) return;
  state_->draw_with(image.texture.get());
  const auto first = static_cast<int>(state_->vertices.size());
  for (const ImageCorner& corner : corners) {
    state_->add_vertex(corner.place, palette::white.faded(opacity));
    state_->vertices.back().tex_coord = {corner.source.x / image.size_px.x,
                                         corner.source.y / image.size_px.y};
  }
  state_->indices.insert(state_->indices.end(),
                         {first, first + 1, first + 2, first, first + 2, first + 3});
}

void Canvas::text(const std::string& line, Vec2 anchor, const TextStyle& style) {
  const Typesetter::Line& set = state_->set(line, style.size);
  if (!set.texture) return;
  state_->flush();
  // Whole pixels keep it sharp.
  const Vec2 anchor_px = anchor * state_->px_per_unit;
  const SDL_Rect place{
      static_cast<int>(anchor_px.x) - set.size_px.x * static_cast<int>(style.align) / 2,
      static_cast<int>(anchor_px.y) - set.size_px.y / 2, set.size_px.x, set.size_px.y};
  const SDL_Color colour = to_sdl(style.colour);
  SDL_SetTextureColorMod(set.texture.get(), colour.r, colour.g, colour.b);
  SDL_SetTextureAlphaMod(set.texture.get(), colour.a);
  SDL_RenderCopy(state_->renderer.get(), set.texture.get(), nullptr, &place);
}

float Canvas::text_width(const std::string& line, float size) {
  return static_cast<float>(state_->set(line, size).size_px.x) / state_->px_per_unit;
}

}  // namespace seamless::play
