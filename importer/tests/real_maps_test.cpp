// The bundled levels, and other people's maps with a manifest of what each holds.
#include <map>
#include <set>
#include <sstream>

#include <seamless/sim/random.hpp>

#include "scratch.hpp"
#include "sim/world/world.hpp"

namespace seamless::importer {
namespace {

const std::filesystem::path bundled = SEAMLESS_SOURCE_DIR "/levels";
const std::filesystem::path public_maps = SEAMLESS_SHARED_DIR "/levels/public";

std::set<Role> roles_in(const Level& level) {
  std::set<Role> roles{Role::spawn};
  for (const Piece& piece : level.terrain) roles.insert(piece.role);
  for (const Zone& zone : level.zones) roles.insert(zone.role);
  if (!level.platforms.empty()) roles.insert(Role::moving_platform);
  if (!level.crates.empty()) roles.insert(Role::crate);
  if (!level.decorations.empty()) roles.insert(Role::decoration);
  return roles;
}

/// Whether a corner or the middle of the body is over 5 cm deep in terrain.
bool is_in_terrain(const CompiledLevel& compiled, const Body& body) {
  const Box core = Box::around(body.position, body.size).grown(-0.05F);
  std::vector<std::uint32_t> near;
  compiled.terrain_index.query(core, near);
  for (const std::uint32_t index : near) {
    const Piece& piece = compiled.level.terrain[index];
    for (const Vec2 point :
         {body.position, core.min, core.max, {core.min.x, core.max.y}, {core.max.x, core.min.y}}) {
      if (piece.role != Role::one_way && covers(piece.shape, point)) return true;
    }
  }
  return false;
}

/// Runs one way for 1 to 4 s and jumps about once a second.
struct Wanderer {
  PlayerId id = 0;
  Buttons direction = button::left;
  int turn_tick = 0;
  int jump_tick = 0;
  Vec2 last_position;
  int last_moved_tick = 0;

