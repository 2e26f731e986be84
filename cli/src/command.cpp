#include <iostream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <seamless/cli/internal/command.hpp>

#include "sim/core/spelling.hpp"

namespace seamless::cli {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;

class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() { column_width(32); }
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string& value = option->get_option_text();
    return value.empty() ? "" : " " + value;
  }
};

void declare(CLI::App& app, const Option& option) {
  const auto set = [option](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) option.set(value);
    } catch (const std::exception& error) {
      throw UsageError(fmt::format("{}: {}", option.name(), error.what()));
    }
    return true;
  };
  std::string help = option.help;
  if (!option.default_text.empty()) help += fmt::format(" [{}]", option.default_text);
  if (option.is_required) help += " (required)";
  CLI::Option* added = app.add_option(option.name(), set, help)->required(option.is_required);
  if (option.is_flag()) {
    added->expected(0);
  } else if (option.syntax != option.name()) {
    added->option_text(option.syntax.substr(option.name().size() + 1));
  }
  if (option.repeats && (option.syntax == option.name() || option.syntax.ends_with("..."))) {
    added->expected(1, -1)->allow_extra_args();
  }
  added->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                            : CLI::MultiOptionPolicy::TakeLast);
}

std::string example_line(const std::string& invocation, const std::string& arguments) {
  return fmt::format("\n  {}{}{}", invocation, arguments.empty() ? "" : " ", arguments);
}

void declare(CLI::App& app, const Usage& usage, const std::string& invocation) {
  for (const Option& option : usage.options) declare(app, option);
  std::string examples = "Examples:";
  for (const std::string& example : usage.examples) examples += example_line(invocation, example);
  app.footer(examples);
}

/// CLI11 would list the words that it did not expect; this says what was probably meant.
void reject_extras(const CLI::App& app) {
  for (const CLI::App* chosen : app.get_subcommands()) reject_extras(*chosen);
  const std::vector<std::string> extras = app.remaining();
  if (extras.empty() || extras.front() == "--") return;
  const std::string word = extras.front().substr(0, extras.front().find('='));
  const bool is_option = word.starts_with('-');
  std::vector<std::string> known;
  if (is_option) {
    for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  } else {
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  }
  if (known.empty()) throw UsageError(fmt::format("unexpected argument '{}'; see --help", word));
  throw UsageError(fmt::format("unknown {} '{}'; did you mean '{}'?",
                               is_option ? "option" : "command", word,
                               sim::nearest_word(word, known)));
}

class Program {
 public:
  Program(const std::string& summary, const char* path)
      : app_(summary, std::filesystem::path(path).filename().string()) {
    app_.formatter(std::make_shared<HelpFormatter>())->allow_extras();
    app_.set_version_flag("--version", fmt::format("{} {}", app_.get_name(), version()));
  }

  CLI::App& app() { return app_; }

  int run(int argc, const char* const* argv, const std::function<int()>& action) {
    try {
      parse(argc, argv);
      const int status = action();
      if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
      return status;
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const UsageError& error) {
      return fail(error, wrong_usage);
    } catch (const sim::SettingError& error) {
      return fail(error, wrong_usage);
    } catch (const std::exception& error) {
      return fail(error, failure);
    }
  }

 private:
  void parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success&) {
      throw;
    } catch (const CLI::ArgumentMismatch& error) {
      const std::string_view text = error.what();
      throw UsageError(fmt::format("{} needs a value; see --help", text.substr(0, text.find(':'))));
    } catch (const CLI::ParseError& error) {
      reject_extras(app_);  // A misspelt option is the likely cause of a missing one.
      throw UsageError(fmt::format("{}; see --help", error.what()));
    }
    reject_extras(app_);
  }

  int fail(const std::exception& error, int status) const {
    std::cerr << app_.get_name() << ": " << error.what() << '\n';
    return status;
  }

  CLI::App app_;
};

}  // namespace

int run(std::string_view summary, const Commands& subcommands, int argc, const char* const* argv) {
  Program program(std::string(summary), argv[0]);
  CLI::App& app = program.app();
  app.require_subcommand(0, 1);
  Command* chosen = nullptr;
  std::string examples = "Examples:";
  for (const auto& command : subcommands) {
    const Usage usage = command->usage();
    const std::string invocation = app.get_name() + " " + usage.name;
    CLI::App* subcommand = app.add_subcommand(usage.name, usage.summary);
    declare(*subcommand, usage, invocation);
    subcommand->callback([&chosen, &command] { chosen = command.get(); });
    if (!usage.examples.empty()) examples += example_line(invocation, usage.examples.front());
  }
  app.footer(examples);
  return program.run(argc, argv, [&] {
    if (chosen != nullptr) return chosen->run();
    std::cerr << app.help();
    return wrong_usage;
  });
}

int run(Command& command, int argc, const char* const* argv) {
  const Usage usage = command.usage();
  Program program(usage.summary, argv[0]);
  declare(program.app(), usage, program.app().get_name());
  return program.run(argc, argv, [&] { return command.run(); });
}

std::string_view version() { return SEAMLESS_VERSION; }

}  // namespace seamless::cli
