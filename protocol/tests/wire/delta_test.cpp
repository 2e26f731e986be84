#include <numbers>

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <seamless/protocol/versions.hpp>
#include <seamless/sim/random.hpp>

namespace seamless::protocol {
namespace {

/// Numbers of every width, so that both small changes and wrap-arounds come up.
std::uint32_t any_number(sim::Random& random) {
  const auto magnitude = static_cast<std::uint32_t>(random.next() >> (32 + random.below(32)));
  return random.chance(0.3) ? 0 : random.chance(0.5) ? magnitude : 0 - magnitude;
}

Entity changed(Entity entity, sim::Random& random) {
  entity.x = entity.x + any_number(random);
  entity.y = entity.y + any_number(random);
  entity.vx = entity.vx + any_number(random);
  entity.vy = entity.vy + any_number(random);
  entity.angle = (entity.angle + any_number(random)) % angle_units_per_turn;
  entity.flags += any_number(random);
  entity.warps += any_number(random);
  entity.tag += any_number(random);
  entity.width += any_number(random);
  entity.height += any_number(random);
  entity.spin = entity.spin + any_number(random);
  entity.class_id += any_number(random);
  entity.generation += any_number(random);
  entity.owner += any_number(random);
  entity.moves = (entity.moves + any_number(random)) % 64;
  for (std::uint8_t& byte : entity.controls.motor)
    byte += random.chance(0.1) ? 1 + random.below(255) : 0;
  entity.controls.coming[random.below(2)] += any_number(random);
  return entity;
}

Frame successor(const Frame& baseline, sim::Random& random) {
  Frame frame{.tick = baseline.tick + 1 + random.below(255)};
  for (sim::BodyId id = 0; id < sim::max_things; id += id < sim::max_bodies ? 31 : 597) {
    const Entity* known = baseline.find(id);
    if (random.chance(0.2)) continue;
    Entity entity = known != nullptr ? *known : Entity{.id = id};
    entity.stale = known != nullptr && random.chance(0.2);
    frame.entities.push_back(entity.stale || random.chance(0.3) ? entity : changed(entity, random));
  }
  return frame;
}

/// With a fixed seed, so that a failure repeats.
template <typename Property>
bool holds(Property property) {
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{},
                                                rc::detail::TestParams{}, silent);
  if (!result.template is<rc::detail::SuccessResult>()) {
    rc::detail::printResultMessage(result, std::cerr);
  }
  return result.template is<rc::detail::SuccessResult>();
}

TEST(Delta, TurnsAnyBaselineIntoAnyFrame) {
  EXPECT_TRUE(holds([](std::uint64_t seed) {
    sim::Random random(seed);
    const int tick_rate = *rc::gen::inRange(10, 241);
    Frame baseline{.tick = 0xFFFF'FF00};
    for (int i = 0; i < 4; ++i) {
      const Frame frame = successor(baseline, random);
      Bytes delta;
      encode_delta(baseline, frame, tick_rate, delta);
      Frame decoded{.tick = frame.tick};
      RC_ASSERT(decode_delta(baseline, delta, tick_rate, decoded));
      RC_ASSERT(static_cast<bool>(decoded == frame));
      RC_ASSERT(
          !decode_delta(baseline, ByteView(delta).first(delta.size() - 1), tick_rate, decoded));
      baseline = frame;
    }
  }));
}

/// With only what version 1 carries.
Frame in_version1(Frame frame) {
  for (Entity& entity : frame.entities) {
    entity.spin = 0;
    entity.controls = {};
    entity.class_id = entity.generation = entity.owner = entity.moves = 0;
  }
  return frame;
}

TEST(Delta, OfVersion1CarriesItsPartOfAnyFrame) {
  sim::Random random(1);
  Frame baseline;
  for (int i = 0; i < 200; ++i) {
    Frame frame = successor(baseline, random);
    std::erase_if(frame.entities, [](const Entity& each) { return each.id >= sim::max_bodies; });
    Bytes delta;
    version1.frames.encode(baseline, frame, 60, delta);
    Frame decoded{.tick = frame.tick};
    ASSERT_TRUE(version1.frames.decode(in_version1(baseline), delta, 60, decoded));
    ASSERT_TRUE(decoded == in_version1(frame));
    ASSERT_EQ(version1.frames.checksum(decoded), version1.frames.checksum(frame));
    baseline = frame;
  }
}

TEST(Delta, SpendsLittleOnABodyThatSpinsOn) {
  const Entity wheel{.angle = 4000, .spin = 10 * spin_units_per_radian_s};
  Entity later = wheel;
  // A third of a radian, past the end of the turn.
  later.angle = (wheel.angle + 217) % angle_units_per_turn;
  EXPECT_EQ(entity_bits(&wheel, later, 2, 60), 11U);
}

TEST(Delta, CostsWhatEntityBitsSays) {
  sim::Random random(1);
  const Frame baseline = successor({}, random);
  Frame frame = successor(baseline, random);
  std::size_t bits = 1;
  for (const Entity& entity : frame.entities) {
    bits += entity_bits(baseline.find(entity.id), entity, frame.tick - baseline.tick, 60);
  }
  for (const Entity& entity : baseline.entities) {
    bits += frame.find(entity.id) == nullptr ? skipped_entity_bits : 0;
  }
  Bytes delta;
  encode_delta(baseline, frame, 60, delta);
  EXPECT_EQ(delta.size(), (bits + 7) / 8);
}

TEST(Delta, SpendsOneBitOnABodyAtRestAndNineOnOneThatRunsOn) {
  const Entity resting{.x = 1000};
  EXPECT_EQ(entity_bits(&resting, resting, 2, 60), 1U);
  const Entity running{.x = 1000, .vx = 15 * velocity_units_per_metre_s};
  Entity later = running;
  later.x += position_units_per_metre / 2;
  EXPECT_EQ(entity_bits(&running, later, 2, 60), 9U);
}

TEST(Delta, RejectsAnEntityThatItAlreadyHas) {
  const Frame one{.entities = {{.id = 5}}};
  Bytes delta;
  encode_delta({}, one, 60, delta);
  // The same record, behind a zero bit that keeps the baseline's entity.
  const auto shifted = static_cast<std::uint32_t>(delta[0] | delta[1] << 8U | delta[2] << 16U)
                       << 1U;
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(shifted);
  Frame decoded;
  EXPECT_FALSE(decode_delta(one, bytes, 60, decoded));
  EXPECT_TRUE(decode_delta({.entities = {{.id = 6}}}, bytes, 60, decoded));
}

TEST(Quantise, HoldsPositionsToTwoMillimetresAcrossTheLargestLevel) {
  sim::Random random(1);
  const auto any = [&](double limit) { return static_cast<float>(random.between(-limit, limit)); };
  for (int i = 0; i < 2000; ++i) {
    const sim::Thing body{{1, {any(8000), any(50)}, {any(300), any(30)}, any(50), {0.8F, 1.4F}}};
    Frame frame;
    quantise(1, {&body, 1}, frame);
    const sim::Body back = dequantise(frame.entities.at(0));
    EXPECT_NEAR(back.position.x, body.position.x, 0.002);
    EXPECT_NEAR(back.position.y, body.position.y, 0.002);
    EXPECT_NEAR(back.velocity.x, body.velocity.x, 0.008);
    EXPECT_NEAR(std::remainder(back.angle - body.angle, 2 * std::numbers::pi), 0, 0.001);
  }
}

TEST(Checksum, NoticesEveryBitOfAnEntity) {
  const Frame frame{7, {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}};
  for (std::size_t bit = 0; bit < 8 * (offsetof(Entity, moves) + 1); ++bit) {
    if (bit / 8 == offsetof(Entity, stale) && bit % 8 > 0) continue;
    Frame other = frame;
    reinterpret_cast<std::uint8_t*>(other.entities.data())[bit / 8] ^= 1U << (bit % 8);
    EXPECT_NE(checksum(other), checksum(frame)) << "bit " << bit;
  }
}

TEST(MotorDelta, SendsOnlyTheBytesThatChanged) {
  const sim::Motor baseline{1, 2, 3};
  sim::Motor motor = baseline;
  Bytes delta;
  encode_motor_delta(baseline, motor, delta);
  EXPECT_EQ(delta, Bytes{0});

  motor[1] = 9;
  motor[17] = 8;
  encode_motor_delta(baseline, motor, delta);
  EXPECT_EQ(delta, (Bytes{0b101, 0b10, 9, 0b10, 8}));
  sim::Motor decoded = baseline;
  EXPECT_TRUE(apply_motor_delta(delta, decoded).value().empty());
  EXPECT_EQ(decoded, motor);
  EXPECT_FALSE(apply_motor_delta(ByteView(delta).first(4), decoded));
}

}  // namespace
}  // namespace seamless::protocol
