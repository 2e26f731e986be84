#include <iostream>

#include <seamless/cli/internal/files.hpp>
#include <seamless/importer/import.hpp>

#include "commands.hpp"
#include "seams/comparison.hpp"

namespace seamless::loadtest {
namespace {

class Seams : public cli::Command {
 public:
  cli::Usage usage() override {
    return {
        "seams",
        "Count snags and hops at seams for both movers and for five other methods",
        {cli::number("--crossings N", crossings_, 100, 100'000'000, "The fewest for each method"),
         cli::number("--seed N", seed_, 0, UINT32_MAX, "For the starts and speeds")},
        {"", "--crossings 5000 --seed 7"}};
  }

  int run() override {
    const auto reference = importer::import_level(cli::bundled_levels() / "reference.tmj").compiled;
    const bool clean = compare_methods(std::cout, crossings_, seed_);
    compare_step_cost(std::cout, reference, std::min<std::uint64_t>(crossings_, 100'000));
    if (!clean) throw std::runtime_error("Seamless snagged or hopped");
    return 0;
  }

 private:
  std::uint64_t crossings_ = 100'000;
  std::uint64_t seed_ = 1;
};

}  // namespace

std::unique_ptr<cli::Command> seams_command() { return std::make_unique<Seams>(); }

}  // namespace seamless::loadtest
