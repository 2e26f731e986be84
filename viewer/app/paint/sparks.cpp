#include "paint/sparks.hpp"

namespace seamless::play {
namespace {

constexpr std::size_t max_sparks = 1000;
constexpr float longest_life_s = 0.6F;
constexpr float gravity = 9;
constexpr std::uint32_t max_wave_radius_m = 16;
constexpr float wave_life_s = 0.3F;

}  // namespace

void Sparks::update(const Scene& scene, float elapsed_s) {
  for (Spark& spark : sparks_) {
    spark.velocity.y -= gravity * elapsed_s;
    spark.position += spark.velocity * elapsed_s;
    spark.left_s -= elapsed_s;
  }
  std::erase_if(sparks_, [](const Spark& spark) { return spark.left_s <= 0; });
  for (Wave& wave : waves_) wave.age += elapsed_s / wave_life_s;
  std::erase_if(waves_, [](const Wave& wave) { return wave.age >= 1; });
  for (const client::Notice& notice : scene.notices) {
    if (notice.kind == client::Notice::Kind::stage) sparks_.clear();
    if (notice.kind == client::Notice::Kind::event) mark(scene, notice.event);
  }
}

void Sparks::mark(const Scene& scene, const sim::Event& event) {
  using enum sim::EventType;
  const sim::Body* body = scene.find_body(event.body);
  const Vec2 feet = event.position - Vec2{0, body != nullptr ? body->size.y / 2 : 0};
  const Colour own = scene.colour_of(event.body);
  if (event.type == jump) burst(feet, palette::white.faded(0.6F), 6, 2.5F);
  if (event.type == bounce) burst(feet, palette::bounce, 12, 5);
  if (event.type == died) burst(event.position, own, 24, 8);
  if (event.type == checkpoint) burst(event.position, palette::grass, 10, 4);
  if (event.type == teleported) burst(event.position, palette::teleport, 16, 5);
  if (event.type == pickup) burst(event.position, palette::coin, 10, 4);
  if (event.type == switched) burst(feet, palette::white, 8, 3);
  if (event.type == crumbled) burst(event.position, palette::crumble, 12, 3);
  if (event.type == broken) burst(event.position, palette::breakable, 20, 7);
  if (event.type == emitted) burst(event.position, palette::of_class(event.label.text()), 12, 5);
  if (event.type == emitted && event.subject > 0 && event.subject <= max_wave_radius_m &&
      waves_.size() < max_sparks) {
    waves_.push_back({event.position, static_cast<float>(event.subject)});
    burst(event.position, palette::platform, 8 * static_cast<int>(event.subject),
          3.0F * event.subject);
  }
  if (event.type == finish) burst(event.position, own, 40, 11);
}

void Sparks::burst(Vec2 centre, Colour colour, int count, float speed) {
  const auto between = [&](float low, float high) {
    return static_cast<float>(random_.between(low, high));
  };
  for (int i = 0; i < count && sparks_.size() < max_sparks; ++i) {
    const Vec2 direction{between(-1, 1), between(-0.3F, 1)};
    sparks_.push_back({centre, direction * speed, colour, longest_life_s * between(0.5F, 1)});
  }
}

void Sparks::paint(const Brush& brush) const {
  for (const Wave& wave : waves_) {
    const float radius = wave.radius * std::sqrt(wave.age);
    brush.ellipse(wave.centre, {radius, radius}, palette::gold.faded(0.35F * (1 - wave.age)));
    brush.ring(wave.centre, radius, 0.15F, palette::white.faded(1 - wave.age));
  }
  for (const Spark& spark : sparks_) {
    const float radius = 0.03F + 0.12F * spark.left_s / longest_life_s;
    brush.ellipse(spark.position, {radius, radius}, spark.colour);
  }
}

}  // namespace seamless::play
