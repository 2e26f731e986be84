// Loads a map of 1,000 x 200 cells and one of ten times as many, in each format. Each load runs
// in a process of its own, so that it has its own peak of memory and a cold allocator.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <seamless/importer/import.hpp>
#include <seamless/sim/random.hpp>

namespace {

using namespace seamless::importer;

/// Storeys of hilly ground with gaps, slopes, ledges, spikes and ladders, in many kinds of tile.
std::string cells_as_csv(int width, int height) {
  enum Cell : std::uint8_t { nothing, slope, ledge, spikes, ladder, first_rock };
  constexpr int storey = 20;
  Random random(1);
  std::vector<int> cells(static_cast<std::size_t>(width) * height, nothing);
  for (int base = storey - 1; base < height; base += storey) {
    int ground = 5;
    for (int x = 0; x < width; ++x) {
      const auto at = [&](int up) -> int& { return cells[(base - up) * width + x]; };
      if (random.chance(0.3))
        ground = std::clamp(ground + static_cast<int>(random.below(3)) - 1, 2, 9);
      if (x % 50 > 46) continue;
      for (int up = 0; up < ground; ++up) at(up) = first_rock + static_cast<int>(random.below(8));
      if (random.chance(0.1)) at(ground) = random.chance(0.5) ? slope : spikes;
      if (x % 16 < 5) at(12) = ledge;
      for (int up = ground; x % 97 == 7 && up < 13; ++up) at(up) = ladder;
    }
  }
  return fmt::format("{}", fmt::join(cells, ","));
}

constexpr std::string_view tileset = R"(<tileset tilewidth="16" tileheight="16">
<tile id="0"><objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
<tile id="1" type="one_way"/><tile id="2" type="hazard"/><tile id="3" type="ladder"/></tileset>)";

struct Format {
  std::string_view extension;
  /// Takes the width and height in cells and in pixels, and the cells.
  std::string_view pattern;
};

constexpr std::array formats = {
    Format{"tmx", R"(<map width="{0}" height="{1}" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="tiles.tsx"/>
<layer name="ground"><data encoding="csv">{4}</data></layer></map>)"},
    Format{"tmj", R"({{"width":{0},"height":{1},"tilewidth":16,"tileheight":16,
"tilesets":[{{"firstgid":1,"source":"tiles.tsx"}}],
"layers":[{{"type":"tilelayer","name":"ground","data":[{4}]}}]}})"},
    Format{"ldtk", R"({{"defs":{{"layers":[{{"uid":1,"intGridValues":[
{{"value":2,"identifier":"one_way"}},{{"value":3,"identifier":"spikes"}},
{{"value":4,"identifier":"ladder"}}]}}]}},
"levels":[{{"identifier":"a","pxWid":{2},"pxHei":{3},"layerInstances":[{{"__type":"IntGrid",
"layerDefUid":1,"__gridSize":16,"__cWid":{0},"__cHei":{1},"intGridCsv":[{4}]}}]}}]}})"}};

struct Cost {
  double seconds = 0;
  double mebibytes = 0;
};

Cost run_in_child(const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    work();
    _exit(0);
  }
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("a load failed");
  }
  const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec * 1e-6; };
  return {seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss / 1024.0};
}

/// The best of five, less what a process takes that does nothing.
Cost measure(const std::filesystem::path& file, const Format& format, int width, int height) {
  run_in_child([&] {
    std::ofstream(file) << fmt::format(fmt::runtime(format.pattern), width, height, 16 * width,
                                       16 * height, cells_as_csv(width, height));
  });
  const Cost idle = run_in_child([] {});
  Cost best{INFINITY, INFINITY};
  for (int run = 0; run < 5; ++run) {
    const Cost cost = run_in_child([&] { import_level(file); });
    best = {std::min(best.seconds, cost.seconds), std::min(best.mebibytes, cost.mebibytes)};
  }
  return {best.seconds - idle.seconds, best.mebibytes - idle.mebibytes};
}

bool meets_targets(const std::filesystem::path& folder) {
  std::ofstream(folder / "tiles.tsx") << tileset;
  bool all_met = true;
  fmt::print("format  1,000 x 200         5,000 x 400         time  memory\n");
  for (const Format& format : formats) {
    const std::filesystem::path file = folder / fmt::format("map.{}", format.extension);
    const Cost small = measure(file, format, 1000, 200);
    const Cost large = measure(file, format, 5000, 400);
    const Cost ratio{large.seconds / small.seconds, large.mebibytes / small.mebibytes};
    const bool is_met = small.seconds < 0.5 && ratio.seconds <= 12 && ratio.mebibytes <= 12;
    fmt::print("{:6}  {:.3f} s {:5.1f} MiB   {:.3f} s {:5.1f} MiB  {:4.1f}x   {:4.1f}x{}\n",
               format.extension, small.seconds, small.mebibytes, large.seconds, large.mebibytes,
               ratio.seconds, ratio.mebibytes, is_met ? "" : "  misses 0.5 s or 12x");
    all_met = all_met && is_met;
  }
  return all_met;
}

}  // namespace

int main() try {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("seamless-load-{}", getpid());
  std::filesystem::create_directory(folder);
  const bool is_met = meets_targets(folder);
  std::filesystem::remove_all(folder);
  return is_met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
