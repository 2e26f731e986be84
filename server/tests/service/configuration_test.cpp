#include "config/configuration.hpp"

#include <cstdlib>

#include <gmock/gmock.h>

#include <seamless/cli/internal/command.hpp>
#include <seamless/cli/internal/files.hpp>

#include "config/cores.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Flags = std::vector<std::pair<std::string, std::string>>;

class InFolder : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "seamless-XXXXXX";
    folder = mkdtemp(pattern.data());
  }
  void TearDown() override { fs::remove_all(folder); }

  void write(const fs::path& file, std::string_view content) const {
    fs::create_directories((folder / file).parent_path());
    cli::write_file(folder / file, content);
  }

  ServeOptions load(std::string_view toml, std::vector<const char*> variables = {},
                    const Flags& flags = {}) {
    write("server.toml", toml);
    const std::string config = "SEAMLESS_CONFIG=" + (folder / "server.toml").string();
    variables.insert(variables.end(), {config.c_str(), nullptr});
    Configuration configuration;
    for (const auto& [name, value] : flags) configuration.flags({name}).back().set(value);
    ServeOptions options = configuration.load(variables.data());
    warnings = configuration.warnings();
    return options;
  }

  std::string error_of(std::string_view toml, const std::vector<const char*>& variables = {}) {
    try {
      load(toml, variables);
    } catch (const cli::UsageError& error) {
      return error.what();
    }
    return "no error";
  }

  fs::path folder;
  std::vector<std::string> warnings;
};
using Configuring = InFolder;
using Cores = InFolder;

TEST_F(Configuring, FlagBeatsVariableBeatsFile) {
  const ServeOptions options =
      load("version = 1\nroom_size = 2\nmax_rooms = 2\nmax-clients = 2\nopen = true",
           {"SEAMLESS_ROOM_SIZE=3", "SEAMLESS_MAX_ROOMS=3",
            "SEAMLESS_MAX_CLIENTS=", "SEAMLESS_OPEN=false"},
           {{"--room-size", "4"}});
  EXPECT_EQ(options.limits.room_size, 4);
  EXPECT_EQ(options.limits.max_rooms, 3);
  EXPECT_EQ(options.limits.max_clients, 2);
  EXPECT_FALSE(options.open);
}

TEST_F(Configuring, SettingsAddUpInTheSameOrder) {
  using sim::SettingChange;
  EXPECT_THAT(
      load("[set]\nplayer.run_speed = 1.5", {"SEAMLESS_SET=a=1, b=2"}, {{"--set", "c=3"}}).settings,
      ElementsAre(SettingChange{"player.run_speed", "1.5"}, SettingChange{"a", "1"},
                  SettingChange{"b", "2"}, SettingChange{"c", "3"}));
  EXPECT_THAT(load("set = ['a=1']").settings, ElementsAre(SettingChange{"a", "1"}));
}

TEST_F(Configuring, PathsInTheFileAreRelativeToIt) {
  const ServeOptions options = load("levels = 'maps'\nkey_file = '/keys/server.key'");
  EXPECT_EQ(options.levels, folder / "maps");
  EXPECT_EQ(options.key_file, "/keys/server.key");
}

TEST_F(Configuring, ErrorsNameThePlaceAndTheRemedy) {
  EXPECT_THAT(error_of("\nrom_size = 4"),
              HasSubstr("server.toml:2: unknown key 'rom_size'; did you mean 'room_size'?"));
  EXPECT_THAT(error_of("[player]\nrun_speed = 4"), HasSubstr("[set]"));
  EXPECT_THAT(error_of("threads = 1.5"), HasSubstr(":1: threads: expected a whole number"));
  EXPECT_THAT(error_of("drain_timeout = nan"), HasSubstr("expected a number"));
  EXPECT_THAT(error_of("levels = ['a', 'b']"), HasSubstr("one value"));
  EXPECT_THAT(error_of("bind = 1979-05-27"), HasSubstr("must be a string"));
  EXPECT_THAT(error_of("version = 2\nnovelty = 1"), HasSubstr("a later release"));
  EXPECT_THAT(error_of("open = true\nbind ="), HasSubstr("server.toml:2: "));
  EXPECT_THAT(error_of("", {"SEAMLESS_ADVERTISE=host"}), HasSubstr("SEAMLESS_ADVERTISE: expected"));
}

TEST_F(Configuring, AnUnknownVariableIsOnlyAWarning) {
  load("", {"SEAMLESS_KEYFILE=x", "PATH=/bin"});
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("did you mean SEAMLESS_KEY_FILE?")));
}

TEST(TicketAddress, IsTheAdvertisedOneOrElseASpecificBoundOne) {
  EXPECT_EQ(ticket_address("a.example:1", cli::parse_address("10.0.0.1:2")), "a.example:1");
  EXPECT_EQ(ticket_address("", cli::parse_address("10.0.0.1:2")), "10.0.0.1:2");
  EXPECT_EQ(ticket_address("", cli::parse_address("0.0.0.0:2")), "");
  EXPECT_EQ(ticket_address("", cli::parse_address("[::]:2")), "");
}

TEST_F(Cores, TheTightestQuotaAboveTheProcessCounts) {
  write("proc/self/cgroup", "0::/pods/pod/server\n");
  write("sys/fs/cgroup/pods/pod/server/cpu.max", "max 100000\n");
  EXPECT_EQ(cgroup_quota(folder), std::nullopt);
  write("sys/fs/cgroup/pods/pod/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  EXPECT_EQ(cgroup_quota(folder), 2.5);
}

TEST_F(Cores, AVersion1ContainerSeesItsGroupAtTheTop) {
  write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cgroup_quota(folder), std::nullopt);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cgroup_quota(folder), 0.5);
}

TEST_F(Cores, QuotaAndAffinityBothLimit) {
  EXPECT_EQ(usable_cores(0.5), 1);
  EXPECT_EQ(usable_cores(1.9), 1);
  cpu_set_t before{};
  cpu_set_t one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof before, &before), 0);
  EXPECT_EQ(usable_cores(std::nullopt), CPU_COUNT(&before));
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(usable_cores(64), 1);
  sched_setaffinity(0, sizeof before, &before);
}

}  // namespace
}  // namespace seamless::server
