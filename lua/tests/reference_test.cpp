// The bindings, the type definitions and the reference page name the same things.
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <string>

#include <gmock/gmock.h>

#include <seamless/lua/game_tests.hpp>

#include "scripted_match.hpp"
#include "values/options.hpp"
#include "values/record.hpp"

namespace seamless::lua {
namespace {

/// "Type.property" and "Type:method".
using Names = std::set<std::string>;

Names bound_names() {
  // The linker would otherwise leave out the bindings that only a game's tests have.
  run_tests({}, {}, "", [](const TestOutcome&) {});
  Names names;
  for (const RecordType* type : RecordType::all()) {
    for (const Member& member : type->members) {
      if (member.name == any_name) continue;
      names.insert(std::string(type->name) + (member.is_method ? ":" : ".") +
                   std::string(member.name));
    }
  }
  for (const TableType* type : TableType::all()) {
    for (const std::string& key : type->keys) names.insert(std::string(type->name) + "." + key);
  }
  return names;
}

void expect_the_bound_names(const Names& found) {
  Names missing = bound_names();
  ASSERT_GT(missing.size(), 300U);
  Names unbound;
  for (const std::string& name : found) {
    if (missing.erase(name) == 0) unbound.insert(name);
  }
  EXPECT_THAT(missing, testing::IsEmpty());
  EXPECT_THAT(unbound, testing::IsEmpty());
}

TEST(Reference, TheDefinitionsHaveWhatIsBound) {
  const std::regex type_line(R"(^---@class (\w+))");
  const std::regex field_line(R"(^---@field (\w+))");
  const std::regex method_line(R"(^function (\w+:\w+)\()");
  std::ifstream file(SEAMLESS_SOURCE_DIR "/lua/editor/.seamless/seamless.lua");
  Names names;
  std::string type;
  std::smatch found;
  for (std::string line; std::getline(file, line);) {
    if (std::regex_search(line, found, type_line)) type = found[1];
    if (std::regex_search(line, found, field_line)) names.insert(type + "." + found[1].str());
    if (std::regex_search(line, found, method_line)) names.insert(found[1]);
  }
  expect_the_bound_names(names);
}

/// Under the heading of each type, the first column of the table has its members.
TEST(Reference, ThePageHasWhatIsBound) {
  const std::regex heading(R"(^### (\w+))");
  const std::regex member(R"(`(:?)(\w+)[^`]*`)");
  std::ifstream file(SEAMLESS_SOURCE_DIR "/docs/lua.md");
  Names names;
  std::string type;
  std::smatch found;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("#")) type = std::regex_search(line, found, heading) ? found[1].str() : "";
    if (type.empty() || !line.starts_with("| `")) continue;
    for (line.resize(line.find(" | ")); std::regex_search(line, found, member);
         line = found.suffix()) {
      names.insert(type + (found[1] == ":" ? ":" : ".") + found[2].str());
    }
  }
  expect_the_bound_names(names);
}

TEST(Reference, EveryMethodOfTheRoomInCppIsBound) {
  const std::map<std::string, std::string> spelt_otherwise{{"end", "finish"},
                                                           {"text_option", "option"},
                                                           {"thing_count", "things"},
                                                           {"log", ""},
                                                           {"has_ended", ""}};
  const std::regex declaration(R"(^  [\w:<>*& ]+ (\w+)\()");
  const Names bound = bound_names();
  std::ifstream file(SEAMLESS_SOURCE_DIR "/sim/include/seamless/sim/rules.hpp");
  int count = 0;
  std::smatch found;
  for (std::string line; std::getline(file, line) && !line.starts_with("struct ModeOption");) {
    if (!std::regex_search(line, found, declaration) || found[1] == "Room") continue;
    const std::string name =
        spelt_otherwise.contains(found[1]) ? spelt_otherwise.at(found[1]) : found[1].str();
    EXPECT_TRUE(name.empty() || bound.contains("Room:" + name) || bound.contains("Game." + name))
        << name;
    ++count;
  }
  EXPECT_GT(count, 60);
}

}  // namespace
}  // namespace seamless::lua