  Buttons buttons(int tick, Random& random) {
    if (tick >= turn_tick) {
      direction ^= button::left | button::right;
      turn_tick = tick + 60 + static_cast<int>(random.below(180));
    }
    if (tick >= jump_tick + 18) jump_tick = tick + 20 + static_cast<int>(random.below(45));
    return direction | (tick >= jump_tick ? button::jump : 0);
  }
};

void expect_players_never_stick(const SharedLevel& level) {
  World world(level, {});
  std::vector<Wanderer> wanderers;
  for (PlayerId id = 0; id < max_players; id += 5) {
    wanderers.push_back({id});
    world.add_player(id);
  }
  Random random(5);
  for (int tick = 0; tick < 600; ++tick) {
    for (Wanderer& wanderer : wanderers)
      world.set_buttons(wanderer.id, wanderer.buttons(tick, random));
    world.step();
    for (Wanderer& wanderer : wanderers) {
      const Body& body = *world.find(wanderer.id);
      if (length(body.position - wanderer.last_position) > 0.1F) {
        wanderer.last_position = body.position;
        wanderer.last_moved_tick = tick;
      }
      ASSERT_FALSE(is_in_terrain(*level, body)) << "tick " << tick << " at " << body.position;
      ASSERT_LT(tick - wanderer.last_moved_tick, 150) << "stuck at " << body.position;
    }
  }
}

TEST(BundledLevels, AreRacesForAFullRoomThatTogetherUseEveryRole) {
  const LevelScan scan = scan_levels(bundled, {});
  EXPECT_EQ(scan.errors, std::vector<std::string>());
  EXPECT_EQ(scan.warnings, std::vector<std::string>());
  ASSERT_EQ(scan.levels.size(), 4U);
  std::set<Role> all;
  for (const SharedLevel& compiled : scan.levels) {
    SCOPED_TRACE(compiled->level.name);
    EXPECT_EQ(compiled->level.spawns.size(), max_players);
    expect_players_never_stick(compiled);
    if (compiled->level.name == "reference") continue;
    const std::set<Role> roles = roles_in(compiled->level);
    EXPECT_TRUE(roles.contains(Role::checkpoint) && roles.contains(Role::goal));
    all.insert(roles.begin(), roles.end());
  }
  EXPECT_EQ(all.size(), static_cast<std::size_t>(Role::decoration) + 1);
}

TEST(BundledLevels, TheReferenceRoomKeepsItsOwnSpawnsFirst) {
  const Level level = import_level(bundled / "reference.tmj").compiled->level;
  for (int index = 0; index < 8; ++index)
    EXPECT_EQ(level.spawns.at(index), (Vec2{6 + 15.0F * index, 2}));
  EXPECT_EQ(area_of(level), 601);
  EXPECT_EQ(level.crates.size(), 8U);
  EXPECT_EQ(level.platforms.size(), 4U);
}

/// By the names of the manifest's columns.
using Row = std::map<std::string, std::string>;

std::vector<Row> read_manifest() {
  std::ifstream file(public_maps / "manifest.tsv");
  std::vector<std::string> header;
  std::vector<Row> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream stream(line);
    std::vector<std::string> fields;
    for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
    if (header.empty()) {
      header = fields;
      continue;
    }
    Row& row = rows.emplace_back();
    for (std::size_t column = 0; column < fields.size(); ++column)
      row[header.at(column)] = fields[column];
  }
  return rows;
}

void expect_cells(const Row& row, const ImportedLevel& imported) {
  const std::string& source = row.at("solid_layer");
  if (source == "-") return;
  const std::string name = source.substr(0, source.find('['));
  const auto layer = std::find_if(imported.layers.begin(), imported.layers.end(),
                                  [&](const LayerReport& report) { return report.name == name; });
  ASSERT_NE(layer, imported.layers.end());
  EXPECT_EQ(layer->role, Role::solid);
  // For an IntGrid, the manifest counts only the solid values.
  const double cells =
      row.at("format") == "ldtk" ? area_of(imported.compiled->level) : layer->cells;
  EXPECT_EQ(cells, std::stod(row.at("solid_cells")));
}

void expect_roles(const Row& row, const ImportedLevel& imported) {
  const std::string notes = row.at("features") + row.at("how_solidity_is_marked");
  const auto mentions = [&notes](const char* mark) {
    return notes.find(mark) != std::string::npos;
  };
  const std::set<Role> roles = roles_in(imported.compiled->level);
  EXPECT_EQ(roles.contains(Role::hazard), mentions("hazard:"));
  EXPECT_EQ(roles.contains(Role::crate), mentions("crate:"));
  EXPECT_EQ(roles.contains(Role::moving_platform), mentions("moving:"));
  EXPECT_EQ(roles.contains(Role::ladder), mentions("ladder"));
  EXPECT_EQ(roles.contains(Role::one_way), mentions("one-way"));
  // The manifest passes over some doors, which are goals here.
  EXPECT_TRUE(roles.contains(Role::goal) || !mentions("goal:"));
  const auto holds_spawn = [](const LayerReport& layer) {
    return layer.role == Role::spawn || layer.why.find(" spawn from") != std::string::npos;
  };
  EXPECT_EQ(std::any_of(imported.layers.begin(), imported.layers.end(), holds_spawn),
            row.at("how_spawn_is_marked") != "none");
}

TEST(PublicMaps, LoadUneditedAsTheManifestSaysAndCanBePlayed) {
  const std::vector<Row> rows = read_manifest();
  if (rows.empty()) GTEST_SKIP() << public_maps << " is absent";
  for (const Row& row : rows) {
    SCOPED_TRACE(row.at("path") + " " + row.at("level"));
    const auto load = [&row] {
      return import_level(public_maps / row.at("path"),
                          {row.at("level") == "-" ? "" : row.at("level")});
    };
    if (row.at("orientation") != "orthogonal" ||
        row.at("how_solidity_is_marked") == "not marked (format fixture)") {
      EXPECT_THROW(load(), LevelError);
      continue;
    }
    const ImportedLevel imported = load();
    expect_cells(row, imported);
    if (row.at("platformer") != "yes") continue;
    const Vec2 size{std::stof(row.at("width_tiles")), std::stof(row.at("height_tiles"))};
    EXPECT_EQ(imported.compiled->level.size, size);
    expect_roles(row, imported);
    expect_players_never_stick(imported.compiled);
  }
}

}  // namespace
}  // namespace seamless::importer
